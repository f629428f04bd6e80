// Foraging: the figures, the arena that a visitor can change, and the experiment on the reflex.

import { controlLive } from "../../actions.js";
import { flyOf } from "../../catalogue.js";
import { h, setText, useStyle } from "../../dom.js";
import { signed } from "../../format.js";
import { nothing, render } from "../../html.js";
import { addWords, wordsOf } from "../../i18n.js";
import { Arena } from "./arena.js";
import { allowEditing } from "./editing.js";
import { experiment } from "./experiment.js";

useStyle(new URL("view.css", import.meta.url));
await addWords(import.meta.url, "forage");
const t = wordsOf("forage");
const STEPS_PER_SECOND = 50;
const NEW_SEEDS = 100_000;

const figuresOf = ({ food, collisions, reward, steps, last_step: last }) => ({
  food,
  collisions,
  reward: signed(reward, 1),
  left: Math.ceil((last - steps) / STEPS_PER_SECOND),
});

function message({ game, rival, edited }) {
  if (game.steps < game.last_step) return "";
  if (edited) return t("over.edited");
  return rival ? t("over.both", { you: game.food, fly: rival.food }) : t("over", game);
}

export function mount({ stage }) {
  const canvas = h("canvas", { id: "field", role: "img", ariaLabel: t("arena") });
  const [arena, wiring] = [new Arena(canvas), h("div", { id: "experiment" })];
  const names = ["food", "collisions", "reward", "left"];
  const figures = Object.fromEntries(names.map((name) => [name, h("dd", { id: `forage-${name}` })]));
  const stat = (name) => h("div", {}, h("dt", {}, t(`stat.${name}`)), figures[name]);
  const newScene = h("button", { id: "new-scene" }, t("newScene"));
  newScene.onclick = () => controlLive({ seed: Math.floor(Math.random() * NEW_SEEDS) });
  const rivalScore = h("p", { id: "rival-score" });
  stage.append(
    h("div", { id: "forage-figures" }, h("dl", { className: "stats" }, names.map(stat)), newScene),
    h("div", { className: "fill" }, canvas),
    rivalScore,
    wiring,
  );
  allowEditing(canvas, arena);

  return {
    show(state, live) {
      arena.show(state.game, state.rival);
      for (const [name, value] of Object.entries(figuresOf(state.game))) setText(figures[name], value);
      rivalScore.hidden = !state.rival;
      if (state.rival) setText(rivalScore, t("rivalScore", state.rival));
      wiring.hidden = !flyOf(live).rewires_in_play || Boolean(live.rival);
      render(wiring.hidden ? nothing : experiment(live, t), wiring);
    },
    animate: (time) => arena.draw(time),
    message,
    caption: ({ edited }) => t(edited ? "says.edited" : "says.edit"),
  };
}
