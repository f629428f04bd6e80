// Every neuron, in 3D. The resting cells are drawn once for each viewpoint, and the lit ones over them.

import * as THREE from "three";
import { OrbitControls } from "../../vendor/three/OrbitControls.js";
import { bytesOf, h, reducedMotion } from "../dom.js";
import { CORD, UNPLACED, cellMaterials, colourNamed, uniforms } from "./cell-material.js";
import { movePulses, pulses, restingEdges, sendPulses, setEdges } from "./pulses.js";

const NOWHERE = -32768;
const [AFTERGLOW, FAINTEST] = [0.45, 30];
const PICK_PIXELS = 14;
const CROWD = 100_000; // fewer cells than this are drawn larger and brighter
const FRAMED_CELLS = 15_000; // the most that are looked at, to fit the view
const DIAGRAM_EDGES = 300;
const SOFTWARE_MS = 120; // between pictures, where no graphics chip draws them

export const canvas = h("canvas", { id: "brain-view", role: "img" });
const context = canvas.getContext("webgl2", { antialias: false, alpha: false, preserveDrawingBuffer: true }); // for clips
const renderer = context && new THREE.WebGLRenderer({ canvas, context });
export const available = Boolean(renderer);
const driver = context?.getExtension("WEBGL_debug_renderer_info");
const software = /swiftshader|llvmpipe/i.test(driver ? context.getParameter(driver.UNMASKED_RENDERER_WEBGL) : "");
if (renderer) renderer.outputColorSpace = THREE.LinearSRGBColorSpace;

const camera = new THREE.PerspectiveCamera(30, 1, 0.02, 50);
const orbit = Object.assign(new OrbitControls(camera, canvas), { minDistance: 0.2, maxDistance: 12 });
canvas.style.touchAction = "pan-y"; // so that a finger can still scroll past it
const [restingCells, litCells] = cellMaterials.map(
  (material) => new THREE.Points(new THREE.BufferGeometry(), material),
);
const overlay = { vertexColors: true, depthTest: false, transparent: true };
const links = new THREE.LineSegments(new THREE.BufferGeometry(), new THREE.LineBasicMaterial(overlay));
const marks = new THREE.Points(
  new THREE.BufferGeometry(),
  new THREE.PointsMaterial({ ...overlay, size: 7, sizeAttenuation: false }),
);
const backdrop = new THREE.WebGLRenderTarget(1, 1, { depthBuffer: false });
const resting = Object.assign(new THREE.Scene().add(restingCells, restingEdges), { background: colourNamed("deep") });
const scene = Object.assign(new THREE.Scene().add(litCells, pulses, links, marks), { background: backdrop.texture });
if (renderer) renderer.sortObjects = false;

let layers = new Uint8Array();
let hasCord = false;
let marked = [];
let shown = {};
let [stale, backdropIsStale] = [true, true];
let moved = false; // by the visitor, whose view a resize then leaves alone
let litMoment, pressedAt;
let renderedAt = 0;

const redraw = () => (stale = backdropIsStale = true);
const visible = (cell) => layers[cell] !== UNPLACED && layers[cell] !== uniforms.hiddenLayer.value;
const positionOf = (cell, into = new THREE.Vector3()) =>
  into.fromBufferAttribute(restingCells.geometry.attributes.position, cell);

export const showsCord = () => uniforms.hiddenLayer.value !== CORD;

export function toggleCord() {
  uniforms.hiddenLayer.value = showsCord() ? CORD : -1;
  resetView();
}

