// Both compound eyes, a hexagon for each column that has a photoreceptor.

import { cssColour, font, h, surface } from "../dom.js";
import { language, t } from "../i18n.js";

const SHADES = 24;
const CORNERS = [0, 1, 2, 3, 4, 5].map((k) => [0.53 * Math.cos((k * Math.PI) / 3), 0.53 * Math.sin((k * Math.PI) / 3)]);
const shade = (level) =>
  `rgb(${[
    [46, 255, 0.55],
    [26, 236, 1.25],
    [34, 160, 2.4],
  ].map(([dark, bright, curve]) => dark + (bright - dark) * (level / (SHADES - 1)) ** curve)})`;
const PALETTE = Array.from({ length: SHADES }, (_, level) => shade(level));
const GAP = 1.08; // from one eye to the other, in eyes
export const canvas = h("canvas", { id: "eyes", role: "img" });
let drawn, laidOut;

function layOut(columns) {
  const [xs, ys] = [0, 1].map((axis) => columns.map((column) => column[axis]));
  const [left, top] = [Math.min(...xs) - 1, Math.max(...ys) + 1];
  const hexagons = columns.map(([x, y]) => {
    const path = new Path2D();
    for (const [dx, dy] of CORNERS) path.lineTo(x - left + dx, top - y + dy);
    return path;
  });
  return { columns, hexagons, span: [Math.max(...xs) + 1 - left, top - Math.min(...ys) + 1] };
}

function drawEye(context, side, light) {
  const { columns, hexagons, span } = laidOut;
  const byShade = PALETTE.map(() => new Path2D());
  hexagons.forEach((path, k) => {
    if (Boolean(columns[k][2]) === (side === "L")) byShade[Math.round((light[k] / 255) * (SHADES - 1))].addPath(path);
  });
  byShade.forEach((path, level) => Object.assign(context, { fillStyle: PALETTE[level] }).fill(path));
  const size = (11 * devicePixelRatio) / context.getTransform().a;
  Object.assign(context, { fillStyle: cssColour("dim"), font: font(size) }).fillText(t(`side.${side}`), 0, span[1]);
}

/** Side by side, or one above the other if that makes them larger. */
export function show(graph, { light }) {
  const picture = [graph?.brain.fingerprint, light, canvas.clientWidth, canvas.clientHeight, language].join();
  if (picture === drawn || !canvas.clientWidth) return;
  drawn = picture;
  const { context, width, height } = surface(canvas);
  if (!light?.length || graph?.eye_columns.length !== light.length) return;
  if (laidOut?.columns !== graph.eye_columns) laidOut = layOut(graph.eye_columns);
  const [wide, tall] = laidOut.span;
  const ways = [
    [GAP * wide, 0],
    [0, GAP * tall],
  ].map(([right, down]) => ({ right, down, scale: Math.min(width / (wide + right), height / (tall + down + 1)) }));
  const { right, down, scale } = ways[0].scale >= ways[1].scale ? ways[0] : ways[1];
  context.setTransform(scale, 0, 0, scale, (width - (wide + right) * scale) / 2, (height - (tall + down) * scale) / 2);
  drawEye(context, "L", light);
  context.translate(right, down);
  drawEye(context, "R", light);
}
