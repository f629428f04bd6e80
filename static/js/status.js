// Which brain this is, and the notice about preparation, downloads and failures.

import { get, post, remove, toast } from "./api.js";
import { catalogue, taskNamed } from "./catalogue.js";
import { $, h, onChange, setText } from "./dom.js";
import { t } from "./i18n.js";

export function describeProgress({ stage, progress, seconds_left: left, detail }) {
  const amount = progress ? ` ${Math.round(100 * progress)}%` : "";
  return (
    t(`stage.${stage}`, {}, stage) + amount + (left ? t("stage.left", { left }) : "") + (detail ? ` (${detail})` : "")
  );
}

$("fetch").onclick = () => post("fetch");
$("fetch-cancel").onclick = () => remove("fetch");
$("cut").onclick = () => post("circuit");

/** Whether a brain is measured, and whether it is an extract. */
export function describeSource({ source, extract_of: parent }) {
  const origin = t(`source.${source}`);
  return parent ? t(source === "published" ? "source.bundled" : "source.cut", { origin, parent }) : origin;
}

export const describeCaveats = (task, caveats) =>
  caveats.map(({ key, values, text }) => task.t(`caveat.${key}`, values, text)).join(" ");

const showSource = onChange((brain, rewired) => {
  setText($("brain-kind"), rewired ? t("source.rewired") : brain.source ? describeSource(brain) : "");
  $("brain-kind").classList.toggle("measured", brain.measured && !rewired);
});

const showBrain = onChange(async (brain, task) => {
  const { name, source, neurons, edges } = brain;
  $("brain-kind").title = brain.credit ?? "";
  setText($("credit"), brain.credit ?? "");
  const sizes = { neurons: neurons.toLocaleString("en"), edges: edges.toLocaleString("en") };
  setText($("brain-size"), source ? t("brain.size", sizes) : "");
  const about = await get("about");
  if (!about) return;
  const option = (value) => {
    const element = h("option", { value, selected: value === name }, value);
    element.dataset.kind = about.kinds[value] ?? "pathways"; // which are cut when they are wanted, and so not listed
    return element;
  };
  $("brain").replaceChildren(...[...new Set([...about.brains, name])].map(option));
  $("fetch").hidden = about.brains.includes(about.official.name) || Boolean(brain.extract_of);
  $("cut").hidden = !taskNamed(task).lines.some(({ kinds }) => kinds.join() === "circuit");
  setText($("cut"), t("circuit.start", { cells: catalogue.circuit_cells, brain: about.whole_brain }));
});

function notice(state, online) {
  if (online === false) return { text: t("notice.offline"), bad: true };
  if (!state) return { text: t("notice.connecting") };
  const { health, jobs, training, learning } = state;
  if (learning?.notice) return { text: learning.notice, bad: true };
  if (health.error) return { text: t("notice.failed", { error: health.error }), bad: true };
  if (jobs.fetch?.status === "running")
    return { text: `MaleCNS: ${describeProgress(jobs.fetch)}`, progress: jobs.fetch.progress };
  if (jobs.circuit?.status === "running")
    return { text: describeProgress(jobs.circuit), progress: jobs.circuit.progress };
  if (!health.ready)
    return {
      text: `${describeProgress(health)} ${t(health.playing ? "notice.improving" : "notice.once")}`,
      progress: health.progress,
    };
  if (jobs.fetch?.error) return { text: jobs.fetch.error, bad: true };
  if (training?.poor) return { text: t("notice.poor"), bad: true };
  if (state.caveats.length) return { text: describeCaveats(taskNamed(state.task), state.caveats), bad: true };
  return null;
}

const showCutFailure = onChange((error) => error && toast(error));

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
  $("cut").disabled = state.jobs.circuit?.status === "running";
  showCutFailure(state.jobs.circuit?.error, state.jobs.circuit?.id);
  showSource(state.brain, Boolean(state.rewiring));
  showBrain(state.brain, state.task);
}