function placeCells(graph) {
  hasCord = graph.has_cord;
  if (!hasCord) uniforms.hiddenLayer.value = -1;
  const packed = new Int16Array(bytesOf(graph.positions).buffer);
  layers = bytesOf(graph.layer).map((layer, cell) => (packed[3 * cell] === NOWHERE ? UNPLACED : layer));
  const changing = (array, normalised) =>
    new THREE.BufferAttribute(array, 1, normalised).setUsage(THREE.DynamicDrawUsage);
  const attributes = {
    position: new THREE.BufferAttribute(
      Float32Array.from(packed, (value, k) => (k % 3 ? -value : value) / 32000),
      3,
    ),
    layer: new THREE.BufferAttribute(layers, 1),
    port: changing(new Uint8Array(layers.length)),
    glow: changing(new Uint8Array(layers.length), true),
  };
  for (const points of [restingCells, litCells]) {
    points.geometry.dispose();
    points.geometry = Object.assign(new THREE.BufferGeometry(), { attributes });
  }
  litCells.geometry.setIndex(changing(new Uint32Array(layers.length))).setDrawRange(0, 0);
  uniforms.crowding.value = THREE.MathUtils.clamp((graph.drawn / CROWD) ** 0.25, 0.3, 1);
  canvas.dataset.drawn = graph.drawn;
  resetView();
}

/** Colours the cells that the line drives (1) and reads (2). */
function markPorts({ inputs, outputs }) {
  const { port } = restingCells.geometry.attributes;
  port.array.set(layers.map((_, cell) => (outputs.has(cell) ? 2 : inputs.has(cell) ? 1 : 0)));
  port.needsUpdate = redraw();
}

/** A rewired graph has the same `brain` and so the same cells: then the viewpoint is kept. */
export function show(next) {
  if (!next.graph || !canvas.clientWidth) return;
  const isNewBrain = next.brain !== shown.brain;
  if (isNewBrain) placeCells(next.graph);
  if (isNewBrain || next.graph !== shown.graph) {
    const { diagram, sampled_edges: sample } = next.graph;
    const edges = (diagram?.edges.slice(0, DIAGRAM_EDGES) ?? sample).filter(
      ([a, b]) => layers[a] !== UNPLACED && layers[b] !== UNPLACED,
    );
    setEdges(edges, layers, positionOf, Boolean(diagram));
    litMoment = null;
    redraw();
  }
  if (isNewBrain || next.ports !== shown.ports) markPorts(next.ports);
  if (isNewBrain || next.neuron !== shown.neuron) highlight(next.neuron);
  shown = next;
}

/** `glowOf` gives each cell from 0 to 1. It is asked once for each `moment` of the `brain` that is on show. */
export function light(brain, moment, glowOf, { fading = false } = {}) {
  if (brain !== shown.brain || moment === litMoment || !canvas.clientWidth) return;
  litMoment = moment;
  const {
    index,
    attributes: { glow },
  } = litCells.geometry;
  const fade = fading && !reducedMotion.matches ? AFTERGLOW : 0;
  let lit = 0;
  for (let cell = 0; cell < layers.length; cell++) {
    glow.array[cell] = Math.max(255 * glowOf(cell), glow.array[cell] * fade);
    if (glow.array[cell] >= FAINTEST) index.array[lit++] = cell;
  }
  litCells.geometry.setDrawRange(0, lit);
  canvas.dataset.lit = lit;
  sendPulses((cell) => glowOf(cell) > 0.8);
  glow.needsUpdate = index.needsUpdate = stale = true;
}

