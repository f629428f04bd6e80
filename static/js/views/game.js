// The game panel, and the sentence that says who does what on this line.

import { $, onChange, reducedMotion, setText } from "../dom.js";
import { t } from "../i18n.js";
import { drawBoard, drawPreview } from "./board.js";

export const family = (line) =>
  ({ glance: "glance", dqn: "glance", pure: "ticks", plastic: "ticks", human: "human" })[line] ?? "classic";

const showLines = onChange((lines) => {
  setText($("lines"), lines);
  if (lines && !reducedMotion.matches) $("lines").animate({ scale: [1.3, 1], transformOrigin: ["left", "left"] }, 300);
});

function message({ game, rival, health }) {
  if (!health.playing) return health.error ? "" : t("game.preparing");
  if (game.topped_out) return t(rival ? "game.youLost" : "game.over", game);
  return rival?.waiting ? t("game.pressKey") : "";
}

export function showGame(state) {
  const { game, rival, plan, line } = state;
  const kind = family(line);
  $("rival").hidden = !rival;
  drawBoard($("board"), game, rival ? {} : plan, kind === "glance");
  if (rival) {
    drawBoard($("rival-board"), rival, plan, true);
    setText($("rival-score"), t("game.rivalScore", rival));
  }
  drawPreview($("next"), game.next_kind);
  showLines(game.lines);
  setText($("score"), game.score);
  setText($("pieces"), game.pieces);
  setText($("board-message"), message(state));
  $("board-message").hidden = !message(state);
  $("tint").hidden = kind === "ticks";
  for (const button of $("keys").children) button.classList.toggle("down", state.keys.includes(button.dataset.key));
  const last = state.finished.at(-1);
  const pace = t("game.pace", {
    tick: state.tick.toLocaleString("en"),
    speed: (state.ticks_per_second / 50).toFixed(1),
  });
  setText($("pace"), pace + (last ? t("game.last", last) : ""));
  setText($("game-says"), t(kind === "glance" ? "game.says" : `game.says.${kind}`));
  const who = kind === "classic" ? "classic" : line === "human" ? "glance" : line;
  setText($("who"), t(`who.${who}`, { reads: t(`who.${state.readout}`) }));
}
