// One neuron: what it is, its voltage and spikes up to the frame on show, and its partners.

import { toggleOperation } from "../actions.js";
import { lineChart } from "../chart.js";
import { activityOf } from "../connection.js";
import { cssColour, h } from "../dom.js";
import { cellName, count, signed } from "../format.js";
import { html, nothing, remade, toggle } from "../html.js";
import { t } from "../i18n.js";
import { inspect, inspected } from "../place.js";
import { allFrames, framesSoFar, position, replay } from "../replay.js";
import { say } from "../terms.js";
import { cellButton, isMissing, neuronOf } from "./neuron.js";
import { search } from "./search.js";

const SHOWN = 150; // ticks of voltage, and frames of spikes
const ACTIONS = ["silence", "stimulate"];
const voltageChart = lineChart("voltage", "photoreceptors", { range: [-1, 1], showX: false });
const raster = h("canvas", { id: "raster", width: 2 * SHOWN, height: 78, role: "img" });

const voltagesOf = ({ index }) =>
  allFrames()
    .slice(0, position() + 1)
    .flatMap(({ trace }) => (trace?.cell === index ? trace.voltages : []))
    .slice(-SHOWN);

function drawRaster(neuron, label) {
  const [context, frames] = [raster.getContext("2d"), framesSoFar().slice(-SHOWN)];
  context.reset();
  let y = 0;
  for (const [cells, colour, tall] of [
    [neuron.upstream, "accent", 3],
    [[neuron], "ink", 6],
    [neuron.downstream, "warn", 3],
  ]) {
    context.fillStyle = cssColour(colour);
    for (const { index } of cells) {
      frames.forEach((frame, k) => {
        const globalAlpha = activityOf(frame, index);
        if (globalAlpha) Object.assign(context, { globalAlpha }).fillRect(2 * k, y, 1, tall - 1);
      });
      y += tall;
    }
  }
  raster.dataset.frames = frames.length;
  return Object.assign(raster, { ariaLabel: label });
}

function facts(neuron) {
  const { layer, side, superclass, class: kind, transmitter, chosen } = neuron;
  const rows = {
    layer: `${t(`layer.${layer}`)} · ${t(`side.${side || "unknown"}`)}`,
    class: [superclass, kind].filter(Boolean).join(" › ") || "?",
    transmitter: transmitter || "?",
    synapses: t("inspect.synapses", { into: count(neuron.synapses_in), out: count(neuron.synapses_out) }),
    role: chosen && `${t(`role.${chosen.role}`)}: ${chosen.reason}`,
  };
  const row = ([name, value]) =>
    value &&
    html`<dt>${t(`fact.${name}`)}</dt>
      <dd>${value}</dd>`;
  return html`<dl id="neuron-facts">${Object.entries(rows).map(row)}</dl>`;
}

const deselect = () => html`<button id="deselect" @click=${() => inspect(null)}>${t("inspect.deselect")}</button>`;

function actions(neuron, live) {
  const active = (action) =>
    live.interventions.find((item) => item.action === action && item.neuron?.index === neuron.index);
  const button = (action) =>
    toggle({
      id: `${action}-cell`,
      on: active(action),
      title: t(`action.${action}`),
      act: () => toggleOperation(active(action), { action, cell: neuron.index }),
    });
  const done = ACTIONS.filter(active).map((action) => t(`inspect.done.${action}`, { cell: cellName(neuron) }));
  return html`<div class="row">${ACTIONS.map(button)}${deselect()}</div>
    <p id="neuron-done" class="caveat" role="status">
      ${done.join(" ")} ${done.length && replay ? t("replay.unaffected") : ""}
    </p>`;
}

const partners = (neuron, way) =>
  html`<div id=${way}>
    <h4 class=${way}>${t(`inspect.${way}`)}</h4>
    ${neuron[way].map((cell) => cellButton(cell, signed(cell.synapses, 0)))}
  </div>`;

function neuronView(neuron, { live, state }) {
  const kind = state.signal === "levels" ? "levels" : "spikes";
  const voltages = voltagesOf(neuron);
  return html`<div id="neuron" class="stack">
    <h3 id="neuron-name">${cellName(neuron)} · ${neuron.body}</h3>
    ${facts(neuron)} ${actions(neuron, live)}
    <h4>${say(voltages.length || !replay ? `inspect.trace.${kind}` : "inspect.unrecorded")}</h4>
    ${voltageChart(t(`inspect.trace.${kind}`), voltages)}
    <h4>${t(`inspect.raster.${kind}`)}</h4>
    ${drawRaster(neuron, t(`inspect.raster.${kind}`))}
    <div class="partners">
      ${remade([neuron], () => ["upstream", "downstream"].map((way) => partners(neuron, way)))}
    </div>
  </div>`;
}

const missing = () =>
  html`<div class="row"><span class="caveat">${t("inspect.missing", { body: inspected })}</span>${deselect()}</div>`;

export function inspection(view) {
  const neuron = neuronOf(view.live);
  return html`<p class="says">${say("inspect.says")}</p>
    ${search(view.live)} ${neuron ? neuronView(neuron, view) : isMissing(view.live) ? missing() : nothing}`;
}
