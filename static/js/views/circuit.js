// A small circuit as a graph: inputs on the left, bridges between, and the DNs that are read on the right.

import { cssColour, font, h, surface } from "../dom.js";
import { cellName, signed } from "../format.js";
import { html } from "../html.js";
import { t } from "../i18n.js";
import { layOut } from "./circuit-layout.js";

const LIVE_EDGES = 260; // the strongest, which brighten with their source
const SHADES = 5;
const [DARK, BELOW, ABOVE] = [
  [22, 28, 42],
  [64, 132, 235],
  [255, 214, 74],
];
const [EXCITES, INHIBITS] = ["110 220 170", "255 110 130"];

export const canvas = h("canvas", { id: "circuit-view", role: "img" });
const wiring = document.createElement("canvas");
let diagram, brain, ports, layout, wiringSize, frame, hovered, selected;
let arranged; // the diagram that places the cells, which stay where they are when it is rewired

const levelColour = (level) =>
  `rgb(${DARK.map((dark, k) => dark + ((level < 0 ? BELOW : ABOVE)[k] - dark) * Math.abs(level) ** 0.7)})`;
const edgeColour = (synapses, alpha) => `rgb(${synapses > 0 ? EXCITES : INHIBITS} / ${alpha})`;
const levelOf = (cell) => (frame?.levels?.[cell] ?? 0) / 127;

function trace(path, [source, target]) {
  const [from, to] = [layout.points[source], layout.points[target]];
  const bend = Math.max(Math.abs(to.x - from.x) / 2, layout.text * 1.5);
  path.moveTo(from.x, from.y);
  path.bezierCurveTo(from.x + bend, from.y, to.x - bend, to.y, to.x, to.y);
}

/** What does not move: every edge, faintly, and the names. */
function drawWiring(width, height) {
  const context = Object.assign(wiring, { width, height }).getContext("2d");
  for (const edge of diagram.edges) {
    context.beginPath();
    trace(context, edge);
    context.strokeStyle = `rgb(150 163 184 / ${0.025 + 0.1 * Math.abs(edge[2] / diagram.edges[0][2]) ** 0.5})`;
    context.stroke();
  }
  Object.assign(context, { font: font(layout.text), textBaseline: "middle", fillStyle: cssColour("dim") });
  for (const { text, x, y, align } of layout.labels) Object.assign(context, { textAlign: align }).fillText(text, x, y);
}

function drawSignals(context) {
  const paths = new Map();
  for (const edge of diagram.edges.slice(0, LIVE_EDGES)) {
    const strength = Math.abs(levelOf(edge[0])) * Math.abs(edge[2] / diagram.edges[0][2]) ** 0.5;
    const shade = Math.ceil(strength * SHADES) * Math.sign(edge[2]);
    if (!paths.has(shade)) paths.set(shade, new Path2D());
    trace(paths.get(shade), edge);
  }
  for (const [shade, path] of paths) {
    const share = Math.abs(shade) / SHADES;
    const lineWidth = devicePixelRatio * (0.6 + 2 * share);
    if (shade) Object.assign(context, { strokeStyle: edgeColour(shade, 0.75 * share), lineWidth }).stroke(path);
  }
}

/** Every edge from a driven cell to an output, in the colour of its source's side. It is faint unless that is read. */
function drawPathways(context) {
  const direct = diagram.edges.filter(
    ([source, target]) => ports.inputs.has(source) && diagram.cells[target].role === "output",
  );
  const strongest = Math.max(...direct.map(([, , synapses]) => Math.abs(synapses)));
  const colours = { L: cssColour("left"), R: cssColour("right") };
  for (const edge of direct) {
    context.beginPath();
    trace(context, edge);
    const lineWidth = devicePixelRatio * (0.5 + 4 * Math.abs(edge[2] / strongest) ** 0.7);
    const [strokeStyle, globalAlpha] = [
      colours[diagram.cells[edge[0]].side],
      (0.7 + 0.3 * levelOf(edge[0])) * (ports.outputs.has(edge[1]) ? 1 : 0.55),
    ];
    Object.assign(context, { strokeStyle, globalAlpha, lineWidth }).stroke();
  }
  context.globalAlpha = 1;
}

