// Tetris: the figures, the board, and the fly's board beside a person's.

import { flyOf } from "../../catalogue.js";
import { h, onChange, reducedMotion, setText, useStyle } from "../../dom.js";
import { addWords, wordsOf } from "../../i18n.js";
import { drawBoard, drawPreview } from "./board.js";

useStyle(new URL("view.css", import.meta.url));
await addWords(import.meta.url, "tetris");
const t = wordsOf("tetris");

function wayOfPlaying(state) {
  if (flyOf(state).name === "pilot") return "pilot";
  return !state.signal ? "classic" : state.glance_tick == null ? "ticks" : "glance";
}

export function mount({ stage }) {
  const figures = Object.fromEntries(["lines", "score", "pieces"].map((id) => [id, h("dd", { id })]));
  const next = h("canvas", { id: "next", ariaHidden: "true" });
  const board = h("canvas", { id: "board", role: "img", ariaLabel: t("title", {}, "Tetris") });
  const rivalBoard = h("canvas", { id: "rival-board", role: "img", ariaLabel: t("rival") });
  const rivalScore = h("p", { id: "rival-score" });
  const rival = h("div", { id: "rival" }, rivalScore, h("div", { className: "fill" }, rivalBoard));
  const tint = h("div", { id: "tint", className: "dim" }, t("worse"), h("i"), t("better"));
  const stat = ([name, value]) => h("div", {}, h("dt", {}, t(`stat.${name}`)), value);
  const stats = h("dl", { className: "stats" }, Object.entries({ ...figures, next: h("dd", {}, next) }).map(stat));
  stage.append(
    h("div", { id: "boards" }, h("div", { className: "fill" }, board), h("div", { id: "beside-board" }, stats, rival)),
    tint,
  );

  const celebrate = onChange((lines) => {
    if (lines && !reducedMotion.matches)
      figures.lines.animate({ scale: [1.3, 1], transformOrigin: ["left", "left"] }, 300);
  });

  return {
    show(state) {
      const { game, plan } = state;
      const glancing = state.glance_tick != null;
      rival.hidden = !state.rival;
      tint.hidden = !["glance", "classic"].includes(wayOfPlaying(state));
      drawBoard(board, game, state.rival ? {} : plan, glancing);
      if (state.rival) {
        drawBoard(rivalBoard, state.rival, plan, glancing);
        setText(rivalScore, t(state.rival.topped_out ? "rivalLost" : "rivalScore", state.rival));
      }
      drawPreview(next, game.next_kind);
      for (const [name, element] of Object.entries(figures)) setText(element, game[name]);
      celebrate(game.lines);
    },
    message: ({ game, rival }) => game.topped_out && t(rival ? "youLost" : "over", game),
    caption: (state) => t(`says.${wayOfPlaying(state)}`),
  };
}
