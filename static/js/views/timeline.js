// Each layer's rate over the latest frames, shaded where the fly was blind.

import { cssColour, font, h, surface } from "../dom.js";
import { fixed } from "../format.js";
import { language, t } from "../i18n.js";

const [LEAST_FRAMES, MOST_FRAMES] = [60, 900];
const SMOOTHING = 0.25; // the newest frame's share in a line, which starts afresh with each switch of vision

export const canvas = h("canvas", { id: "timeline", role: "img" });
let drawn;

/** Each as its first frame, and the frame after its last. */
function blindSpells(states) {
  const changes = [...states.keys(), states.length].filter(
    (k) => (states[k]?.vision ?? true) !== (states[k - 1]?.vision ?? true),
  );
  return changes.filter((_, k) => k % 2 === 0).map((first, k) => [first, changes[2 * k + 1]]);
}

function smoothed(states, layer) {
  let level;
  return states.map(({ rates, vision }, k) => {
    level = level && vision === states[k - 1]?.vision ? level + SMOOTHING * (rates[layer] - level) : rates[layer];
    return level;
  });
}

export function show(frames, layers) {
  const states = frames.slice(-MOST_FRAMES).map(({ state }) => state);
  const picture = [states.length, states.at(-1)?.moment, canvas.clientWidth, canvas.clientHeight, language].join();
  if (picture === drawn) return;
  drawn = picture;
  const { context } = surface(canvas);
  context.scale(devicePixelRatio, devicePixelRatio);
  const [left, right, top, bottom] = [26, canvas.clientWidth - 2, 7, canvas.clientHeight - 17];
  const series = layers.map((layer) => smoothed(states, layer));
  const most = Math.max(Math.ceil(10 * Math.max(0, ...series.flat())) / 10, 0.1);
  const x = (k) => left + ((right - left) * k) / Math.max(states.length, LEAST_FRAMES);
  const y = (rate) => bottom - ((bottom - top) * rate) / most;
  const label = (text, at, textAlign, colour = "dim") =>
    Object.assign(context, { textAlign, fillStyle: cssColour(colour) }).fillText(text, ...at);
  Object.assign(context, { font: font(11), textBaseline: "middle", lineJoin: "round", lineWidth: 1.5 });

  const spells = blindSpells(states);
  canvas.dataset.spells = spells.length;
  for (const [first, end] of spells) {
    Object.assign(context, { fillStyle: "#f5b94226" }).fillRect(x(first), top, x(end) - x(first), bottom - top);
    if (x(end) - x(first) > 40) label(t("blind"), [x(first) + 4, top + 8], "left", "warn");
  }
  for (const rate of [0, most / 2, most])
    Object.assign(context, { fillStyle: cssColour("edge") }).fillRect(left, y(rate), right - left, 1);
  for (const rate of [0, most]) label(fixed(rate, 1), [left - 5, y(rate)], "right");
  if (states.length) label(t("evidence.now"), [Math.max(x(states.length), left + 24), bottom + 10], "right");
  if (states.length > LEAST_FRAMES) label(t("evidence.earlier"), [left, bottom + 10], "left");
  series.forEach((rates, k) => {
    context.beginPath();
    rates.forEach((rate, frame) => context.lineTo(x(frame + 0.5), y(rate)));
    Object.assign(context, { strokeStyle: cssColour(layers[k]) }).stroke();
  });
}
