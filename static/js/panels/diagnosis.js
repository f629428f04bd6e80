// The information-flow diagnosis, a table for each part as it arrives.

import { h, table } from "../dom.js";
import { eyeSurvey } from "../eye-survey.js";
import { t } from "../i18n.js";
import { jobPanel } from "./job.js";

const heat = (value) =>
  h(
    "td",
    { style: `background: rgb(30 110 170 / ${Math.max(value, 0)})` },
    (Math.round(100 * value) / 100 + 0).toFixed(2),
  );
const layerName = (name) => t(`layer.${name}`);

function heatTable(caption, rows, rowName, columnName) {
  if (!Object.keys(rows).length) return null;
  const head = ["", ...Object.keys(Object.values(rows)[0]).map(columnName)];
  return table(
    caption,
    head,
    Object.entries(rows).map(([name, row]) => [rowName(name), ...Object.values(row).map(heat)]),
  );
}

function rateTable(dynamics, rates) {
  const rows = Object.entries(rates).map(([layer, { seeing, blind }]) => [
    layerName(layer),
    seeing.mean.toFixed(4),
    blind.mean.toFixed(4),
  ]);
  return rows.length && table(t("diagnosis.rates", { dynamics }), ["", t("seeing"), t("blind")], rows);
}

function render({ verdict, eyes, ceiling, pure, glance }) {
  const target = (name) => t(`target.${name}`);
  return [
    verdict.length &&
      h(
        "ul",
        { className: "verdict" },
        verdict.map(({ key, values, text }) => h("li", {}, t(`verdict.${key}`, values, text))),
      ),
    ...(eyes ? eyeSurvey(eyes) : []),
    heatTable(t("diagnosis.ranking"), glance.ranking, layerName, (tick) => Number(tick) + 1),
    ...Object.entries({ pure, glance }).flatMap(([dynamics, part]) => [
      rateTable(dynamics, part.rates),
      heatTable(t("diagnosis.decoding", { dynamics }), part.decoding, layerName, target),
    ]),
    heatTable(t("diagnosis.ceiling"), ceiling, (size) => `n = ${size}`, target),
  ].filter(Boolean);
}

export const show = jobPanel("diagnosis", () => undefined, render);
