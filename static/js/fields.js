// Forms, and a labelled control for one declared option.

import { html, liveValue, noChange, nothing, segments } from "./html.js";
import { t } from "./i18n.js";
import { prose } from "./terms.js";

/** For a form's submit: gives `act` what is filled in, with numbers as numbers. */
export const submitting = (act) => (event) => {
  event.preventDefault();
  const { elements } = event.target;
  const filled = [...new FormData(event.target)].filter(([, value]) => value.trim());
  act(
    Object.fromEntries(filled.map(([name, value]) => [name, elements[name].type === "number" ? Number(value) : value])),
    event.target,
  );
};

export const numberField = (name, title, { min, max, value = nothing, step = 1, placeholder = nothing }) =>
  html`<label
    >${t(title)}<input
      name=${name}
      type="number"
      min=${min}
      max=${max}
      step=${step}
      value=${value}
      placeholder=${placeholder}
  /></label>`;

export const textField = (name, title, { maxLength, placeholder = "", required = false }) =>
  html`<label class="broad"
    >${t(title)}<input
      name=${name}
      maxlength=${maxLength}
      placeholder=${placeholder}
      ?required=${required}
      autocomplete="off"
  /></label>`;

const ANSWER_MS = 150; // by then a frame has brought the server's answer
let editing = null; // the input that the visitor has changed, until that change has been sent

const stopEditing = (input) => setTimeout(() => editing === input && (editing = null), ANSWER_MS);
addEventListener("submit", () => stopEditing(editing));

/**
 * An input that shows `value`, except while the visitor is changing it. So a refused value never stays.
 * Without `change`, its form sends it.
 */
export function valueInput({ id, type, value, min = nothing, max = nothing, step = "any", change }) {
  const send = async ({ target }) => {
    if (target.reportValidity()) await change(target.value);
    stopEditing(target);
  };
  const leave = ({ target, relatedTarget }) => change || target.form.contains(relatedTarget) || stopEditing(target);
  return html`<input
    id=${id}
    type=${type}
    min=${min}
    max=${max}
    step=${step}
    required
    .value=${editing?.id === id && editing.isConnected ? noChange : liveValue(String(value))}
    @input=${({ target }) => (editing = target)}
    @change=${change && send}
    @blur=${leave}
  />`;
}

export function optionField(task, option, value, change, prefix = "option") {
  const [{ name, step }, [min, max]] = [option, option.bounds ?? []];
  const [id, title] = [`${prefix}-${name}`, task.t(`option.${name}`, {}, option.title)];
  const choices = typeof option.default === "boolean" ? [false, true] : option.choices;
  const type = step ? "range" : typeof option.default === "number" ? "number" : "text";
  const chooser = () =>
    html`<span>${title}</span> ${segments(
        title,
        choices.map((each) => [each, task.t(`choice.${each}`, {}, `${each}`)]),
        value,
        change,
      )}`;
  const input = () =>
    html`<label for=${id}>${title} <b>${step ? value : ""}</b></label>
      ${valueInput({ id, type, value, min, max, step: step ?? "any", change })}`;
  return html`<div class="option" data-option=${name}>
    ${choices.length ? chooser() : input()}<small>${prose(task.t(`help.${name}`, {}, option.help))}</small>
  </div>`;
}