/** Looks from in front, and from below if a cord lies behind, as near as lets every visible cell fit. */
export function resetView() {
  const points = [];
  for (let cell = 0; cell < layers.length; cell += Math.ceil(layers.length / FRAMED_CELLS))
    if (visible(cell)) points.push(positionOf(cell));
  if (!points.length) return;
  const toward = new THREE.Vector3(...(hasCord && showsCord() ? [0.1, -0.6, 1] : [0, 0.05, 1])).normalize();
  const basis = new THREE.Matrix4().lookAt(toward, new THREE.Vector3(), camera.up);
  const inverse = basis.clone().invert();
  const centre = new THREE.Box3()
    .setFromPoints(points.map((point) => point.applyMatrix4(inverse)))
    .getCenter(new THREE.Vector3());
  const slope = Math.tan(THREE.MathUtils.degToRad(camera.fov / 2)) * 0.97;
  const distance = Math.max(
    ...points
      .map((point) => point.sub(centre))
      .map(({ x, y, z }) => z + Math.max(Math.abs(x) / camera.aspect, Math.abs(y)) / slope),
  );
  const heights = points.map(({ y, z }) => y / (distance - z)); // near cells loom larger, so centre what is seen
  centre.y += (distance * (Math.max(...heights) + Math.min(...heights))) / 2;
  orbit.target.copy(centre.applyMatrix4(basis));
  camera.position.copy(orbit.target).addScaledVector(toward, distance);
  orbit.update();
  moved = false;
  redraw();
}

export function render(time) {
  if (!renderer || !canvas.clientWidth || (software && time - renderedAt < SOFTWARE_MS)) return;
  if (!movePulses(time) && !stale) return;
  if (backdropIsStale) {
    renderer.setRenderTarget(backdrop);
    renderer.render(resting, camera);
    renderer.setRenderTarget(null);
  }
  renderer.render(scene, camera);
  [stale, backdropIsStale, renderedAt] = [false, false, time];
}

/** Draws a neuron's links to its partners; null clears them. */
function highlight(neuron) {
  const ends = (way, colour) => (neuron?.[way] ?? []).map(({ index }) => [index, colourNamed(colour)]);
  const placed = (list) => list.filter(([cell]) => layers[cell] !== UNPLACED);
  const self = neuron ? placed([[neuron.index, new THREE.Color("white")]]) : [];
  const partners = placed([...ends("upstream", "accent"), ...ends("downstream", "warn")]);
  const spokes = self.length ? partners.flatMap((end) => [self[0], end]) : [];
  for (const [object, vertices] of [
    [marks, [...partners, ...self]],
    [links, spokes],
  ]) {
    object.geometry.dispose();
    object.geometry = new THREE.BufferGeometry().setFromPoints(vertices.map(([cell]) => positionOf(cell))).setAttribute(
      "color",
      new THREE.Float32BufferAttribute(
        vertices.flatMap(([, colour]) => colour.toArray()),
        3,
      ),
    );
  }
  marked = partners.map(([cell]) => cell);
  uniforms.strength.value = neuron ? 0.55 : 1;
  redraw();
}

function nearest(cells, event) {
  camera.updateMatrixWorld(); // a render does this too, but may not have come since the view was last moved
  const point = new THREE.Vector3();
  let [best, least] = [null, PICK_PIXELS];
  for (const cell of cells) {
    if (!visible(cell)) continue;
    positionOf(cell, point).project(camera);
    const away = Math.hypot(
      ((point.x + 1) / 2) * canvas.clientWidth - event.offsetX,
      ((1 - point.y) / 2) * canvas.clientHeight - event.offsetY,
    );
    if (away < least && Math.abs(point.z) < 1) [best, least] = [cell, away];
  }
  return best;
}

export function onPick(listener) {
  canvas.addEventListener("pointerdown", (event) => (pressedAt = event));
  canvas.addEventListener("click", (event) => {
    if (!renderer || Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY) > 4) return;
    const cell = nearest(marked, event) ?? nearest(layers.keys(), event);
    if (cell != null) listener(cell);
  });
}

orbit.addEventListener("change", redraw);
orbit.addEventListener("start", () => (moved = true));
canvas.addEventListener("webglcontextrestored", redraw);
new ResizeObserver(() => {
  if (!canvas.clientWidth || !canvas.clientHeight) return;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.round(side * Math.min(devicePixelRatio, 2)),
  );
  renderer?.setSize(width, height, false);
  backdrop.setSize(width, height);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
  uniforms.size.value = height / 85;
  redraw();
  if (!moved) resetView();
}).observe(canvas);
