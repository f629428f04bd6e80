// A sample of the graph's edges in the 3D view. A pulse runs along one when its source fires.
// Their ends are real. Their paths are not: those between brain and cord are led through the neck.

import * as THREE from "three";
import { reducedMotion } from "../dom.js";
import { CENTRAL, CORD, colourNamed, restingAndLit, uniforms as cellUniforms } from "./cell-material.js";

const [SEGMENTS, TRAVEL_MS, TAIL] = [10, 380, 0.6];
const LONG_AGO = -1e6;
const NECK_SHARE = 0.04; // of the cells of brain and cord: those nearest the other mark each end of the neck

const VERTEX = `
  attribute float along, sentAt, inCord;
  attribute vec3 hue;
  uniform float now, hiddenLayer;
  varying vec3 colour;
  varying float behind, neck;
  void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    colour = hue;
    neck = inCord;
    behind = (now - sentAt) / ${TRAVEL_MS}.0 - along;
    if (inCord > 0.0 && hiddenLayer == ${CORD}.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  }`;
const FRAGMENT = `
  varying vec3 colour;
  varying float behind, neck;
  void main() {
    #ifdef LIT
      gl_FragColor = vec4(colour, behind < 0.0 ? 0.0 : 0.8 * pow(max(1.0 - behind / ${TAIL}, 0.0), 2.0));
    #else
      gl_FragColor = vec4(0.55 * colour, 0.02 + 0.035 * neck);
    #endif
  }`;

const uniforms = { now: { value: 0 }, hiddenLayer: cellUniforms.hiddenLayer };
const materials = restingAndLit({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT });
export const [restingEdges, pulses] = materials.map(
  (material) => new THREE.LineSegments(new THREE.BufferGeometry(), material),
);
let sources = [];
let lastSentAt = LONG_AGO;

const centreOf = (points) =>
  points.reduce((sum, point) => sum.add(point), new THREE.Vector3()).divideScalar(points.length);

/** Where the brain ends and where the cord begins, if the graph has both. */
function neckOf(layers, positionOf) {
  const [brain, cord] = [CENTRAL, CORD].map((wanted) =>
    [...layers.keys()].filter((cell) => layers[cell] === wanted).map((cell) => positionOf(cell)),
  );
  if (!brain.length || !cord.length) return [];
  const nearest = (points, other) =>
    centreOf(
      points
        .toSorted((a, b) => a.distanceToSquared(other) - b.distanceToSquared(other))
        .slice(0, Math.ceil(NECK_SHARE * points.length)),
    );
  return [nearest(brain, centreOf(cord)), nearest(cord, centreOf(brain))];
}

/** `edges` hold source, target and signed synapses. With `bySign` that colours them, and else their source's layer. */
export function setEdges(edges, layers, positionOf, bySign) {
  const neck = neckOf(layers, positionOf);
  const parts = { position: [], hue: [], along: [], inCord: [] };
  const [excites, inhibits] = ["excites", "inhibits"].map(colourNamed);
  for (const [source, target, synapses] of edges) {
    const [from, to, inCord] = [positionOf(source), positionOf(target), layers[target] === CORD];
    const spread = to
      .clone()
      .sub(neck[1] ?? to)
      .multiplyScalar(0.07); // so that the neck is a bundle, not a thread
    const through = inCord ? neck.map((point) => point.clone().add(spread)) : [];
    const points = new THREE.CatmullRomCurve3([from, ...through, to]).getPoints(SEGMENTS);
    const hue = bySign ? (synapses > 0 ? excites : inhibits) : cellUniforms.palette.value[layers[source]];
    for (let end = 1; end <= 2 * SEGMENTS; end++) {
      parts.position.push(...points[end >> 1]);
      parts.hue.push(...hue);
      parts.along.push((end >> 1) / SEGMENTS);
      parts.inCord.push(Number(inCord));
    }
  }
  parts.sentAt = parts.along.map(() => LONG_AGO);
  const geometry = new THREE.BufferGeometry();
  for (const [name, values] of Object.entries(parts))
    geometry.setAttribute(name, new THREE.Float32BufferAttribute(values, ["position", "hue"].includes(name) ? 3 : 1));
  pulses.geometry.dispose();
  pulses.geometry = restingEdges.geometry = geometry;
  sources = edges.map(([source]) => source);
}

/** An edge carries one pulse at a time. */
export function sendPulses(fires) {
  if (reducedMotion.matches) return;
  const [{ sentAt }, now] = [pulses.geometry.attributes, performance.now()];
  sources.forEach((source, edge) => {
    const first = 2 * SEGMENTS * edge;
    if (!fires(source) || now - sentAt.array[first] < TRAVEL_MS * (1 + TAIL)) return;
    sentAt.array.fill(now, first, first + 2 * SEGMENTS);
    [sentAt.needsUpdate, lastSentAt] = [true, now];
  });
}

/** Returns whether any pulse was still under way when they were last moved. */
export function movePulses(time) {
  const wereMoving = uniforms.now.value - lastSentAt < TRAVEL_MS * (1 + TAIL);
  uniforms.now.value = time;
  return wereMoving;
}
