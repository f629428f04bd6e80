// The lines that learn from reward: their runs and their curves.

import { control, get, post } from "../api.js";
import { lineOf, measureTitle, taskNamed } from "../catalogue.js";
import { lineChart } from "../chart.js";
import { $, h, onChange, setText } from "../dom.js";
import { t } from "../i18n.js";
import { chooseLine } from "../toolbar.js";
import { episodeResults, jobPanel } from "./job.js";

const charts = Object.entries({ score: "photoreceptors", loss: "lobula", epsilon: "accent" }).map(([name, colour]) => [
  name,
  lineChart($(`learning-${name}`), colour),
]);
const showEvaluation = jobPanel("evaluate", () => undefined, episodeResults);
let busy = null;
let actions = 0;

async function act(action, name) {
  busy = action;
  const after = await post("learning", { action, name });
  [busy, actions] = [null, actions + 1];
  if (after && (action === "start" || action === "new")) await control({ speed: "max", paused: false });
}

for (const action of ["start", "stop", "save", "new"]) $(`learning-${action}`).onclick = () => act(action);

const showLearners = onChange((name, current) => {
  const task = taskNamed(name);
  const button = ({ name, title }) =>
    h(
      "button",
      { id: `go-${name}`, ariaPressed: name === current, onclick: () => chooseLine(name) },
      `${name}: ${task.t(`line.${name}`, {}, title)}`,
    );
  const learners = task.lines.filter(({ practises }) => practises);
  $("learners").replaceChildren(...(learners.length ? learners.map(button) : [t("learning.none")]));
  setText($("learning-score-title"), t("learning.score", { score: measureTitle(task, task.measures[0].name) }));
});

const refresh = onChange(async (task, line, fingerprint) => {
  const found = await get("learning");
  if (!found) return;
  for (const [name, draw] of charts) {
    const values = found.games.map((game) => game[name === "score" ? taskNamed(task).measures[0].name : name] ?? null);
    $(`learning-${name}`).parentElement.hidden = values.length > 0 && values.every((value) => value == null);
    draw(
      values.map((_, k) => k + 1),
      values,
    );
  }
  const entry = (run) =>
    h(
      "li",
      {},
      run.error ?? t("learning.entry", run),
      run.task === task && run.line === line && run.fingerprint === fingerprint && run.name !== found.run
        ? h("button", { onclick: () => act("load", run.name) }, t("learning.load"))
        : null,
    );
  $("runs").replaceChildren(
    ...(found.runs.length ? found.runs.map(entry) : [h("li", { className: "dim" }, t("learning.noRuns"))]),
  );
});

export function show(state) {
  const { task, line } = state;
  const learning = lineOf(state).practises && state.learning;
  $("learner").hidden = !learning;
  refresh(task, line, state.brain.fingerprint, learning, actions);
  showLearners(task, line);
  if (!learning) return;
  const mood = busy === "new" ? "preparing" : !learning.on ? "frozen" : learning.learns_from_this_game ? "on" : "held";
  setText($("learning-status"), t(`learning.status.${mood}`, learning));
  const possible = { start: !learning.on, stop: learning.on, save: true, new: true };
  for (const [action, allowed] of Object.entries(possible))
    $(`learning-${action}`).disabled = Boolean(busy) || !allowed;
  showEvaluation(state);
}
