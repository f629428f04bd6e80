// The bullets near the fly, with where each is heading. A quarter glows with the threat that the circuit is told of.

import { cssColour, font, surface } from "../../dom.js";
import { HEIGHT, WIDTH, bulletColour } from "./art.js";

const RANGE = 80;
const RINGS = [7.5, 28, RANGE]; // a hit, a graze, the edge
const QUARTERS = { right: 0, behind: 1, left: 2, ahead: 3 };
const HEADING_FRAMES = 5;

export function drawRadar(canvas, { fly, bullets }, senses, t) {
  const { context, width, height } = surface(canvas);
  const scale = Math.min(width, height) / (2 * RANGE + 2);
  const disc = (x, y, radius, from = 0, to = 2 * Math.PI) => {
    context.beginPath();
    if (from) context.moveTo(x, y);
    context.arc(x, y, radius, from, to);
  };
  context.setTransform(scale, 0, 0, scale, width / 2, height / 2);
  disc(0, 0, RANGE + 0.5);
  context.clip();
  Object.assign(context, { fillStyle: "#2a3347" }).fill();
  Object.assign(context, { fillStyle: "#05070c" }).fillRect(-fly[0], -fly[1], WIDTH, HEIGHT);
  for (const { name, value } of senses.filter(({ name }) => name in QUARTERS)) {
    const middle = (QUARTERS[name] * Math.PI) / 2;
    disc(0, 0, RANGE, middle - Math.PI / 4, middle + Math.PI / 4);
    Object.assign(context, { fillStyle: `rgb(255 120 90 / ${0.7 * value})` }).fill();
  }
  for (const radius of RINGS) {
    disc(0, 0, radius);
    Object.assign(context, { strokeStyle: "#46536d", lineWidth: 0.8 }).stroke();
  }
  for (const [x, y, vx, vy, kind] of bullets) {
    const [dx, dy] = [x - fly[0], y - fly[1]];
    if (Math.hypot(dx, dy) > RANGE + 5) continue;
    Object.assign(context, { fillStyle: bulletColour(kind), strokeStyle: bulletColour(kind), lineWidth: 1.4 });
    disc(dx, dy, 3.2);
    context.fill();
    context.moveTo(dx, dy);
    context.lineTo(dx + (vx * HEADING_FRAMES) / 10, dy + (vy * HEADING_FRAMES) / 10);
    context.stroke();
  }
  disc(0, 0, 3);
  Object.assign(context, { fillStyle: "#dfae5c" }).fill();
  Object.assign(context, { fillStyle: cssColour("dim"), font: font(11), textAlign: "center" });
  context.fillText(t("radar"), 0, RANGE - 14);
}
