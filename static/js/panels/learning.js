// The lines that learn from reward: their runs and their curves.

import { control, get, post } from "../api.js";
import { lineChart } from "../chart.js";
import { $, h, onChange, setText } from "../dom.js";
import { t } from "../i18n.js";
import { chooseLine } from "../toolbar.js";
import { episodeResults, jobPanel } from "./job.js";

const charts = Object.entries({ lines: "photoreceptors", loss: "lobula", epsilon: "accent" }).map(([name, colour]) => [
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
for (const line of ["dqn", "plastic"]) $(`go-${line}`).onclick = () => chooseLine(line);

const refresh = onChange(async (line, fingerprint) => {
  const found = await get("learning");
  if (!found) return;
  for (const [name, draw] of charts)
    draw(
      found.games.map((_, k) => k + 1),
      found.games.map((game) => game[name] ?? null),
    );
  const entry = (run) =>
    h(
      "li",
      {},
      run.error ?? t("learning.entry", run),
      run.line === line && run.fingerprint === fingerprint && run.name !== found.run
        ? h("button", { onclick: () => act("load", run.name) }, t("learning.load"))
        : null,
    );
  $("runs").replaceChildren(
    ...(found.runs.length ? found.runs.map(entry) : [h("li", { className: "dim" }, t("learning.noRuns"))]),
  );
});

export function show(state) {
  const { learning, line } = state;
  $("learner").hidden = !learning;
  refresh(line, state.brain.fingerprint, learning, actions);
  for (const name of ["dqn", "plastic"]) $(`go-${name}`).classList.toggle("accent", line === name);
  if (!learning) return;
  const mood = busy === "new" ? "preparing" : !learning.on ? "frozen" : learning.counts ? "on" : "held";
  setText($("learning-status"), t(`learning.status.${mood}`, learning));
  const possible = { start: !learning.on, stop: learning.on, save: true, new: true };
  for (const [action, allowed] of Object.entries(possible))
    $(`learning-${action}`).disabled = Boolean(busy) || !allowed;
  $("learning-epsilon").parentElement.hidden = line !== "dqn";
  showEvaluation(state);
}
