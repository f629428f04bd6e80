// How a cell is drawn in the 3D view. Colours are laid over each other and never added, so no crowd turns white.

import * as THREE from "three";
import { LAYERS } from "../constants.js";
import { cssColour } from "../dom.js";

THREE.ColorManagement.enabled = false; // colours go to the screen as the style sheet gives them

export const [CENTRAL, DESCENDING, CORD] = ["central", "descending", "cord"].map((name) => LAYERS.indexOf(name));
export const UNPLACED = 255; // in place of a layer
export const colourNamed = (name) => new THREE.Color(cssColour(name));

const VERTEX = `
  attribute float layer, glow, port;
  uniform vec3 palette[${LAYERS.length}], portColours[2];
  uniform float size, hiddenLayer, strength, crowding;
  varying vec4 colour;
  varying float hollow;
  void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    bool marked = layer == ${DESCENDING}.0 || port > 1.0;
    vec3 hue = port > 0.0 ? portColours[int(port) - 1] : palette[int(min(layer, ${CORD}.0))];
    float wanted = size / gl_Position.w / crowding;
    #ifdef LIT
      wanted *= marked ? 3.4 : 1.5;
      colour = vec4(mix(hue, vec3(1.0), 0.15), 0.9 * glow);
      hollow = 0.0;
    #else
      wanted *= marked ? 2.3 : port > 0.0 ? 1.6 : 1.0;
      colour = marked || port > 0.0 ? vec4(0.85 * hue, 0.4) : vec4(mix(layer < ${CENTRAL}.0 ? 0.36 : 0.5, 0.8, 1.0 - crowding) * hue, mix(0.3, 1.0, 1.0 - crowding));
      hollow = float(marked);
    #endif
    colour.a *= strength * min(wanted * wanted / 2.25, 1.0); // a dot under the least size is fainter instead
    gl_PointSize = clamp(wanted, 1.5, 24.0);
    if (layer == hiddenLayer || layer == ${UNPLACED}.0) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
  }`;
const FRAGMENT = `
  varying vec4 colour;
  varying float hollow;
  void main() {
    float radius = length(gl_PointCoord - 0.5);
    float cover = (1.0 - smoothstep(0.35, 0.6, radius)) * mix(1.0, smoothstep(0.2, 0.35, radius), hollow);
    gl_FragColor = vec4(colour.rgb, colour.a * cover);
  }`;

export const uniforms = {
  palette: { value: LAYERS.map(colourNamed) },
  portColours: { value: ["driven", "descending"].map(colourNamed) },
  size: { value: 1 },
  hiddenLayer: { value: -1 },
  strength: { value: 1 },
  crowding: { value: 1 }, // under 1 for a graph of few cells
};

/** One shader in two forms: for what is at rest, and for what is LIT. */
export const restingAndLit = (shader) =>
  [{}, { LIT: "" }].map(
    (defines) => new THREE.ShaderMaterial({ ...shader, defines, transparent: true, depthTest: false }),
  );

export const cellMaterials = restingAndLit({ uniforms, vertexShader: VERTEX, fragmentShader: FRAGMENT });
