// The seed, the rules of the game and the options of the line, as they declare them.

import { controlAfresh, controlLive, seedOf } from "../actions.js";
import { isPractising, lineOf, taskOf } from "../catalogue.js";
import { limits } from "../constants.js";
import { $ } from "../dom.js";
import { optionField, valueInput } from "../fields.js";
import { html, nothing, repeat } from "../html.js";
import { t } from "../i18n.js";
import { say, term } from "../terms.js";

function seedForm(live) {
  const restart = (event) => {
    event.preventDefault();
    controlLive({ seed: Number($("seed").value) });
    $("seed").blur();
  };
  if (isPractising(live)) return html`<p id="seed-note" class="dim">${say("seed.practising")}</p>`;
  return html`<form id="seed-form" class="row" @submit=${restart}>
    <label for="seed">${term("seed", t("seed"))}</label>
    ${valueInput({ id: "seed", type: "number", value: seedOf(live), min: 0, max: limits.MAX_SEED, step: 1 })}
    <button id="restart">${t("restart")}</button>
  </form>`;
}

export function settings({ live }) {
  const [task, { options }] = [taskOf(live), lineOf(live)];
  const send = (some, values) =>
    some.every((option) => option.live) ? controlLive(values) : controlAfresh(live, values);
  const field = (option) =>
    optionField(task, option, live.options[option.name], (value) => send([option], { [option.name]: value }));
  const fields = (some) => repeat(some, ({ name }) => name, field);
  const reset = () => send(options, Object.fromEntries(options.map((option) => [option.name, option.default])));
  const ofLine = () =>
    html`<h3>${t("settings.line", live)}</h3>
      ${fields(options)}
      <div class="row"><button id="reset-options" @click=${reset}>${t("settings.reset")}</button></div>`;
  return html`<p class="says">${t("settings.says")}</p>
    <h3>${t("settings.game")}</h3>
    ${seedForm(live)} ${fields(task.rules)} ${options.length ? ofLine() : nothing}`;
}
