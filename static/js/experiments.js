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
let awaited = null; // the id of the job that this visitor started, whose result is brought into view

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

/** Whether an entry, or a job's subject, is of the fly that plays now: its game, line, brain and learning run. */
export const isOfThisFly = ({ task, line, fingerprint, run }, live) =>
  task === live.task &&
  line === flyOf(live).name &&
  fingerprint === live.brain.fingerprint &&
  run === (live.learning?.run ?? null);

export const isRunning = (live, kind) => live.jobs[kind]?.status === "running";

/** The last job of that kind, unless it played another fly's games. */
function ownJob(live, kind) {
  const job = live.jobs[kind];
  return job && (!job.subject.task || isOfThisFly(job.subject, live)) ? job : null;
}

export async function startJob(kind, body) {
  const job = await post(kind, body);
  if (job) awaited = job.id;
  return job;
}

/** Once it has been drawn. */
const reveal = (kind) =>
  requestAnimationFrame(() =>
    document.querySelector(`.panes > :not([hidden]) .result[data-kind=${kind}]`)?.scrollIntoView({ block: "nearest" }),
  );

/** Returns a function from the live state to the result to show, as an entry of the history has it. */
export function latestResult(kind, fits = isOfThisFly) {
  const readEntry = entryReader();
  const underWay = resource(async () => {
    const { result, subject } = (await fetchQuietly(kind)) ?? {};
    return result?.brain && { kind, ...subject, brain: result.brain, result };
  });
  let revealed;

  function choose(live, job) {
    const running = job?.status === "running";
    const unsaved = (running || job?.error || job?.not_kept) && underWay([live.server, job.id], running && every(700));
    if (unsaved && fits(unsaved, live)) return unsaved;
    if (running && !unsaved) return null; // the last result would pass for this job's
    return readEntry(historyOf(live).find((entry) => entry.kind === kind && fits(entry, live)));
  }

  return (live) => {
    const job = ownJob(live, kind);
    const shown = choose(live, job);
    const stage = shown && job?.id === awaited && `${awaited} ${shown.id}`; // its first part, and then all of it
    if (stage && stage !== revealed) reveal(kind);
    revealed = stage || revealed;
    return shown;
  };
}

/** How a job is getting on. Another fly's only matters while it is in the way. */
export function jobStatus(live, kind) {
  const job = live.jobs[kind];
  if (!ownJob(live, kind)) return isRunning(live, kind) ? t("job.busy", job.subject) : "";
  return isRunning(live, kind) ? describeProgress(job) : job.status === "cancelled" ? t("stage.cancelled") : "";
}

export function jobError(live, kind) {
  const { error, not_kept: notKept } = ownJob(live, kind) ?? {};
  if (!error && !notKept) return nothing;
  return html`<div class="caveat" role="alert">
    ${notKept ? t("history.notKept") : ""} ${describeError(error ?? notKept)}
  </div>`;
}

/** Without `start`, the button submits the form that it is in. */
export function jobControls(kind, live, { start = nothing, ready = live.health.playing } = {}) {
  const running = isRunning(live, kind);
  return html`<div id="job-${kind}" class="job">
    <div class="row">
      <button id="${kind}-start" class="accent" ?disabled=${running || !ready} @click=${start}>
        ${t(`${kind}.start`)}
      </button>
      ${running ? html`<button id="${kind}-cancel" type="button" @click=${() => remove(kind)}>${t("cancel")}</button>` : nothing}
      <span class="dim">${jobStatus(live, kind)}</span>
    </div>
    ${running ? html`<progress max="1" .value=${live.jobs[kind].progress} aria-label=${t("progress")}></progress>` : nothing}
    ${jobError(live, kind)}
  </div>`;
}
