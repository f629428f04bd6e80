// A job's start and cancel buttons, its progress, and its results as they come.

import { get, post, remove } from "../api.js";
import { catalogue, measureTitle, taskNamed } from "../catalogue.js";
import { $, h, onChange, setText, signed, table } from "../dom.js";
import { t } from "../i18n.js";
import { rankFigure } from "../rank.js";
import { describeCaveats, describeProgress, describeSource } from "../status.js";

/** `body()` is what to send, or null not to start. `render(result)` gives elements. Returns what to call with each state. */
export function jobPanel(kind, body, render, { needsLine = true } = {}) {
  const box = $(`job-${kind}`);
  let latest = 0;
  $(`${kind}-start`).onclick = () => {
    const asked = body();
    if (asked !== null) post(kind, asked);
  };
  $(`${kind}-cancel`).onclick = () => remove(kind);
  const refresh = onChange(async () => {
    const asked = ++latest;
    const result = (await get(kind))?.result;
    if (!result || asked !== latest) return;
    const brain = result.brain && h("p", { className: "dim" }, `${result.brain.name}: ${describeSource(result.brain)}`);
    box.querySelector(".result").replaceChildren(...(brain ? [...render(result), brain] : []));
  });
  return ({ jobs: { [kind]: job }, health }) => {
    const running = job?.status === "running";
    $(`${kind}-start`).disabled = running || (needsLine && !health.playing);
    $(`${kind}-cancel`).hidden = !running;
    Object.assign(box.querySelector("progress"), { hidden: !running, value: job?.progress ?? 0 });
    setText(
      box.querySelector(".status"),
      running ? describeProgress(job) : (job?.error ?? (job ? t(`stage.${job.status}`) : "")),
    );
    refresh(job?.status, job?.id, running && Math.floor(Date.now() / 1000));
  };
}

function interval({ mean, low, high }, digits, show = (value) => value.toFixed(digits)) {
  return h(
    "span",
    {},
    show(mean),
    low == null ? null : h("small", {}, ` [${low.toFixed(digits)}, ${high.toFixed(digits)}]`),
  );
}

export function describeOptions(settings) {
  const task = taskNamed(settings.task);
  const described = ([option, value]) => {
    const declared = [...task.rules, ...task.lines.flatMap((line) => line.options)].find(({ name }) => name === option);
    return `${task.t(`option.${option}`, {}, declared.title)}: ${task.t(`choice.${value}`, {}, `${value}`)}`;
  };
  const inForce = [settings.rules, ...Object.values(settings.entrants).map(({ options }) => options)];
  return inForce.flatMap(Object.entries).map(described).join(" · ");
}

export function episodeResults({ summary, settings, caveats, measures: [score] }, withVerdicts = true) {
  const task = taskNamed(settings.task);
  const name = ({ control }) => t(`control.${control}`, {}, catalogue.controls[control] ?? control);
  const title = measureTitle(task, score.name);
  const rows = summary.map((entry) => [
    name(entry),
    interval(entry[score.name], score.digits),
    entry.against_intact
      ? interval(entry.against_intact[score.name], score.digits, (value) => signed(value, score.digits))
      : "",
    task.cap_censors ? `${entry.censored}/${entry.episodes}` : "",
  ]);
  const verdicts = summary
    .filter((entry) => withVerdicts && entry.against_intact)
    .map((entry) => {
      const { verdict, says, p } = entry.against_intact;
      const chance = p < 0.001 ? "p < 0.001" : `p = ${p.toPrecision(2)}`;
      return h("li", {}, `${name(entry)}: ${t(`paired.${verdict}`, { score: title }, says)} (${chance})`);
    });
  const played = Math.max(0, ...summary.map(({ episodes }) => episodes));
  return [
    table(
      `${task.t("title", {}, task.title)}: ${settings.lines.join(", ")}`,
      ["", title, t("results.difference"), task.cap_censors ? t("results.capped") : ""],
      rows,
    ),
    h("ul", { className: "verdict" }, verdicts),
    ...summary.filter(({ rank }) => rank).flatMap((entry) => [h("h4", {}, name(entry)), rankFigure(entry.rank, title)]),
    h("p", { className: "caveat", hidden: !caveats.length }, describeCaveats(task, caveats)),
    h(
      "p",
      { className: "dim" },
      t("results.method", { played, cap: settings.max_steps, length: measureTitle(task, task.length) }),
    ),
    h("p", { className: "dim" }, describeOptions(settings)),
  ];
}
