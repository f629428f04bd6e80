// Lesioning many groups in turn, ranked by what each costs.

import { lineOf, measureTitle, taskNamed } from "../catalogue.js";
import { $, h, table } from "../dom.js";
import { t } from "../i18n.js";
import { describeCaveats } from "../status.js";
import { describeOptions, jobPanel } from "./job.js";

const form = $("screen-form");

function settings() {
  if (!form.reportValidity()) return null;
  return { cells: form.elements.cells.value, episodes: Number(form.elements.episodes.value) };
}

form.onsubmit = (event) => {
  event.preventDefault();
  $("screen-start").click();
};

/** The three scores on one axis, with the lesion's interval, and lines at the intact fly's scores. */
function marks(group, references, fullScale) {
  const percent = (value) => `${(100 * Math.max(value, 0)) / fullScale}%`;
  const { low, high } = group.operated;
  const mark = (kind) => group[kind] && h("i", { className: kind, style: `left: ${percent(group[kind].mean)}` });
  return h(
    "td",
    { className: "marks" },
    Object.entries(references).map(
      ([className, each]) => each && h("i", { className, style: `left: ${percent(each.mean)}` }),
    ),
    low == null ? null : h("b", { style: `left: ${percent(low)}; right: calc(100% - ${percent(high)})` }),
    ["random", "refit", "operated"].map(mark),
  );
}

function render({
  settings,
  score,
  intact,
  intact_refit: intactRefit,
  intact_capped: capped,
  groups,
  caveats,
  complete,
}) {
  const task = taskNamed(settings.task);
  const played = groups.filter(({ operated }) => operated);
  const scores = [intact, intactRefit, ...played.flatMap(({ operated, random, refit }) => [operated, random, refit])];
  const fullScale = Math.max(1e-9, ...scores.map((each) => each?.high ?? each?.mean ?? 0));
  const figure = (each) => each?.mean.toFixed(score.digits) ?? "";
  const chance = (contrast) => {
    const p = contrast?.p_corrected;
    return p == null ? "" : p < 0.001 ? "<0.001" : p.toPrecision(2);
  };
  const costly = played.filter(({ against_intact: cost }) => cost?.verdict === "worse");
  const row = (group) => [
    h(costly.includes(group) ? "strong" : "span", { title: group.name }, group.name),
    marks(group, { intact, "intact-refit": intactRefit }, fullScale),
    ...[group.operated, group.random, group.refit].map(figure),
    chance(group.against_intact),
  ];
  const key = (kind) => h("span", { className: kind }, t(`screen.${kind}`));
  const says = ({ name, findings }) =>
    h("li", {}, h("strong", {}, `${name}: `), findings.map(({ key, text }) => t(`lesion.${key}`, {}, text)).join(" "));
  const values = { groups: groups.length, games: settings.episodes, cap: settings.max_steps, capped };
  return [
    complete && h("p", { className: "finding" }, t("screen.found", { costly: costly.length, ...values })),
    table(
      t("screen.caption", {
        line: settings.lines[0],
        score: measureTitle(task, score.name),
        intact: figure(intact) || "…",
      }) + (intactRefit ? t("screen.refitted", { refitted: figure(intactRefit) }) : ""),
      ["", "", key("operated"), key("random"), intactRefit ? key("refit") : "", "p"],
      played.map(row),
    ),
    complete && h("ul", { className: "verdict" }, costly.map(says)),
    caveats.length && h("p", { className: "caveat" }, describeCaveats(task, caveats)),
    h("p", { className: "dim" }, t("screen.method", { ...values, length: measureTitle(task, task.length) })),
    h("p", { className: "dim" }, describeOptions(settings)),
  ].filter(Boolean);
}

const showJob = jobPanel("screen", settings, render);

export function show(state) {
  showJob(state);
  $("screen-resting").hidden = Boolean(lineOf(state).needs && !lineOf(state).rival);
  $("screen-start").disabled ||= !$("screen-resting").hidden;
}
