// Search, and one neuron with its live voltage and its partners.

import { get, opening, post, remember } from "../api.js";
import { lineChart } from "../chart.js";
import { connection, fired } from "../connection.js";
import { $, cssColour, h, onChange, setText, signed } from "../dom.js";
import { openTab } from "../drawer.js";
import { t } from "../i18n.js";
import { highlight, onPick } from "../views/brain.js";

const TRACE_TICKS = 150;
const drawVoltage = lineChart($("voltage"), "photoreceptors", { range: [-1, 1], showX: false });
const raster = $("raster").getContext("2d", { willReadFrequently: true });
let neuron = null;
let voltages = [];
let wantedBody = opening.get("cell");
let rasterTick;

export const cellName = ({ type, side, body }) => `${type || body} ${side}`.trim();

export function cellButton(cell, note) {
  const properties = {
    className: "cell",
    style: `--colour: var(--${cell.layer})`,
    title: t(`layer.${cell.layer}`),
    onclick: () => select(cell.index),
  };
  return h("button", properties, cellName(cell), note && h("span", { className: "dim" }, ` ${note}`));
}

function setNeuron(described) {
  neuron = described;
  voltages = [];
  $("neuron").hidden = !neuron;
  raster.reset();
  drawVoltage([], []);
  highlight(neuron);
  remember({ cell: neuron?.body });
  connection.send({ watch: neuron?.index ?? null });
}

async function select(index) {
  setNeuron(await get("neuron", { index }));
  $("matches").replaceChildren();
  openTab("inspect");
  $("search").blur();
}

async function search(q) {
  const found = q.trim() ? await get("search", { q }) : null;
  if (q !== $("search").value) return;
  if (!found) return $("matches").replaceChildren();
  const refine = (name, note) =>
    h("button", { className: "cell", onclick: () => search(($("search").value = name)) }, name, note);
  const rows = found.cells.length
    ? [
        found.groups.map(({ name, count }) => refine(name, h("span", { className: "dim" }, ` ×${count}`))),
        found.cells.map((cell) => cellButton(cell, cell.body)),
      ]
    : [[t(found.near.length ? "inspect.near" : "inspect.none"), ...found.near.map((name) => refine(name))]];
  $("matches").replaceChildren(...rows.map((row) => h("div", { className: "row" }, row)));
}

export async function setGraph() {
  const body = wantedBody;
  wantedBody = null;
  setNeuron(null);
  $("matches").replaceChildren();
  const cell = body && (await get("search", { q: body }))?.cells[0];
  if (cell) select(cell.index);
}

$("search").oninput = () => search($("search").value);
$("search").onkeydown = (event) =>
  event.key === "Enter" && $("matches").querySelector(".row:nth-child(2) button")?.click();
$("deselect").onclick = () => setNeuron(null);
for (const action of ["silence", "stimulate"])
  $(`${action}-cell`).onclick = () => post("interventions", { action, cell: neuron.index });
onPick(select);
connection.addEventListener("open", () => neuron && connection.send({ watch: neuron.index }));
connection.addEventListener("message", ({ detail }) => {
  if (neuron && detail.cell === neuron.index) voltages = [...voltages, ...detail.voltages].slice(-TRACE_TICKS);
});

const describe = onChange(() => {
  setText($("neuron-name"), `${cellName(neuron)} · ${neuron.body}`);
  const side = t(`side.${neuron.side || "unknown"}`);
  setText(
    $("neuron-facts"),
    t("inspect.facts", { ...neuron, side, layer: t(`layer.${neuron.layer}`), transmitter: neuron.transmitter || "?" }),
  );
  for (const way of ["upstream", "downstream"])
    $(way).replaceChildren(...neuron[way].map((cell) => cellButton(cell, signed(cell.synapses, 0))));
});

function extendRaster(spikes) {
  const { width, height } = raster.canvas;
  raster.putImageData(raster.getImageData(2, 0, width - 2, height), 0, 0);
  raster.clearRect(width - 2, 0, 2, height);
  let y = 0;
  for (const [cells, colour, tall] of [
    [neuron.upstream, "accent", 3],
    [[neuron], "ink", 6],
    [neuron.downstream, "warn", 3],
  ]) {
    raster.fillStyle = cssColour(colour);
    for (const { index } of cells) {
      if (fired(spikes, index)) raster.fillRect(width - 2, y, 1, tall - 1);
      y += tall;
    }
  }
}

export function show(_, { state, spikes }) {
  if (!neuron) return;
  describe(neuron.index, neuron.body);
  drawVoltage([...voltages.keys()], voltages);
  $("voltage").dataset.samples = voltages.length;
  if (spikes && state.tick !== rasterTick) extendRaster(spikes);
  rasterTick = state.tick;
}
