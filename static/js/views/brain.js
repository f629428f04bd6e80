// Every neuron that has a position, in 3D, lit by its own spikes.

import * as THREE from "three";
import { OrbitControls } from "../../vendor/three/OrbitControls.js";
import { taskOf } from "../catalogue.js";
import { activityOf } from "../connection.js";
import { $, LAYERS, cssColour, reducedMotion, setText } from "../dom.js";
import { t } from "../i18n.js";
import { onPorts } from "../ports.js";
import { CORD, material, uniforms } from "./cell-material.js";
import * as wiring from "./wiring.js";

const NOWHERE = -32768;
const AFTERGLOW = 0.45;
const PICK_PIXELS = 14;
const CROWD = 10_000; // fewer cells than this are drawn larger and brighter

const canvas = $("brain-view");
const context = canvas.getContext("webgl2", { antialias: false, alpha: false });
const renderer = context && new THREE.WebGLRenderer({ canvas, context });
const driver = context?.getExtension("WEBGL_debug_renderer_info");
const software = /swiftshader|llvmpipe/i.test(driver ? context.getParameter(driver.UNMASKED_RENDERER_WEBGL) : "");
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(30, 1, 0.02, 50);
const orbit = Object.assign(new OrbitControls(camera, canvas), { minDistance: 0.2, maxDistance: 12 });
const cloud = new THREE.Points(new THREE.BufferGeometry(), material);
const overlay = { vertexColors: true, depthTest: false, transparent: true };
const links = new THREE.LineSegments(new THREE.BufferGeometry(), new THREE.LineBasicMaterial(overlay));
const marks = new THREE.Points(
  new THREE.BufferGeometry(),
  new THREE.PointsMaterial({ ...overlay, size: 7, sizeAttenuation: false }),
);
scene.add(wiring.lines, cloud, links, marks);
scene.background = new THREE.Color("#05070c");

let layers = new Uint8Array();
let marked = [];
let stale = true;
let moved = false; // by the visitor, whose view a resize then leaves alone
let litTick, pressedAt, ports, ownGraph;
let guest = null; // another graph and its ports, while the view is lent out
let renderedAt = 0;

const visible = (cell) => layers[cell] < LAYERS.length && layers[cell] !== uniforms.hiddenLayer.value;
const positionOf = (cell, into = new THREE.Vector3()) =>
  into.fromBufferAttribute(cloud.geometry.attributes.position, cell);

/** Colours the cells that the line drives (1) and reads (2). */
function markPorts() {
  const shown = guest?.ports ?? ports;
  const port = layers.map((_, cell) => (shown?.outputs.has(cell) ? 2 : shown?.inputs.has(cell) ? 1 : 0));
  cloud.geometry.setAttribute("port", new THREE.BufferAttribute(port, 1));
  stale = true;
}

onPorts((found) => {
  ports = found;
  markPorts();
});

export function setGraph(graph, sameCells) {
  ownGraph = graph;
  if (!sameCells && !guest) draw(graph);
}

/** Shows another graph, which `light` then lights, until `takeBack`. */
export function lend(graph, itsPorts) {
  guest = { graph, ports: itsPorts };
  draw(graph);
}

export function takeBack() {
  guest = null;
  if (ownGraph) draw(ownGraph);
}

/** `fill` gets a byte for each cell, all dark. A small graph's edges light up with their source. */
export function light(fill) {
  const glow = cloud.geometry.attributes.glow;
  fill(glow.array.fill(0));
  wiring.light(glow.array);
  glow.needsUpdate = stale = true;
}

function draw(graph) {
  const bytes = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  const packed = new Int16Array(bytes(graph.positions).buffer);
  layers = bytes(graph.layer).map((layer, cell) => (packed[3 * cell] === NOWHERE ? 255 : layer));
  cloud.geometry.dispose();
  cloud.geometry = new THREE.BufferGeometry()
    .setAttribute(
      "position",
      new THREE.BufferAttribute(
        Float32Array.from(packed, (value, k) => (k % 3 ? -value : value) / 32000),
        3,
      ),
    )
    .setAttribute("layer", new THREE.BufferAttribute(layers, 1))
    .setAttribute(
      "glow",
      new THREE.BufferAttribute(new Uint8Array(layers.length), 1, true).setUsage(THREE.DynamicDrawUsage),
    );
  canvas.dataset.drawn = graph.drawn;
  litTick = null;
  links.visible = marks.visible = !guest;
  uniforms.crowding.value = Math.min(graph.drawn / CROWD, 1) ** 0.2;
  uniforms.resting.value = guest ? 0.4 : 1;
  wiring.set(guest?.graph.diagram?.edges ?? [], positionOf);
  markPorts();
  resetView();
}

