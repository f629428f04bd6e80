// Dodging: the figures, the arena, the radar, and the fly's arena beside a person's.

import { controlAfresh } from "../../actions.js";
import { h, setText, useStyle } from "../../dom.js";
import { addWords, wordsOf } from "../../i18n.js";
import { Arena } from "./arena.js";
import { drawRadar } from "./radar.js";
import { sound } from "./sound.js";

useStyle(new URL("view.css", import.meta.url));
await addWords(import.meta.url, "dodge");
const t = wordsOf("dodge");
const FRAMES_PER_SECOND = 60;

const seconds = (frames) => (frames / FRAMES_PER_SECOND).toFixed(1);

function figuresOf({ arcade, frames, grazes }) {
  if (!arcade) return { frames: frames.toLocaleString("en"), time: seconds(frames), grazes };
  const lives = "♥".repeat(arcade.lives) || "–";
  return { stage: `${arcade.stage}/${arcade.stages}`, lives, time: seconds(frames), grazes };
}

function message({ game }) {
  const { arcade } = game;
  if (!game.over) return "";
  if (!arcade) return t(game.hits ? "over.hit" : "over.survived", { frames: game.frames.toLocaleString("en") });
  const fights = arcade.reports.map((report, k) => `\n${t("boss", { number: k + 1 })}: ${t("fight", report)}`);
  return t(arcade.phase === "won" ? "over.won" : "over.lost", arcade) + fights.join("");
}

export function mount({ stage, besideSenses }) {
  const canvas = (id, label) => h("canvas", { id, role: "img", ariaLabel: t(label) });
  const [main, small, radar] = [canvas("arena", "arena"), canvas("rival-arena", "rival"), canvas("radar", "radar")];
  const [arena, rivalArena] = [new Arena(main, t), new Arena(small, t)];
  const stats = h("dl", { className: "stats" });
  const report = h("p", { id: "boss-report", className: "overlay", role: "status" });
  const rivalScore = h("p", { id: "rival-score" });
  const rival = h("div", { id: "dodge-rival" }, rivalScore, h("div", { className: "fill" }, small));
  let latest;
  const modes = ["arcade", "scored"].map((mode) =>
    h(
      "button",
      { id: `mode-${mode}`, value: mode, onclick: () => controlAfresh(latest, { mode }) },
      t(`choice.${mode}`),
    ),
  );
  const speaker = h("button", { id: "sound", onclick: () => sound.toggle() });
  stage.append(
    stats,
    h("div", { id: "arenas" }, h("div", { className: "fill" }, main, report), rival),
    h("div", { id: "dodge-tools", className: "segments" }, modes, speaker),
  );
  besideSenses.append(h("div", { className: "fill" }, radar));

  function showFigures(game) {
    const figures = Object.entries(figuresOf(game));
    if (stats.children.length !== figures.length) {
      const stat = ([name]) => h("div", {}, h("dt", {}, t(`stat.${name}`)), h("dd", { id: `dodge-${name}` }));
      stats.replaceChildren(...figures.map(stat));
    }
    figures.forEach(([, value], k) => setText(stats.children[k].lastChild, value));
  }

  return {
    show(state, live) {
      latest = live;
      const { game } = state;
      showFigures(game);
      for (const event of arena.show(game)) sound.play(event);
      rival.hidden = !state.rival;
      if (state.rival) {
        rivalArena.show(state.rival);
        const { lives = "", time } = figuresOf(state.rival);
        setText(rivalScore, t(state.rival.over ? "rival.over" : "rival.playing", { lives, time }));
      }
      drawRadar(radar, state.rival ?? game, state.senses, t);
      report.hidden = game.arcade?.phase !== "goal";
      if (!report.hidden) setText(report, t("report", { fight: t("fight", game.arcade.reports.at(-1)) }));
      for (const button of modes) button.ariaPressed = button.value === state.options.mode;
      speaker.ariaPressed = sound.on;
      setText(speaker, t(sound.on ? "sound.on" : "sound.off"));
    },
    animate(time) {
      arena.draw(time);
      if (!rival.hidden) rivalArena.draw(time);
    },
    message,
    caption: ({ game }) => t(game.arcade ? "says.arcade" : "says.scored"),
  };
}
