// Both compound eyes, a hexagon for each column that has a photoreceptor.

import { $, cssColour, surface } from "../dom.js";
import { t } from "../i18n.js";

const SHADES = 24;
const CORNERS = [0, 1, 2, 3, 4, 5].map((k) => [0.53 * Math.cos((k * Math.PI) / 3), 0.53 * Math.sin((k * Math.PI) / 3)]);
const shade = (level) =>
  `rgb(${[
    [46, 255, 0.55],
    [26, 236, 1.25],
    [34, 160, 2.4],
  ].map(([dark, bright, curve]) => dark + (bright - dark) * (level / (SHADES - 1)) ** curve)})`;
const PALETTE = Array.from({ length: SHADES }, (_, level) => shade(level));
let hexagons = [];
let span, drawn;

export function setGraph({ eye_columns: columns }) {
  const [xs, ys] = [0, 1].map((axis) => columns.map((column) => column[axis]));
  const [left, top] = [Math.min(...xs) - 1, Math.max(...ys) + 1];
  span = [Math.max(...xs) + 1 - left, top - Math.min(...ys) + 1];
  hexagons = columns.map(([x, y, isLeft]) => {
    const path = new Path2D();
    for (const [dx, dy] of CORNERS) path.lineTo(x - left + dx + (isLeft ? 0 : 1.08 * span[0]), top - y + dy);
    return path;
  });
  drawn = null;
}

export function show({ light }) {
  const canvas = $("eyes");
  const picture = [light, canvas.clientWidth, canvas.clientHeight, document.documentElement.lang].join();
  if (!hexagons.length || picture === drawn) return;
  drawn = picture;
  const { context, width, height } = surface(canvas);
  const scale = Math.min(width / (2.08 * span[0]), height / span[1]);
  context.setTransform(scale, 0, 0, scale, (width - 2.08 * span[0] * scale) / 2, (height - span[1] * scale) / 2);
  const byShade = PALETTE.map(() => new Path2D());
  hexagons.forEach((path, k) => byShade[Math.round(((light?.[k] ?? 0) / 255) * (SHADES - 1))].addPath(path));
  byShade.forEach((path, level) => Object.assign(context, { fillStyle: PALETTE[level] }).fill(path));
  Object.assign(context, { fillStyle: cssColour("dim"), font: "2.2px system-ui" }).fillText(
    t("side.L"),
    0,
    span[1] - 0.5,
  );
  Object.assign(context, { textAlign: "right" }).fillText(t("side.R"), 2.08 * span[0], span[1] - 0.5);
}
