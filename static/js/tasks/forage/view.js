// Foraging: the figures, the arena that a visitor can change, and the experiment on the reflex.

import { control } from "../../api.js";
import { flyOf } from "../../catalogue.js";
import { h, setText, signed, useStyle } from "../../dom.js";
import { addWords, wordsOf } from "../../i18n.js";
import { Arena } from "./arena.js";
import { allowEditing } from "./editing.js";
import { experiment } from "./experiment.js";

useStyle(new URL("view.css", import.meta.url));
await addWords(import.meta.url, "forage");
const t = wordsOf("forage");
const STEPS_PER_SECOND = 50;
const NEW_SEEDS = 100_000;

function describeAction([turn, speed], touching) {
  if (touching) return t("action.touching");
  const way = turn < -0.15 ? "left" : turn > 0.15 ? "right" : "straight";
  return t(`action.${speed > 0.15 ? "walks" : "stands"}.${way}`);
}

const figuresOf = ({ food, collisions, reward, action, touching, steps, last_step: last }) => ({
  food,
  collisions,
  reward: signed(reward, 1),
  left: Math.ceil((last - steps) / STEPS_PER_SECOND),
  action: describeAction(action, touching),
});

function message({ game, rival, edited }) {
  if (game.steps < game.last_step) return "";
  if (edited) return t("over.edited");
  if (!rival) return t("over", game);
  const outcome = game.food > rival.food ? "won" : game.food < rival.food ? "lost" : "drawn";
  return t(`over.${outcome}`, { you: game.food, fly: rival.food });
}

export function mount({ stage }) {
  const canvas = h("canvas", { id: "field", role: "img", ariaLabel: t("arena") });
  const [arena, wiring] = [new Arena(canvas), experiment(t)];
  const names = ["food", "collisions", "reward", "left", "action"];
  const figures = Object.fromEntries(names.map((name) => [name, h("dd", { id: `forage-${name}` })]));
  const stat = (name) => h("div", {}, h("dt", {}, t(`stat.${name}`)), figures[name]);
  const newScene = h("button", { id: "new-scene" }, t("newScene"));
  newScene.onclick = () => control({ seed: Math.floor(Math.random() * NEW_SEEDS) });
  const rivalScore = h("p", { id: "rival-score" });
  stage.append(
    h("div", { id: "forage-figures" }, h("dl", { className: "stats" }, names.map(stat)), newScene),
    h("div", { className: "fill" }, canvas),
    rivalScore,
    wiring.element,
  );
  allowEditing(canvas, arena);

  return {
    show(state, live) {
      arena.show(state.game, state.rival);
      for (const [name, value] of Object.entries(figuresOf(state.game))) setText(figures[name], value);
      rivalScore.hidden = !state.rival;
      if (state.rival) setText(rivalScore, t("rivalScore", state.rival));
      wiring.element.hidden = !flyOf(live).rewires_in_play || Boolean(live.rival);
      if (!wiring.element.hidden) wiring.show(live);
    },
    animate: (time) => arena.draw(time),
    message,
    caption: ({ edited }) => t(edited ? "says.edited" : "says.edit"),
  };
}
