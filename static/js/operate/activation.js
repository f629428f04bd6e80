// Activating cells under Shiu's model.

import { limits, readyMade } from "../constants.js";
import { $ } from "../dom.js";
import { historyOf, isRunning, jobControls, latestResult, startJob } from "../experiments.js";
import { aboutOf } from "../fetched.js";
import { numberField, submitting, textField } from "../fields.js";
import { html, segments } from "../html.js";
import { t } from "../i18n.js";
import { resultView } from "../results/index.js";
import { say } from "../terms.js";
import { playSpread } from "./spread.js";

const latest = latestResult("activation", () => true);
let chosenBrain = null;
let asked = null; // only the visitor who asked for a result has it played in the 3D view

async function start(values, brain, live) {
  const before = historyOf(live).find(({ kind }) => kind === "activation");
  if (await startJob("activation", { ...values, brain })) asked = { after: before?.id };
}

function runReadyMade({ brain, cells, expect }) {
  const form = $("activation-form");
  for (const [name, value] of Object.entries({ cells, expect })) form.elements[name].value = value;
  chosenBrain = brain;
  form.requestSubmit();
}

export function activation({ live }) {
  const entry = latest(live);
  if (asked && entry?.id && entry.id !== asked.after) {
    asked = null;
    playSpread(entry);
  }
  const brains = aboutOf(live)?.brains ?? [];
  const brain = () => chosenBrain ?? live.brain.name;
  const maxLength = limits.MAX_SELECTION;
  const ready = ([name, experiment]) =>
    html`<button ?disabled=${isRunning(live, "activation")} @click=${() => runReadyMade(experiment)}>
      ${t(`ready.${name}`)}
    </button>`;
  const forgetExpected = ({ target }) => target.name === "cells" && (target.form.elements.expect.value = "");
  return html`<p class="says">${say("activation.says")}</p>
    <div class="row">${Object.entries(readyMade).map(ready)}</div>
    <form
      id="activation-form"
      class="stack"
      @submit=${submitting((values) => start(values, brain(), live))}
      @input=${forgetExpected}
    >
      <div class="fields">
        ${textField("cells", "activation.cells", { maxLength, placeholder: "LC4, LPLC2", required: true })}
        ${numberField("hz", "activation.hz", { min: 0.1, max: limits.MAX_HZ, step: "any", value: limits.ACTIVATION_HZ })}
        ${textField("silence", "activation.silence", { maxLength })}
      </div>
      <div class="row">
        <span class="dim">${t("brain")}</span>
        ${segments(
          t("brain"),
          brains.map((name) => [name, name]),
          brain(),
          (name) => (chosenBrain = name),
        )}
      </div>
      <details>
        <summary>${t("activation.more")}</summary>
        <div class="fields">
          ${numberField("trials", "activation.trials", { min: 1, max: limits.MAX_TRIALS, value: limits.TRIALS })}
          ${numberField("seconds", "activation.seconds", { min: 0.001, max: limits.MAX_SECONDS, step: "any", value: 1 })}
          ${numberField("synapse_mv", "activation.synapse", { min: 0.001, max: limits.MAX_SYNAPSE_MV, step: "any", value: limits.SYNAPSE_MV })}
          ${numberField("rewired", "activation.rewired", { min: 0, max: limits.MAX_TRAININGS, placeholder: t("activation.bySize") })}
          ${textField("expect", "activation.expect", { maxLength })}
          ${numberField("spike_limit", "activation.limit", { min: 1, max: limits.MAX_SPIKE_LIMIT, value: limits.SPIKE_LIMIT })}
        </div>
      </details>
      ${jobControls("activation", live, { ready: true })}
    </form>
    ${resultView(entry)}`;
}
