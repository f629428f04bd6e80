// How a cell is drawn in the 3D view: by its layer, its glow, and whether the line drives or reads it.

import * as THREE from "three";
import { LAYERS, cssColour } from "../dom.js";

export const CORD = LAYERS.indexOf("cord");

const VERTEX = `
  attribute float layer, glow, port;
  uniform vec3 palette[${LAYERS.length}], portColours[2];
  uniform float size, hiddenLayer, strength, crowding, resting;
  varying vec4 colour;
  void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    float large = layer == ${LAYERS.indexOf("descending")}.0 ? 1.9 : layer == 0.0 ? 1.6 : 1.0;
    if (port > 0.0) large = port > 1.0 ? 3.0 : 1.6;
    float wanted = size * large * (1.0 + 0.9 * glow) / gl_Position.w / crowding;
    if (resting < 1.0 && port == 0.0) wanted *= 1.0 + glow; // a few cells among many must stand out
    float sparse = layer >= ${LAYERS.indexOf("central")}.0 ? (layer == ${CORD}.0 ? 1.5 : 0.9) : 0.36; // the optic lobes are packed tighter
    if (crowding < 1.0 || (resting < 1.0 && glow > 0.0)) sparse = 1.5;
    gl_PointSize = clamp(wanted, 1.5, 24.0);
    colour = vec4(mix(palette[int(layer)], vec3(1.0), 0.12 * glow), strength * sparse * (0.15 * max(resting, 1.0 - crowding) + 0.75 * glow) * min(wanted * wanted / 2.25, 1.0));
    if (port > 0.0) colour = vec4(portColours[int(port) - 1], strength * (0.12 * port + 0.55 * glow));
    if (layer == hiddenLayer || layer > 99.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  }`;
const FRAGMENT = `
  varying vec4 colour;
  void main() { gl_FragColor = vec4(colour.rgb, colour.a * smoothstep(0.62, 0.2, length(gl_PointCoord - 0.5))); }`;

const colourNamed = (name) => new THREE.Color().setStyle(cssColour(name), THREE.LinearSRGBColorSpace);
export const uniforms = {
  palette: { value: LAYERS.map(colourNamed) },
  portColours: { value: ["driven", "read"].map(colourNamed) },
  size: { value: 1 },
  hiddenLayer: { value: -1 },
  strength: { value: 1 },
  crowding: { value: 1 }, // under 1 for a graph of few cells
  resting: { value: 1 }, // under 1 to dim the cells that do not glow
};
export const material = new THREE.ShaderMaterial({
  uniforms,
  vertexShader: VERTEX,
  fragmentShader: FRAGMENT,
  transparent: true,
  depthTest: false,
  blending: THREE.AdditiveBlending,
});
