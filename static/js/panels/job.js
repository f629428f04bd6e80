// A job's start and cancel buttons, its progress, and its results as they come.

import { get, post, remove } from "../api.js";
import { $, h, onChange, setText, signed, table } from "../dom.js";
import { t } from "../i18n.js";
import { describeProgress } from "../status.js";

/** `body()` is what to send, or null not to start. `render(result)` gives elements. Returns what to call with each state. */
export function jobPanel(kind, body, render) {
  const box = $(`job-${kind}`);
  let latest = 0;
  $(`${kind}-start`).onclick = () => body() !== null && post(kind, body());
  $(`${kind}-cancel`).onclick = () => remove(kind);
  const refresh = onChange(async () => {
    const asked = ++latest;
    const result = (await get(kind))?.result;
    if (!result || asked !== latest) return;
    const brain =
      result.brain && h("p", { className: "dim" }, `${result.brain.name}: ${t(`source.${result.brain.source}`)}`);
    box.querySelector(".result").replaceChildren(...(brain ? [...render(result), brain] : []));
  });
  return ({ jobs: { [kind]: job }, health }) => {
    const running = job?.status === "running";
    $(`${kind}-start`).disabled = running || !health.playing;
    $(`${kind}-cancel`).hidden = !running;
    Object.assign(box.querySelector("progress"), { hidden: !running, value: job?.progress ?? 0 });
    setText(
      box.querySelector(".status"),
      running ? describeProgress(job) : (job?.error ?? (job ? t(`stage.${job.status}`) : "")),
    );
    refresh(job?.status, job?.id, running && Math.floor(Date.now() / 1000));
  };
}

function interval({ mean, low, high }, show = (value) => value.toFixed(1)) {
  return h("span", {}, show(mean), low == null ? null : h("small", {}, ` [${low.toFixed(0)}, ${high.toFixed(0)}]`));
}

export function episodeResults({ summary, settings }) {
  const name = (entry) => t(`control.${entry.control}`);
  const rows = summary.map((entry) => [
    name(entry),
    interval(entry.lines),
    entry.against_intact ? interval(entry.against_intact.lines, (value) => signed(value, 1)) : "",
    `${entry.censored}/${entry.episodes}`,
  ]);
  const verdicts = summary
    .filter((entry) => entry.against_intact)
    .map((entry) => {
      const { verdict, says } = entry.against_intact;
      return h("li", {}, `${name(entry)}: ${t(`paired.${verdict}`, {}, says)}`);
    });
  return [
    table(settings.lines.join(", "), ["", t("stat.lines"), t("results.difference"), t("results.capped")], rows),
    h("ul", { className: "verdict" }, verdicts),
    h("p", { className: "dim" }, t("results.method", settings)),
  ];
}
