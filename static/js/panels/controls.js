// The control experiments, on the current line if it has any, and else on its game's first.

import { catalogue, flyOf, taskOf } from "../catalogue.js";
import { $, h, onChange, setText } from "../dom.js";
import { t } from "../i18n.js";
import { optionField } from "./fields.js";
import { episodeResults, jobPanel } from "./job.js";

const SLOW_CONTROL = "rewired";
let line, rules;

function settings() {
  if (!$("controls-form").reportValidity()) return null;
  const form = new FormData($("controls-form"));
  return {
    lines: [line.name],
    controls: ["intact", ...form.getAll("controls")],
    episodes: Number(form.get("episodes")),
    training_seeds: Number(form.get("training_seeds")),
    max_steps: Number(form.get("max_steps")),
    ...Object.fromEntries(rules.map((field) => [field.name, field.value()])),
  };
}

const layOut = onChange((name, fly) => {
  const task = taskOf({ task: name });
  line = task.lines.find((other) => other.name === fly && other.controls.length) ?? task.lines[0];
  const box = (value) =>
    h(
      "label",
      {},
      h("input", { type: "checkbox", name: "controls", value, checked: value !== SLOW_CONTROL }),
      ` ${t(`control.${value}`, {}, catalogue.controls[value])}`,
    );
  $("control-choices").replaceChildren(...line.controls.map(box));
  rules = task.rules.filter((option) => option.scored).map((option) => optionField(task, option));
  for (const field of rules) field.set(task.comparison_rules[field.name]);
  $("control-rules").replaceChildren(...rules.map(({ element }) => element));
  $("controls-form").elements.max_steps.value = task.comparison_steps;
  setText($("controls-says"), t("controls.about", { line: line.name }));
});

$("controls-form").onsubmit = (event) => event.preventDefault();
const showJob = jobPanel("controls", settings, episodeResults);

export function show(state) {
  layOut(state.task, flyOf(state).name);
  showJob(state);
}
