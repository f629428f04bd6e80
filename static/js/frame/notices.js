// What is being prepared, what has failed, and what to bear in mind. Each has a line, so none hides another.

import { controlLive, seedOf } from "../actions.js";
import { remove } from "../api.js";
import { taskOf } from "../catalogue.js";
import { connection } from "../connection.js";
import { describeCaveats, describeProgress } from "../describe.js";
import { describeError } from "../errors.js";
import { aboutOf } from "../fetched.js";
import { html, nothing, repeat } from "../html.js";
import { t } from "../i18n.js";
import { goTo, where } from "../place.js";
import { prose, say } from "../terms.js";
import { fetchButton, isFetching, termsOf } from "./downloads.js";

const INVITATION = "invitation";
const dismissed = new Set();

function* ofJob(live, kind) {
  const job = live.jobs[kind];
  const key = `${live.server} ${kind} ${job?.id}`;
  if (job?.status === "running") {
    const text = `${t(`notice.${kind}`)} ${describeProgress(job)}${job.detail ? t("notice.retrying") : ""}`;
    yield { key, text, progress: job.progress, button: ["cancel", () => remove(kind)] };
  } else if (job?.error) yield { key, text: describeError(job.error), bad: true };
}

/** While a generated brain plays, and no measured one is here to take its place. */
function* invitation(live) {
  if (where().place !== "watch" || live.brain.source !== "generated" || isFetching(live)) return;
  const about = dismissed.has(INVITATION) ? null : aboutOf(live);
  if (!about || Object.keys(about.measured_brains).length) return;
  const [offer] = about.downloads;
  yield { key: INVITATION, text: html`${say("fetch.invitation")} ${termsOf(offer)}`, control: fetchButton(live, offer) };
}

/** Each has a `key`, by which it stays dismissed. One with progress, or that is `lasting`, cannot be. */
function* current(live) {
  if (connection.online === false) return yield { key: "offline", text: t("notice.offline"), bad: true, lasting: true };
  if (!live) return yield { key: "connecting", text: t("notice.connecting"), lasting: true };
  const { health, training, learning, caveats, brain } = live;
  const player = [live.task, live.line, brain.fingerprint].join();
  if (health.error) {
    const text = html`${t("notice.failed")} ${describeError(health.error)}`;
    const button = ["notice.retry", () => controlLive({ seed: seedOf(live) })];
    yield { key: "failed", text, bad: true, lasting: true, button };
  } else if (!health.ready) {
    const text = prose(`${describeProgress(health)} ${t(health.playing ? "notice.improving" : "notice.once")}`);
    yield { key: "preparing", text, progress: health.progress };
  }
  yield* ofJob(live, "fetch");
  yield* invitation(live);
  yield* ofJob(live, "circuit");
  if (learning?.notice) yield { key: learning.notice, text: describeError(learning.notice), bad: true };
  if (live.brain_replaced) {
    const button = ["notice.reload", () => controlLive({ brain: brain.name })];
    yield { key: `replaced ${player}`, text: t("notice.replaced", brain), bad: true, button };
  }
  if (training?.poor) {
    const button = ["diagnosis.title", () => goTo("lab", "diagnosis")];
    yield { key: `poor ${player}`, text: say("notice.poor"), bad: true, button };
  }
  if (caveats.length) yield { key: `caveats ${player}`, text: describeCaveats(taskOf(live), caveats), bad: true };
}

function notice({ key, text, bad, progress, button, control = nothing, lasting }) {
  const dismiss = html`<button class="plain" aria-label=${t("dismiss")} @click=${() => dismissed.add(key)}>✕</button>`;
  return html`<div class="notice ${bad ? "bad" : ""}" role=${bad ? "alert" : nothing}>
    <div>${text}</div>
    ${progress == null ? nothing : html`<progress max="1" .value=${progress} aria-label=${t("progress")}></progress>`}
    ${button ? html`<button @click=${button[1]}>${t(button[0])}</button>` : control}
    ${progress == null && !lasting ? dismiss : nothing}
  </div>`;
}

export function notices(live) {
  const shown = [...current(live)].filter(({ key }) => !dismissed.has(key));
  return html`<div id="notices" ?hidden=${!shown.length}>${repeat(shown, ({ key }) => key, notice)}</div>`;
}
