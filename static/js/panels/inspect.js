// Search, and one neuron with its live voltage and its partners.

import { get, opening, post, remember, remove } from "../api.js";
import { lineChart } from "../chart.js";
import { activityOf, connection } from "../connection.js";
import { $, cellName, cssColour, h, onChange, setText, signed } from "../dom.js";
import { openTab } from "../drawer.js";
import { t } from "../i18n.js";
import * as brain from "../views/brain.js";
import * as circuit from "../views/circuit.js";

const TRACE_TICKS = 150;
const ACTIONS = ["silence", "stimulate"];
const drawVoltage = lineChart($("voltage"), "photoreceptors", { range: [-1, 1], showX: false });
const raster = $("raster").getContext("2d", { willReadFrequently: true });
let neuron = null;
let voltages = [];
let wantedBody = opening.get("cell");
let rasterTick;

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
  for (const view of [brain, circuit]) view.highlight(neuron);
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
        [
          found.selected > 1 && h("span", { className: "dim" }, t("inspect.selected", found)),
          ...found.groups.map(({ name, count }) => refine(name, h("span", { className: "dim" }, ` ×${count}`))),
        ].filter(Boolean),
        found.cells.map((cell) => cellButton(cell, cell.body)),
      ]
    : [[t(found.near.length ? "inspect.near" : "inspect.none"), ...found.near.map((name) => refine(name))]];
  $("matches").replaceChildren(...rows.map((row) => h("div", { className: "row" }, row)));
}

export async function setGraph(graph, sameCells) {
  const body = sameCells ? neuron?.body : wantedBody;
  wantedBody = null;
  setNeuron(null);
  $("matches").replaceChildren();
  const cell = body && (await get("search", { q: body }))?.cells[0];
  if (cell) select(cell.index);
}

$("search").oninput = () => search($("search").value);
$("search").addEventListener("keydown", async (event) => {
  if (event.key !== "Enter") return;
  await search($("search").value); // the matches on show may be those of fewer letters
  $("matches").querySelector(".row:nth-child(2) button")?.click();
});
$("deselect").onclick = () => setNeuron(null);
for (const view of [brain, circuit]) view.onPick(select);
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
  const { chosen } = neuron;
  setText($("neuron-role"), chosen ? t("inspect.role", { role: t(`role.${chosen.role}`), reason: chosen.reason }) : "");
  for (const way of ["upstream", "downstream"])
    $(way).replaceChildren(...neuron[way].map((cell) => cellButton(cell, signed(cell.synapses, 0))));
});

function extendRaster(frame) {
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
      raster.globalAlpha = activityOf(frame, index);
      raster.fillRect(width - 2, y, 1, tall - 1);
      y += tall;
    }
  }
}

export function show(live, frame) {
  if (!neuron) return;
  const { state } = frame;
  const kind = state.signal === "levels" ? "levels" : "spikes";
  setText($("voltage-title"), t(`inspect.trace.${kind}`));
  setText($("raster-title"), t(`inspect.raster.${kind}`));
  const onThisCell = (action) =>
    live.interventions.find((item) => item.action === action && item.cell === neuron.index);
  for (const action of ACTIONS) {
    const active = onThisCell(action);
    $(`${action}-cell`).ariaPressed = Boolean(active);
    $(`${action}-cell`).onclick = () =>
      active ? remove(`interventions?id=${active.id}`) : post("interventions", { action, cell: neuron.index });
  }
  describe(neuron.index, neuron.body);
  drawVoltage([...voltages.keys()], voltages);
  $("voltage").dataset.samples = voltages.length;
  if (state.signal && state.tick !== rasterTick) extendRaster(frame);
  rasterTick = state.tick;
}
