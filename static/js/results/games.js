// Games played intact and under controls, or under a lesion.

import { catalogue, measureTitle, taskNamed } from "../catalogue.js";
import { describeOperation, describeSwitches } from "../describe.js";
import { count, pText, signed } from "../format.js";
import { html, percent, table } from "../html.js";
import { t } from "../i18n.js";
import { prose } from "../terms.js";
import { interval, points, smallPrint } from "./parts.js";
import { rankFigure } from "./rank.js";

export const controlTitle = (control) => t(`control.${control}`, {}, catalogue.controls[control] ?? control);

/** The mean as a bar, with its interval along it. */
function bar({ mean, low, high }, fullScale, isIntact) {
  const bounds =
    low == null ? "" : html`<b style="left: ${percent(low / fullScale)}; right: ${percent(1 - high / fullScale)}"></b>`;
  return {
    td: html`<td class="bar">
      <i class=${isIntact ? "intact" : ""} style="width: ${percent(mean / fullScale)}"></i>${bounds}
    </td>`,
  };
}

export function gamesResult(result, withVerdicts = true) {
  const {
    summary,
    settings,
    measures: [score],
  } = result;
  const task = taskNamed(settings.task);
  const title = measureTitle(task, score.name);
  const name = ({ line, control }) => (settings.lines.length > 1 ? `${line}, ` : "") + controlTitle(control);
  const fullScale = Math.max(1e-9, ...summary.map((entry) => entry[score.name].high ?? entry[score.name].mean));
  const rows = summary.map((entry) => [
    prose(name(entry)),
    bar(entry[score.name], fullScale, entry.control === "intact"),
    interval(entry[score.name], score.digits),
    entry.against_intact ? interval(entry.against_intact[score.name], score.digits, signed) : "",
    count(entry.episodes),
    task.cap_censors ? count(entry.censored) : "",
  ]);
  const verdict = (entry) => {
    const { verdict: key, says, p } = entry.against_intact;
    return `${name(entry)}: ${t(`paired.${key}`, { score: title }, says)} (p ${pText(p).replace(/^(?=\d)/, "= ")})`;
  };
  const head = [
    "",
    "",
    title,
    summary.length > 1 ? t("results.difference") : "",
    t("controls.episodes"),
    task.cap_censors ? t("results.capped") : "",
  ];
  const method = t("results.method", { cap: count(settings.max_steps), length: measureTitle(task, task.length) });
  return html`${table("", head, rows)}
  ${points(summary.filter((entry) => withVerdicts && entry.against_intact).map(verdict))}
  ${summary
    .filter(({ rank }) => rank)
    .map(
      (entry) =>
        html`<h4>${name(entry)}</h4>
          ${rankFigure(entry.rank, title)}`,
    )}
  ${smallPrint(result, method)}`;
}

export function lesionResult(result) {
  const done = [...result.interventions.map(describeOperation), ...describeSwitches(result)].join("; ");
  const findings = result.findings.map(({ key, text }) => t(`lesion.${key}`, {}, text));
  return html`<p class="measured">${t(result.vision ? "operate.measuredSeeing" : "operate.measured", { done })}</p>
    <p class="finding">${prose(findings.join(" "))}</p>
    ${gamesResult(result, false)}`;
}
