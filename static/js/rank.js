// The intact wiring's score among those of rewired graphs, as a strip of dots.

import { h } from "./dom.js";
import { t } from "./i18n.js";

const STACKED_WITHIN = 0.025; // of the axis: dots nearer than this sit on top of each other
const LEVELS = 5;

export function rankFigure({ intact, rewired, place, p }, score) {
  const [low, high] = [Math.min(0, intact, ...rewired), Math.max(1, intact, ...rewired)];
  const share = (value) => (value - low) / (high - low);
  const sorted = rewired.toSorted((a, b) => a - b);
  const dot = (value, level, className) =>
    h("i", { className, title: value.toFixed(1), style: `left: ${100 * share(value)}%; bottom: ${0.4 * level}rem` });
  const below = (value, k) => sorted.slice(0, k).filter((other) => share(value) - share(other) < STACKED_WITHIN).length;
  const figures = {
    place,
    of: rewired.length + 1,
    p: Number(p.toPrecision(2)),
    intact: intact.toFixed(1),
    least: sorted[0].toFixed(1),
    most: sorted.at(-1).toFixed(1),
    score,
  };
  return h(
    "figure",
    { className: "rank" },
    h(
      "div",
      { ariaHidden: "true" },
      sorted.map((value, k) => dot(value, below(value, k) % LEVELS, "rewired")),
      dot(intact, 0, "intact"),
    ),
    h("figcaption", {}, t("rank.says", figures)),
  );
}
