// The forms of the controls, of a screen and of the diagnosis, each beside its last result.

import { flyOf, taskOf } from "../catalogue.js";
import { REWIRED_GRAPHS, limits } from "../constants.js";
import { jobControls, latestResult, startJob } from "../experiments.js";
import { numberField, optionField, submitting, textField } from "../fields.js";
import { html, keyed } from "../html.js";
import { t } from "../i18n.js";
import { controlTitle } from "../results/games.js";
import { resultView } from "../results/index.js";
import { say } from "../terms.js";

const SLOW_CONTROL = "rewired";
const isOfTheWholeBrain = ({ brain }, live) =>
  brain.name === live.brain.name ? brain.fingerprint === live.brain.fingerprint : brain.name === live.whole_brain;
const latest = {
  controls: latestResult("controls"),
  screen: latestResult("screen"),
  diagnosis: latestResult("diagnosis", isOfTheWholeBrain),
};
const chosenRules = {}; // by game, where they are not those for comparisons

const layOut = (kind, live, form) =>
  html`<div class="beside">
    <div class="stack">${form}</div>
    <div id="${kind}-result">${resultView(latest[kind](live), html`<p class="empty">${t(`${kind}.empty`)}</p>`)}</div>
  </div>`;

export function controls({ live }) {
  const [task, line] = [taskOf(live), flyOf(live)];
  const scored = task.rules.filter((rule) => rule.scored);
  const rules = Object.fromEntries(
    scored.map(({ name }) => [name, chosenRules[task.name]?.[name] ?? task.comparison_rules[name]]),
  );
  const start = (values, form) =>
    startJob("controls", {
      ...values,
      ...rules,
      lines: [line.name],
      controls: ["intact", ...new FormData(form).getAll("controls")],
    });
  const box = (name) =>
    html`<label
      ><input type="checkbox" name="controls" value=${name} ?checked=${name !== SLOW_CONTROL || line.rewires_in_play} />
      ${controlTitle(name)}</label
    >`;
  const choose = (name) => (value) => (chosenRules[task.name] = { ...rules, [name]: value });
  const form = html`<form id="controls-form" class="stack" @submit=${submitting(start)}>
    <div class="checks">${line.controls.map(box)}</div>
    <div class="fields">
      ${numberField("episodes", "controls.episodes", { min: 1, max: limits.MAX_EPISODES, value: limits.DEFAULT_EPISODES })}
      ${numberField("training_seeds", line.rewires_in_play ? "controls.graphs" : "controls.trainings", { min: 1, max: limits.MAX_TRAININGS, value: line.rewires_in_play ? REWIRED_GRAPHS : 1 })}
      ${numberField("max_steps", "controls.cap", { min: 1, max: limits.MAX_STEPS, value: task.comparison_steps })}
    </div>
    ${scored.map((rule) => optionField(task, rule, rules[rule.name], choose(rule.name), "rule"))}
    ${jobControls("controls", live)}
  </form>`;
  return layOut(
    "controls",
    live,
    html`<p class="says">${say("controls.says", { line: line.name })}</p>
      ${keyed(`${task.name} ${line.name}`, form)}`,
  );
}

export const screen = ({ live }) =>
  layOut(
    "screen",
    live,
    html`<p class="says">${say("screen.says")}</p>
      <form id="screen-form" class="stack" @submit=${submitting((values) => startJob("screen", values))}>
        <div class="fields">
          ${textField("cells", "screen.cells", { maxLength: limits.MAX_SELECTION, placeholder: "L1, Mi1, T4*", required: true })}
          ${numberField("episodes", "controls.episodes", { min: 2, max: limits.MAX_EPISODES, value: limits.LESION_EPISODES })}
        </div>
        ${jobControls("screen", live)}
      </form>`,
  );

export const diagnosis = ({ live }) =>
  html`<p class="says">${say("diagnosis.says", { brain: live.whole_brain })}</p>
    ${jobControls("diagnosis", live, { start: () => startJob("diagnosis"), ready: true })}
    <div id="diagnosis-result">${resultView(latest.diagnosis(live))}</div>`;
