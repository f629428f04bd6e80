// The last decision: what the fly saw of each place, and which DNs tipped it.

import { get } from "../api.js";
import { taskNamed } from "../catalogue.js";
import { $, h, onChange, signed } from "../dom.js";
import { cellButton } from "./inspect.js";

const QUIET_MS = 1000;
let askedAt = 0;

const buttonTitle = (task, name) => taskNamed(task).buttons.find((button) => button.name === name)?.title ?? name;

/** Row 0 is the bottom. */
function thumbnail(picture) {
  const canvas = h("canvas", { width: picture[0].length, height: picture.length });
  const context = canvas.getContext("2d");
  picture.toReversed().forEach((row, y) =>
    row.forEach((value, x) => {
      context.fillStyle = `hsl(215 20% ${6 + 90 * value ** 1.5}%)`;
      context.fillRect(x, y, 1, 1);
    }),
  );
  return canvas;
}

const refresh = onChange(async (task) => {
  askedAt = Date.now();
  const { pictures = [], labels = [], scores = [], chosen, contributions = [] } = (await get("decision")) ?? {};
  const option = (k) =>
    h(
      "figure",
      { className: k === chosen ? "chosen" : "" },
      labels.length
        ? h("b", {}, taskNamed(task).t(`key.${labels[k]}`, {}, buttonTitle(task, labels[k])))
        : thumbnail(pictures[k]),
      h("figcaption", {}, signed(scores[k], labels.length ? 2 : 1)),
    );
  $("why-seen").replaceChildren(...(labels.length ? pictures.map(thumbnail) : []));
  const largest = Math.max(...contributions.map(({ lift }) => Math.abs(lift)), 1e-9);
  const bar = ({ lift }) =>
    h("b", { style: `width: ${(100 * Math.abs(lift)) / largest}%; --colour: var(--${lift < 0 ? "warn" : "accent"})` });
  $("why-empty").hidden = scores.length > 0;
  $("why-places").replaceChildren(...[...scores.keys()].sort((a, b) => scores[b] - scores[a]).map(option));
  $("why-cells").replaceChildren(
    ...contributions.map((cell) =>
      h("div", {}, cellButton(cell), h("i", {}, bar(cell)), h("output", {}, signed(cell.lift, 2))),
    ),
  );
});

export function show({ task, line, brain, game, tick, interventions }) {
  if (Date.now() - askedAt > QUIET_MS) refresh(task, line, brain.name, game.seed, tick, interventions);
}