/** Looks from in front and below, as near as lets every visible cell fit. */
function resetView() {
  const points = [];
  for (let cell = 0; cell < layers.length; cell += layers.length > CROWD ? 11 : 1)
    if (visible(cell)) points.push(positionOf(cell));
  if (!points.length) return;
  const toward = new THREE.Vector3(
    ...(uniforms.hiddenLayer.value === CORD ? [0, 0.05, 1] : [0.1, -0.6, 1]),
  ).normalize();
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
  [moved, stale] = [false, true];
}

export function show(frame) {
  if (guest) return;
  const { state, spikes } = frame;
  setText($("glance-tick"), state.glance_tick ? t("cns.tick", { tick: state.glance_tick }) : "");
  setText($("extent"), t(uniforms.hiddenLayer.value === CORD ? "cns.whole" : "cns.brain"));
  const drawn = canvas.clientWidth > 0; // a small circuit's diagram takes its place
  const resting = state.health.playing && !state.signal && t("resting");
  const problem = resting || (drawn && !renderer && t("cns.noWebgl"));
  const kind = !drawn ? "circuit" : state.signal === "levels" ? "cns.levels" : "cns";
  setText($("cns-title"), t(drawn ? "cns.title" : "circuit.title"));
  setText($("cns-says"), taskOf(state).t(state.silenced && state.signal ? "cns.silenced" : `${kind}.says`));
  setText($("brain-message"), problem || "");
  $("brain-message").hidden = !problem;
  const glow = cloud.geometry.attributes.glow;
  const moment = [state.tick, state.task, state.line, state.vision, state.silenced, state.interventions.length].join();
  if (!glow || !drawn || moment === litTick) return;
  litTick = moment;
  const fade = state.paused || !spikes || reducedMotion.matches ? 0 : AFTERGLOW;
  for (let cell = 0; cell < glow.count; cell++)
    glow.array[cell] = Math.max(255 * activityOf(frame, cell), glow.array[cell] * fade);
  glow.needsUpdate = stale = true;
}

export function render(time) {
  if (!renderer || !stale || (software && layers.length > CROWD && time - renderedAt < 400)) return;
  [stale, renderedAt] = [false, time];
  renderer.render(scene, camera);
}

/** Draws a neuron's links to its partners; null clears them. */
export function highlight(neuron) {
  const ends = (way, colour) => (neuron?.[way] ?? []).map(({ index }) => [index, new THREE.Color(cssColour(colour))]);
  const placed = (list) => list.filter(([cell]) => layers[cell] < LAYERS.length);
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
  uniforms.strength.value = neuron ? 0.45 : 1;
  stale = true;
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
    if (!renderer || guest || Math.hypot(event.clientX - pressedAt.clientX, event.clientY - pressedAt.clientY) > 4)
      return;
    const cell = nearest(marked, event) ?? nearest(layers.keys(), event);
    if (cell != null) listener(cell);
  });
}

orbit.addEventListener("change", () => (stale = true));
orbit.addEventListener("start", () => (moved = true));
$("reset-view").onclick = resetView;
$("extent").onclick = () => {
  uniforms.hiddenLayer.value = uniforms.hiddenLayer.value === CORD ? -1 : CORD;
  resetView();
};
$("extent").hidden = $("reset-view").hidden = !renderer;
new ResizeObserver(() => {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(side * Math.min(devicePixelRatio, 2), 1),
  );
  renderer?.setSize(width, height, false);
  camera.aspect = width / height;
  camera.updateProjectionMatrix();
  uniforms.size.value = height / 95;
  stale = true;
  if (!moved) resetView();
}).observe(canvas);
