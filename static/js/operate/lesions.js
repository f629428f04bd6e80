// Interventions: making, listing, undoing and measuring them.

import { toggleSilence } from "../actions.js";
import { post, remove } from "../api.js";
import { lineOf } from "../catalogue.js";
import { limits } from "../constants.js";
import { describeOperation, describeSwitches } from "../describe.js";
import { isRunning, jobControls, latestResult, startJob } from "../experiments.js";
import { submitting } from "../fields.js";
import { html, lever, nothing, repeat } from "../html.js";
import { t } from "../i18n.js";
import { replay } from "../replay.js";
import { resultView } from "../results/index.js";
import { say } from "../terms.js";

// Each question, and what to silence for it.
const OF_A_WHOLE_BRAIN = { lamina: "lamina", motion: "T4*, T5*", projection: "projection", cord: "cord" };
const ofACircuit = ([sense]) => ({ bridges: "bridge", ...(sense && { sense: sense.cells.split(" ")[0] }) });
const canMeasure = (live) => live.health.playing && !live.rewired;
const measurement = latestResult("measure");

function form(live) {
  const apply = (event) =>
    submitting((values) => post("interventions", { ...values, action: event.submitter.value }))(event);
  const cover = (side) =>
    html`<button id="cover-${side}" @click=${() => post("interventions", { action: "cover", side })}>
      ${t(`operate.cover${side}`)}
    </button>`;
  return html`<form id="operation" class="row" @submit=${apply}>
      <input
        name="name"
        required
        maxlength=${limits.MAX_SELECTION}
        autocomplete="off"
        placeholder="DNa02 L, LC*, lamina"
        aria-label=${t("operate.name")}
      />
      ${["silence", "stimulate"].map((action) => html`<button id="apply-${action}" value=${action}>${t(`action.${action}`)}</button>`)}
    </form>
    <div class="row">
      ${["L", "R"].map(cover)}
      ${lever({ id: "silence", on: live.silenced, title: t("silence"), act: () => toggleSilence(live) })}
    </div>`;
}

function inForce(live) {
  const { interventions } = live;
  const entry = (item) =>
    html`<li>
      <span>${describeOperation(item)}</span>
      <button @click=${(event) => event.detail > 1 || remove("interventions", { id: item.id })}>
        ${t("operate.undo")}
      </button>
    </li>`;
  const switches = [...describeSwitches(live), ...(live.rewired ? [t("operate.rewired")] : [])];
  const isIntact = !interventions.length && !switches.length;
  return html`<ul id="interventions" class="list" aria-live="polite">
      ${repeat(interventions, ({ id }) => id, entry)} ${switches.map((text) => html`<li>${text}</li>`)}
      ${isIntact ? html`<li class="dim">${t("operate.none")}</li>` : nothing}
    </ul>
    ${replay && !isIntact ? html`<p class="caveat">${t("replay.unaffected")}</p>` : nothing}
    ${interventions.length > 1 ? html`<div class="row"><button id="undo-all" @click=${() => remove("interventions")}>${t("operate.undoAll")}</button></div>` : nothing}`;
}

/** Each is measured on a copy of the fly, so the one that plays keeps whatever was done to it. */
function guided(live) {
  const question = ([name, silence]) =>
    html`<button
      data-guided=${name}
      ?disabled=${isRunning(live, "measure") || !canMeasure(live)}
      @click=${() => startJob("measure", { silence })}
    >
      ${t(`guided.${name}`, { cells: silence })}
    </button>`;
  return html`<div id="guided" class="stack">
    ${Object.entries(lineOf(live).needs === "whole" ? OF_A_WHOLE_BRAIN : ofACircuit(live.senses)).map(question)}
  </div>`;
}

export function lesions({ live }) {
  const isOperated = live.interventions.length > 0 || !live.vision || live.silenced;
  return html`<p class="says">${say("lesions.says")}</p>
    ${form(live)}
    <h3>${t("operate.active")}</h3>
    ${inForce(live)}
    ${jobControls("measure", live, { start: () => startJob("measure"), ready: canMeasure(live) && isOperated })}
    <h3>${t("operate.guided")}</h3>
    ${guided(live)} ${resultView(measurement(live))}`;
}
