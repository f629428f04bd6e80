// The information-flow diagnosis, a table for each part as it arrives.

import { fixed } from "../format.js";
import { html, nothing, table } from "../html.js";
import { t } from "../i18n.js";
import { say } from "../terms.js";
import { eyeSurvey } from "./eye-survey.js";
import { points } from "./parts.js";

const heat = (value) => ({
  td: html`<td style="background: rgb(30 110 170 / ${Math.max(value, 0)})">${fixed(value, 2)}</td>`,
});
const layerName = (name) => t(`layer.${name}`);
const targetName = (name) => t(`target.${name}`);

function heatTable(caption, rows, rowName, columnName) {
  if (!Object.keys(rows).length) return nothing;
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
    fixed(seeing.mean, 4),
    fixed(blind.mean, 4),
  ]);
  return rows.length ? table(say("diagnosis.rates", { dynamics }), ["", t("seeing"), t("blind")], rows) : nothing;
}

export const diagnosisResult = ({ verdict, eyes, ceiling, pure, glance }) =>
  html`${points(verdict.map(({ key, values, text }) => t(`verdict.${key}`, values, text)))}
    <div class="columns">
      ${eyes ? eyeSurvey(eyes) : nothing}
      ${Object.entries({ pure, glance }).map(([dynamics, part]) => [
        rateTable(dynamics, part.rates),
        heatTable(say("diagnosis.decoding", { dynamics }), part.decoding, layerName, targetName),
      ])}
      ${heatTable(say("diagnosis.ranking"), glance.ranking, layerName, (tick) => Number(tick) + 1)}
      ${heatTable(say("diagnosis.ceiling"), ceiling, (size) => `n = ${size}`, targetName)}
    </div>`;
