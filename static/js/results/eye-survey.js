// The diagnosis's picture of the eyes, and of the board's cells that each mapping covers.

import { html, svg } from "../html.js";
import { t } from "../i18n.js";

const COVERED = 0.5;
const FULL_COLUMN = 8; // R1 to R8

const figure = (viewBox, marks, caption) =>
  html`<figure>
    <svg viewBox=${viewBox} aria-hidden="true">${marks}</svg>
    <figcaption>${caption}</figcaption>
  </figure>`;

function eye(columns, side) {
  const opacity = (receptors) => (receptors ? 0.25 + (0.75 * Math.min(receptors, FULL_COLUMN)) / FULL_COLUMN : 1);
  const dot = ([x, y, receptors]) =>
    svg`<circle cx=${x} cy=${-y} r="0.45" class=${receptors ? "present" : "lacking"} opacity=${opacity(receptors)} />`;
  const lacking = columns.filter(([, , receptors]) => !receptors).length;
  return figure(
    "-17 -39 37 39",
    columns.map(dot),
    t("survey.eye", { side: t(`side.${side}`), lacking, columns: columns.length }),
  );
}

function board([mapping, { covered, receptors }]) {
  const cell = (light, x, y) =>
    svg`<rect x=${x} y=${y} width="0.9" height="0.9" class=${light >= COVERED ? "present" : "lacking"} />`;
  const cells = receptors.flatMap((row, y) => row.map((light, x) => cell(light, x, y)));
  return figure(
    `0 0 ${receptors[0].length} ${receptors.length}`,
    cells,
    html`${t(`survey.${mapping}`)}<br />${covered} / ${cells.length}`,
  );
}

export const eyeSurvey = ({ left, right, unplaced, coverage }) =>
  html`<div>
      <h4>${t("survey.title", { unplaced })}</h4>
      <div class="survey">${eye(left, "L")}${eye(right, "R")}</div>
    </div>
    <div>
      <h4>${t("survey.coverage")}</h4>
      <div class="survey">${Object.entries(coverage).map(board)}</div>
    </div>`;
