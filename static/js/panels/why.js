// The last decision: what the fly saw of each place, and which DNs tipped it.

import { get } from "../api.js";
import { $, h, onChange, signed } from "../dom.js";
import { cellButton } from "./inspect.js";

const QUIET_MS = 1000;
let askedAt = 0;

function thumbnail(picture) {
  const canvas = h("canvas", { width: picture[0].length, height: picture.length });
  const context = canvas.getContext("2d");
  picture.toReversed().forEach((row, y) =>
    row.forEach((value, x) => {
      context.fillStyle = y ? `hsl(215 20% ${6 + 90 * value ** 1.5}%)` : `hsl(40 90% ${6 + 50 * value}%)`;
      context.fillRect(x, y, 1, 1);
    }),
  );
  return canvas;
}

const refresh = onChange(async () => {
  askedAt = Date.now();
  const { pictures = [], scores = [], chosen, contributions = [] } = (await get("decision")) ?? {};
  const place = (k) =>
    h(
      "figure",
      { className: k === chosen ? "chosen" : "" },
      thumbnail(pictures[k]),
      h("figcaption", {}, signed(scores[k], 1)),
    );
  const largest = Math.max(...contributions.map(({ lift }) => Math.abs(lift)), 1e-9);
  const bar = ({ lift }) =>
    h("b", { style: `width: ${(100 * Math.abs(lift)) / largest}%; --colour: var(--${lift < 0 ? "warn" : "accent"})` });
  $("why-empty").hidden = scores.length > 0;
  $("why-places").replaceChildren(...[...scores.keys()].sort((a, b) => scores[b] - scores[a]).map(place));
  $("why-cells").replaceChildren(
    ...contributions.map((cell) =>
      h("div", {}, cellButton(cell), h("i", {}, bar(cell)), h("output", {}, signed(cell.lift, 2))),
    ),
  );
});

export function show({ line, game, plan, brain }) {
  const decided = game.pieces + (plan.chosen != null);
  if (Date.now() - askedAt > QUIET_MS) refresh(brain.name, line, game.seed, decided, line === "human" && plan.places);
}
