// Which brain this is, and the notice about preparation, downloads and failures.

import { get, post, remove } from "./api.js";
import { $, h, onChange, setText } from "./dom.js";
import { t } from "./i18n.js";

export function describeProgress({ stage, progress, seconds_left: left }) {
  const amount = progress ? ` ${Math.round(100 * progress)}%` : "";
  return t(`stage.${stage}`, {}, stage) + amount + (left ? t("stage.left", { left }) : "");
}

$("fetch").onclick = () => post("fetch");
$("fetch-cancel").onclick = () => remove("fetch");

const showBrain = onChange(async (name, source, neurons, edges) => {
  setText($("brain-kind"), source ? t(`source.${source}`) : "");
  $("brain-kind").classList.toggle("measured", source === "official");
  setText(
    $("brain-size"),
    source ? t("brain.size", { neurons: neurons.toLocaleString("en"), edges: (edges / 1e6).toFixed(1) }) : "",
  );
  const about = await get("about");
  if (!about) return;
  $("brain").replaceChildren(...about.brains.map((value) => h("option", { value, selected: value === name }, value)));
  $("fetch").hidden = about.brains.includes(about.official.name);
});

function notice(state, online) {
  if (online === false) return { text: t("notice.offline"), bad: true };
  if (!state) return { text: t("notice.connecting") };
  const { health, jobs, training } = state;
  if (health.error) return { text: t("notice.failed", { error: health.error }), bad: true };
  if (jobs.fetch?.status === "running")
    return { text: `MaleCNS: ${describeProgress(jobs.fetch)}`, progress: jobs.fetch.progress };
  if (!health.ready)
    return {
      text: `${describeProgress(health)} ${t(health.playing ? "notice.improving" : "notice.once")}`,
      progress: health.progress,
    };
  if (jobs.fetch?.error) return { text: jobs.fetch.error, bad: true };
  if (state.line === "glance" && training?.poor) return { text: t("notice.poor"), bad: true };
  return null;
}

export function showStatus(state, online) {
  const shown = notice(state, online);
  document.body.classList.toggle("offline", online === false);
  Object.assign($("notice"), { hidden: !shown, className: shown?.bad ? "bad" : "" });
  setText($("notice-text"), shown?.text ?? "");
  Object.assign($("notice-progress"), { hidden: shown?.progress == null, value: shown?.progress ?? 0 });
  if (!state) return;
  const fetching = state.jobs.fetch?.status === "running";
  $("fetch").disabled = fetching;
  $("fetch-cancel").hidden = !fetching;
  showBrain(state.brain.name, state.brain.source, state.brain.neurons, state.brain.edges);
}
