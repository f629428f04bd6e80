// Many groups lesioned in turn, ranked by what each costs.

import { measureTitle, taskNamed } from "../catalogue.js";
import { fixed, pText } from "../format.js";
import { html, nothing, percent, table } from "../html.js";
import { t } from "../i18n.js";
import { points, smallPrint } from "./parts.js";

/** The three scores on one axis, with the lesion's interval, and lines at the intact fly's scores. */
function marks(group, references, fullScale) {
  const { low, high } = group.operated;
  const mark = ([kind, found]) => found && html`<i class=${kind} style="left: ${percent(found.mean / fullScale)}"></i>`;
  const bounds =
    low == null
      ? nothing
      : html`<b style="left: ${percent(low / fullScale)}; right: ${percent(1 - high / fullScale)}"></b>`;
  const own = ["random", "refit", "operated"].map((kind) => [kind, group[kind]]);
  return { td: html`<td class="marks">${Object.entries(references).map(mark)}${bounds}${own.map(mark)}</td>` };
}

export function screenResult(result) {
  const { settings, score, intact, intact_refit: intactRefit, intact_capped: capped, groups, complete } = result;
  const task = taskNamed(settings.task);
  const played = groups.filter(({ operated }) => operated);
  const scores = [intact, intactRefit, ...played.flatMap(({ operated, random, refit }) => [operated, random, refit])];
  const fullScale = Math.max(1e-9, ...scores.map((each) => each?.high ?? each?.mean ?? 0));
  const figure = (each) => (each ? fixed(each.mean, score.digits) : "");
  const costly = played.filter(({ against_intact: cost }) => cost?.verdict === "worse");
  const row = (group) => [
    costly.includes(group) ? html`<strong>${group.name}</strong>` : group.name,
    marks(group, { intact, "intact-refit": intactRefit }, fullScale),
    ...[group.operated, group.random, group.refit].map(figure),
    group.against_intact ? pText(group.against_intact.p_corrected) : "",
  ];
  const key = (kind) => html`<span class=${kind}>${t(`screen.${kind}`)}</span>`;
  const says = ({ name, findings }) =>
    `${name}: ${findings.map(({ key, text }) => t(`lesion.${key}`, {}, text)).join(" ")}`;
  const values = { groups: groups.length, games: settings.episodes, cap: settings.max_steps, capped };
  const caption =
    t("screen.caption", {
      line: settings.lines[0],
      score: measureTitle(task, score.name),
      intact: figure(intact) || "…",
    }) + (intactRefit ? t("screen.refitted", { refitted: figure(intactRefit) }) : "");
  return html`${complete ? html`<p class="finding">${t("screen.found", { costly: costly.length, ...values })}</p>` : nothing}
  ${table(caption, ["", "", key("operated"), key("random"), intactRefit ? key("refit") : "", "p"], played.map(row))}
  ${points(complete ? costly.map(says) : [])}
  ${smallPrint(result, complete ? t("screen.method", { ...values, length: measureTitle(task, task.length) }) : "")}`;
}
