// The third stage: the nervous system in 3D, or a small circuit's diagram, with each layer's rate beneath.

import { isPaused, speedOf } from "../actions.js";
import { flyOf, taskOf } from "../catalogue.js";
import { activityOf, fired } from "../connection.js";
import { LAYERS } from "../constants.js";
import { bytesOf } from "../dom.js";
import { fetchQuietly, graphOf, portsOf } from "../fetched.js";
import { count, fixed } from "../format.js";
import { html, nothing, percent, toggle } from "../html.js";
import { t } from "../i18n.js";
import { neuronOf } from "../operate/neuron.js";
import { drawSpread, isSpreading, spreadCaption, spreadClock, spreadGraph, stopSpread } from "../operate/spread.js";
import { inspect, where } from "../place.js";
import { resource } from "../resource.js";
import { prose } from "../terms.js";
import * as cloud from "../views/brain.js";
import * as circuit from "../views/circuit.js";
import { stage } from "./stage.js";

const SLOW = 0.5; // up to this speed, the bars show single ticks
const FULL_RATE = 0.4;
let onlyCaused = true;

const darkGlances = new Map(); // by fingerprint, since a replay may go back to before a lesion
const fetchDark = resource(async () => {
  const found = await fetchQuietly("dark");
  if (found) darkGlances.set(found.fingerprint, found.ticks.map(bytesOf));
});

/** From 0 to 1 for each cell; or null, until it is known which spikes the dark would have brought anyway. */
function glowOf({ frame, state, live }) {
  if (!onlyCaused || !state.dark) return (cell) => activityOf(frame, cell);
  if (!darkGlances.has(live.dark)) fetchDark(live.dark);
  const dark = darkGlances.get(state.dark)?.[state.glance_tick];
  return dark ? (cell) => fired(frame.spikes, cell) & ~fired(dark, cell) : null;
}

function caption(state, isDiagram) {
  if (!flyOf(state).needs) return "resting";
  if (state.silenced) return "cns.silenced";
  if (isDiagram) return "circuit.says";
  if (onlyCaused && state.dark) return state.vision ? "cns.caused" : "cns.causedBlind";
  return state.signal === "levels" ? "cns.levels.says" : "cns.says";
}

/** From the eye to the cord. While the game is slow or stopped, of the one tick on show. */
function layerRates({ state, live }) {
  const isSlow = isPaused(live) || speedOf(live) <= SLOW;
  const rates = isSlow ? state.tick_rates : state.rates;
  const top = state.signal === "levels" ? 1 : FULL_RATE;
  const bar = (layer) =>
    html`<div data-layer=${layer} style="--colour: var(--${layer})">
      <span>${prose(t(`short.${layer}`))}</span><i><b style="width: ${percent(rates[layer] / top)}"></b></i>
      <data value=${rates[layer]}>${fixed(rates[layer], 3)}</data>
    </div>`;
  const layers = LAYERS.filter((layer) => state.brain.layers[layer]);
  const title = t(state.signal === "levels" ? "levels.title" : isSlow ? "rates.thisTick" : "rates.title");
  return html`<div id="rates" role="group" aria-label=${title}>
    <p>${prose(title)}</p>
    ${layers.map(bar)}
  </div>`;
}

/** Where the dots are, if not all are where the data puts them. */
function placing(graph) {
  if (!graph?.estimated) return nothing;
  const values = { cells: count(graph.estimated) };
  const key = graph.by_layer ? "cns.byLayer" : "cns.estimated";
  return html`<p id="placing" title=${t(`${key}.says`, values)}>${t(key, values)}</p>`;
}

function viewTools(state, graph, place) {
  const caused = { id: "caused", on: onlyCaused, act: () => (onlyCaused = !onlyCaused), title: t("cns.onlyCaused") };
  const extent = html`<button id="extent" @click=${cloud.toggleCord}>
    ${t(cloud.showsCord() ? "cns.brain" : "cns.whole")}
  </button>`;
  const framing = html`${graph?.has_cord ? extent : nothing}
    <button id="reset-view" @click=${cloud.resetView}>${t("cns.reset")}</button>`;
  const clock = isSpreading() ? spreadClock() : state.glance_tick ? t("cns.tick", { tick: state.glance_tick }) : "";
  return html`<div id="brain-tools">
    <span id="glance-tick">${clock}</span>
    ${state.dark && !isSpreading() ? toggle(caused) : nothing} ${place === "operate" ? framing : nothing}
  </div>`;
}

const portsKey = () => html`<p id="ports-key"><span>${t("ports.inputs")}</span> <span>${t("ports.outputs")}</span></p>`;

export function brainStage(view, place) {
  const { state, live } = view;
  const graph = isSpreading() ? spreadGraph() : graphOf(live);
  const isDiagram = Boolean(graph?.diagram) && !isSpreading();
  const says = isSpreading() ? spreadCaption() : taskOf(state).t(caption(state, isDiagram));
  const size = html`<span id="brain-size" class="dim">${t("cns.size", { neurons: count(state.brain.neurons) })}</span>`;
  const close = html`<button id="spread-stop" class="accent" @click=${stopSpread}>${t("spread.stop")}</button>`;
  const problem = !isDiagram && !cloud.available;
  cloud.canvas.ariaLabel = t("cns.title");
  circuit.canvas.ariaLabel = t("circuit.title");
  return stage("brain", {
    title: t(isDiagram ? "circuit.title" : "cns.title"),
    says,
    tools: isSpreading() ? close : state.brain.neurons ? size : nothing,
    body: html`<div class="fill" ?hidden=${isDiagram}>
        ${cloud.canvas}
        ${problem ? html`<p id="brain-message" class="overlay">${t("cns.noWebgl")}</p>` : viewTools(state, graph, place)}
        ${problem ? nothing : placing(graph)}
        ${portsOf(live).inputs.size && !isSpreading() ? portsKey() : nothing}
      </div>
      <div class="fill" ?hidden=${!isDiagram}>${circuit.canvas}</div>
      ${isDiagram ? circuit.legend() : nothing}
      ${state.signal && !isSpreading() && !isDiagram ? layerRates(view) : nothing}`,
  });
}

export function showBrain(view) {
  const { state, live, frame } = view;
  const neuron = where().place === "operate" ? neuronOf(live) : null;
  const scene = { graph: graphOf(live), brain: live.brain.fingerprint, ports: portsOf(live), neuron };
  circuit.show(scene, frame);
  if (isSpreading()) return;
  cloud.show(scene);
  const glow = glowOf(view);
  if (glow)
    cloud.light(scene.brain, [state.moment, state.glance_tick, state.signal, onlyCaused].join(), glow, {
      fading: !isPaused(live),
    });
}

export function animateBrain(time) {
  if (isSpreading()) drawSpread(time);
  cloud.render(time);
}

async function pick(index) {
  inspect((await fetchQuietly("neuron", { index }))?.body);
}
cloud.onPick((index) => isSpreading() || pick(index));
circuit.onPick(pick);