function drawEdgesOf(context, cell) {
  for (const edge of diagram.edges.filter(([source, target]) => source === cell || target === cell)) {
    context.beginPath();
    trace(context, edge);
    const lineWidth = devicePixelRatio * (0.5 + Math.log10(Math.abs(edge[2])));
    Object.assign(context, { strokeStyle: edgeColour(edge[2], 0.75), lineWidth }).stroke();
  }
}

function drawCells(context, focus) {
  const lesions = frame?.state.interventions.filter(({ action }) => action === "silence") ?? [];
  const silenced = new Set(lesions.flatMap(({ members }) => members));
  const [driven, read, warning] = ["driven", "descending", "warn"].map(cssColour);
  layout.points.forEach(({ x, y, radius }, cell) => {
    context.beginPath();
    context.arc(x, y, radius * (cell === focus ? 1.35 : 1), 0, 2 * Math.PI);
    Object.assign(context, { fillStyle: levelColour(levelOf(cell)) }).fill();
    if (silenced.has(cell)) {
      for (const way of [1, -1]) {
        context.moveTo(x - radius, y - way * radius);
        context.lineTo(x + radius, y + way * radius);
      }
    }
    const port = ports.inputs.has(cell) ? driven : ports.outputs.has(cell) ? read : null;
    const strokeStyle = silenced.has(cell) ? warning : cell === focus ? "#fff" : (port ?? "#5b6982");
    Object.assign(context, { strokeStyle, lineWidth: devicePixelRatio * (cell === focus || port ? 2 : 1) }).stroke();
  });
}

function draw() {
  if (!diagram || !canvas.clientWidth) return;
  const { context, width, height } = surface(canvas);
  const size = [width, height, document.documentElement.lang].join();
  if (wiringSize !== size) {
    [layout, wiringSize] = [layOut(arranged, width, height), size];
    drawWiring(width, height);
  }
  const focus = hovered ?? selected;
  context.drawImage(wiring, 0, 0);
  if (focus != null) drawEdgesOf(context, focus);
  else if (ports.inputs.size) drawPathways(context);
  else drawSignals(context);
  drawCells(context, focus);
}

export function legend() {
  const focus = hovered ?? selected;
  const cell = diagram?.cells[focus];
  const about = cell ? `${cellName(cell)} · ${t(`role.${cell.role}`)} · ${signed(levelOf(focus), 2)}` : "";
  const kinds = focus == null && ports?.inputs.size ? ["left", "right"] : ["excites", "inhibits"];
  return html`<p id="circuit-key">
    <span id="circuit-cell">${about || html`${t("levels.title")} −1 <i></i> +1`}</span>
    ${kinds.map((kind) => html`<span style="color: var(--${kind})">${t(`circuit.${kind}`)}</span>`)}
  </p>`;
}

function cellAt({ offsetX, offsetY }) {
  const away = ({ x, y }) => Math.hypot(x - offsetX * devicePixelRatio, y - offsetY * devicePixelRatio);
  const distances = layout?.points.map(away) ?? [];
  const least = Math.min(...distances);
  return least < 16 * devicePixelRatio ? distances.indexOf(least) : null;
}

export function show(scene, shown) {
  if (!scene.graph) return;
  if (scene.graph.diagram !== diagram) [diagram, wiringSize] = [scene.graph.diagram, null];
  if (scene.brain !== brain) [brain, arranged, hovered] = [scene.brain, diagram, null];
  [ports, selected, frame] = [scene.ports, scene.neuron?.index, shown];
  canvas.dataset.cells = diagram?.cells.length ?? 0;
  draw();
}

export function onPick(listener) {
  canvas.addEventListener("click", (event) => cellAt(event) != null && listener(cellAt(event)));
}

canvas.onpointermove = (event) => {
  hovered = cellAt(event);
  canvas.style.cursor = hovered == null ? "" : "pointer";
};
canvas.onpointerleave = () => (hovered = null);
