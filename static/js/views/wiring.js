// A small graph's edges in the 3D view, each as bright as its source.

import * as THREE from "three";

const [EXCITES, INHIBITS] = [
  [0.15, 0.7, 0.4],
  [1, 0.15, 0.22],
];
const material = new THREE.LineBasicMaterial({
  vertexColors: true,
  depthTest: false,
  transparent: true,
  blending: THREE.AdditiveBlending,
});
export const lines = new THREE.LineSegments(new THREE.BufferGeometry(), material);
let edges = [];

/** `drawn` holds source, target and signed synapses, strongest first. */
export function set(drawn, positionOf) {
  edges = drawn;
  lines.geometry.dispose();
  lines.geometry = new THREE.BufferGeometry()
    .setFromPoints(edges.flatMap(([source, target]) => [positionOf(source), positionOf(target)]))
    .setAttribute("color", new THREE.BufferAttribute(new Float32Array(6 * edges.length), 3));
}

export function light(glow) {
  const colours = lines.geometry.attributes.color;
  edges.forEach(([source, , synapses], edge) => {
    const level = (0.015 + 0.6 * (glow[source] / 255) ** 2) * Math.abs(synapses / edges[0][2]);
    const colour = (synapses > 0 ? EXCITES : INHIBITS).map((part) => part * level);
    colours.array.set([...colour, ...colour], 6 * edge);
  });
  colours.needsUpdate = true;
}
