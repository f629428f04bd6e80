// A labelled control for one declared option.

import { h, setText } from "../dom.js";

function inputFor(task, { choices, bounds, step, default: initial }) {
  if (choices.length) {
    const option = (value) => h("option", { value }, task.t(`choice.${value}`, {}, `${value}`));
    return h("select", {}, choices.map(option));
  }
  if (typeof initial === "boolean") return h("input", { type: "checkbox" });
  if (!bounds) return h("input", { type: typeof initial === "number" ? "number" : "text", step: "any" });
  const [min, max] = bounds;
  return h(
    "input",
    step ? { type: "range", min, max, step } : { type: "number", min, max, step: "any", required: true },
  );
}

/** `changed` gets each value that the visitor settles on. */
export function optionField(task, option, changed = () => {}) {
  const input = Object.assign(inputFor(task, option), { name: option.name });
  const output = h("output");
  const value = () => (input.type === "checkbox" ? input.checked : input.value);
  input.oninput = () => setText(output, input.type === "range" ? input.value : "");
  input.onchange = () => input.reportValidity() && changed(value());
  const [title, help] = [
    task.t(`option.${option.name}`, {}, option.title),
    task.t(`help.${option.name}`, {}, option.help),
  ];
  return {
    name: option.name,
    element: h(
      "label",
      { className: "option" },
      h("span", {}, title),
      output,
      input,
      h("small", { className: "dim" }, help),
    ),
    value,
    set(to) {
      input[input.type === "checkbox" ? "checked" : "value"] = to;
      input.oninput();
    },
  };
}
