// An experiment's buttons and progress, and which result stands under them: the one under way, or the last that fits.

import { post, remove } from "./api.js";
import { flyOf } from "./catalogue.js";
import { describeProgress } from "./describe.js";
import { describeError } from "./errors.js";
import { fetchQuietly } from "./fetched.js";
import { html, nothing } from "./html.js";
import { t } from "./i18n.js";
import { every, resource } from "./resource.js";

const fetchHistory = resource(() => fetchQuietly("history"));
let deletions = 0;
let awaited = null; // the id of the job that this visitor started, until its result has been brought into view

/** The finished experiments, newest first. */
export function historyOf({ server, jobs }) {
  const finished = Object.values(jobs).filter(({ status }) => status === "done");
  return fetchHistory(null, [server, finished.map(({ id }) => id), deletions]) ?? [];
}

export async function deleteEntry({ id }) {
  await remove(`history/${id}`);
  deletions++;
}

/** Returns a function from an entry of the history to `{ ...entry, result }`, or to nothing until that has come. */
export function entryReader() {
  const read = resource(async (entry) => ({ ...entry, result: await fetchQuietly(`history/${entry.id}`) }));
  return (entry) => entry && read(entry)?.result && read(entry);
}

/** Whether an entry is of the fly that plays now: its game, line, brain and learning run. */
export const isOfThisFly = (entry, live) =>
  entry.task === live.task &&
  entry.line === flyOf(live).name &&
  entry.brain.fingerprint === live.brain.fingerprint &&
  entry.run === (live.learning?.run ?? null);

export async function startJob(kind, body) {
  const job = await post(kind, body);
  if (job) awaited = job.id;
  return job;
}

function reveal(kind) {
  awaited = null;
  requestAnimationFrame(() =>
    document.querySelector(`.panes > :not([hidden]) .result[data-kind=${kind}]`)?.scrollIntoView({ block: "nearest" }),
  );
}

/** Returns a function from the live state to the result to show, as an entry of the history has it. */
export function latestResult(kind, fits = isOfThisFly) {
  const readEntry = entryReader();
  const underWay = resource(async () => {
    const { result, subject } = (await fetchQuietly(kind)) ?? {};
    return result?.brain && { kind, ...subject, result };
  });
  return (live) => {
    const job = live.jobs[kind];
    const isUnsaved = job?.status === "running" || job?.status === "failed";
    const partial = isUnsaved && underWay([live.server, job.id], job.status === "running" && every(700));
    const last = () => readEntry(historyOf(live).find((entry) => entry.kind === kind && fits(entry, live)));
    const shown = partial || job?.status === "running" ? partial : last();
    if (shown && job?.id === awaited) reveal(kind);
    return shown;
  };
}

export const isRunning = (live, kind) => live.jobs[kind]?.status === "running";

/** Without `start`, the button submits the form that it is in. */
export function jobControls(kind, live, { start = nothing, ready = live.health.playing } = {}) {
  const [job, running] = [live.jobs[kind], isRunning(live, kind)];
  const status = running ? describeProgress(job) : job?.status === "cancelled" ? t("stage.cancelled") : "";
  return html`<div id="job-${kind}" class="job">
    <div class="row">
      <button id="${kind}-start" class="accent" ?disabled=${running || !ready} @click=${start}>
        ${t(`${kind}.start`)}
      </button>
      ${running ? html`<button id="${kind}-cancel" type="button" @click=${() => remove(kind)}>${t("cancel")}</button>` : nothing}
      <span class="dim">${status}</span>
    </div>
    ${running ? html`<progress max="1" .value=${job.progress} aria-label=${t("progress")}></progress>` : nothing}
    ${job?.error ? html`<div class="caveat" role="alert">${describeError(job.error)}</div>` : nothing}
  </div>`;
}
