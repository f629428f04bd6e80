// The diagnosis's picture of the eyes, and of the board's cells that each mapping covers.

import { h, svg } from "./dom.js";
import { t } from "./i18n.js";

const COVERED = 0.5;
const FULL_COLUMN = 8; // R1 to R8

function eye(columns, side) {
  const dot = ([x, y, receptors]) =>
    svg("circle", {
      cx: x,
      cy: -y,
      r: 0.45,
      class: receptors ? "present" : "lacking",
      opacity: receptors ? 0.25 + (0.75 * Math.min(receptors, FULL_COLUMN)) / FULL_COLUMN : 1,
    });
  const lacking = columns.filter(([, , receptors]) => !receptors).length;
  const caption = t("survey.eye", { side: t(`side.${side}`), lacking, columns: columns.length });
  return h("figure", {}, svg("svg", { viewBox: "-17 -39 37 39" }, columns.map(dot)), h("figcaption", {}, caption));
}

function board([mapping, { covered, receptors }]) {
  const cell = (light, x, y) =>
    svg("rect", { x, y, width: 0.9, height: 0.9, class: light >= COVERED ? "present" : "lacking" });
  const cells = receptors.flatMap((row, y) => row.map((light, x) => cell(light, x, y)));
  return h(
    "figure",
    {},
    svg("svg", { viewBox: `0 0 ${receptors[0].length} ${receptors.length}` }, cells),
    h("figcaption", {}, t(`survey.${mapping}`), h("br"), `${covered} / ${cells.length}`),
  );
}

export const eyeSurvey = ({ left, right, unplaced, coverage }) => [
  h("h4", {}, t("survey.title", { unplaced })),
  h("div", { className: "survey" }, eye(left, "L"), eye(right, "R")),
  h("h4", {}, t("survey.coverage")),
  h("div", { className: "survey" }, Object.entries(coverage).map(board)),
];
