// How the current line was trained, or learns from reward; and the saved runs.

import { chooseLine, loadRun } from "../actions.js";
import { control, post, remove } from "../api.js";
import { flyOf, lineOf, lineTitle, measureTitle, taskNamed, taskOf } from "../catalogue.js";
import { lineChart } from "../chart.js";
import { describeError } from "../errors.js";
import { jobControls, latestResult, startJob } from "../experiments.js";
import { fetchQuietly } from "../fetched.js";
import { count } from "../format.js";
import { html, nothing, repeat } from "../html.js";
import { t } from "../i18n.js";
import { every, resource } from "../resource.js";
import { resultView, subjectOf } from "../results/index.js";
import { prose, say } from "../terms.js";
import { toast } from "../toast.js";
import { deleteButton } from "./deleting.js";

const curveChart = lineChart("curve", "accent", { points: true });
const practiceCharts = Object.entries({ score: "photoreceptors", loss: "lobula", epsilon: "accent" }).map(
  ([name, colour]) => [name, lineChart(`learning-${name}`, colour)],
);
const fetchRuns = resource(() => fetchQuietly("learning"));
const evaluation = latestResult("evaluate");
let busy = null;
let changes = 0;

async function act(action) {
  busy = action;
  const after = await post("learning", { action });
  [busy, changes] = [null, changes + 1];
  if (after && action === "save") toast(() => t("learning.saved", after.learning));
  if (after && (action === "start" || action === "new")) await control({ speed: "max", paused: false });
}

async function load(run) {
  busy = "load";
  await loadRun(run);
  busy = null;
}

async function deleteRun(name) {
  await remove("learning", { name });
  changes++;
}

function curve(live) {
  const { name, curve: declared, needs } = flyOf(live);
  if (!declared)
    return html`<p class="says">${say(needs ? "training.nothing" : "training.noBrain", { line: name })}</p>`;
  const [says, points] = [taskOf(live).t(`curve.${name}`, {}, declared.says), live.training?.curve ?? []];
  return html`<p class="says">${say("training.says", { line: name })}</p>
    <h4>${prose(says)}</h4>
    ${curveChart(
      says,
      points.map((point) => point[declared.y]),
      points.map((point) => point[declared.x]),
    )}`;
}

function practice(live, games) {
  const [task, { learning }] = [taskOf(live), live];
  const mood = busy === "new" ? "preparing" : !learning.on ? "frozen" : learning.learns_from_this_game ? "on" : "held";
  const button = (action) =>
    html`<button
      id="learning-${action}"
      ?disabled=${Boolean(busy)}
      @click=${(event) => event.detail > 1 || act(action)}
    >
      ${t(`learning.${action}`)}
    </button>`;
  const chart = ([name, draw]) => {
    const score = task.measures[0].name;
    const values = games.map((game) => game[name === "score" ? score : name] ?? null);
    const title = t(`learning.${name}`, { score: measureTitle(task, score) });
    return values.length && values.every((value) => value == null)
      ? nothing
      : html`<div>
          <h4>${prose(title)}</h4>
          ${draw(title, values)}
        </div>`;
  };
  return html`<p class="says">${say("learning.says")}</p>
    <h3 id="learning-status">${t(`learning.status.${mood}`, { ...learning, games: count(learning.games) })}</h3>
    <div class="row">${[learning.on ? "stop" : "start", "save", "new"].map(button)}</div>
    <div class="charts">${practiceCharts.map(chart)}</div>`;
}

function runList(live, runs) {
  const entry = (run) => {
    const isInPlay = run.name === live.learning?.run;
    const about = () =>
      html`<b>${run.name}</b>
        <span class="dim"
          >${subjectOf({ ...run, brain: { name: run.brain } })} ·
          ${t("learning.games", { games: count(isInPlay ? live.learning.games : run.games) })}</span
        >`;
    return html`<li data-run=${run.name}>
      <div>${run.error ? describeError(run.error) : about()}</div>
      ${run.error || !taskNamed(run.task) ? nothing : html`<button class="load" ?disabled=${Boolean(busy)} @click=${() => load(run)}>${t(isInPlay ? "learning.again" : "learning.load")}</button>`}
      ${isInPlay ? html`<span class="good">${t("learning.inPlay")}</span>` : deleteButton(run.name, () => deleteRun(run.name))}
    </li>`;
  };
  const byName = runs.toSorted((a, b) => a.name.localeCompare(b.name, "en", { numeric: true })); // so that a save moves nothing
  return html`<ul id="runs" class="list">
    ${repeat(byName, ({ name }) => name, entry)}
    ${runs.length ? nothing : html`<li class="dim">${t("learning.noRuns")}</li>`}
  </ul>`;
}

export function training({ live }) {
  const task = taskOf(live);
  const found = fetchRuns(null, [live.learning?.run, changes, every(1000)]);
  const practises = lineOf(live).practises && live.learning;
  const learner = (line) =>
    html`<button id="go-${line.name}" @click=${() => chooseLine(live, line.name)}>
      <b>${line.name}</b> ${lineTitle(task, line)}
    </button>`;
  const others = task.lines.filter((line) => line.practises && line.name !== live.line);
  return html`<div class="beside even">
    <div class="stack">
      ${practises ? practice(live, found?.run === live.learning.run ? found.games : []) : curve(live)}
    </div>
    <div class="stack">
      <p class="says">${say("evaluate.says")}</p>
      ${jobControls("evaluate", live, { start: () => startJob("evaluate") })} ${resultView(evaluation(live))}
      <h3>${t("learning.runs")}</h3>
      ${others.length ? html`<div class="row"><span class="dim">${t("learning.others")}</span>${others.map(learner)}</div>` : nothing}
      ${runList(live, found?.runs ?? [])}
    </div>
  </div>`;
}
