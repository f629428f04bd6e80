// The state and the catalogue in words.

import { LAYERS } from "./constants.js";
import { cellName, count } from "./format.js";
import { t } from "./i18n.js";

export function describeProgress({ stage, progress, seconds_left: left }) {
  const amount = progress ? ` ${Math.round(100 * progress)}%` : "";
  return t(`stage.${stage}`, {}, stage) + amount + (left ? t("stage.left", { left }) : "");
}

/** Whether a brain is measured, and whether it is an extract. */
export function describeSource({ source, extract_of: parent }) {
  const origin = t(`source.${source}`);
  return parent ? t(source === "published" ? "source.bundled" : "source.cut", { origin, parent }) : origin;
}

/** Of the wiring that plays. */
export const describeWiring = ({ brain, rewiring }) =>
  rewiring ? t("source.rewired") : brain.source ? describeSource(brain) : t("stage.starting");

export const describeCaveats = (task, caveats) =>
  caveats.map(({ key, values, text }) => task.t(`caveat.${key}`, values, text)).join(" ");

/** Who does what on this line: the brain, a readout, or ordinary code. */
export function describeLine(task, line, options) {
  const values = Object.entries(options).map(([name, value]) => [name, task.t(`reading.${value}`, {}, `${value}`)]);
  return task.t(`about.${line.name}`, Object.fromEntries(values), line.about);
}

/** Those of the two switches that are not as usual. */
export const describeSwitches = ({ vision, silenced }) =>
  [!vision && t("vision.off"), silenced && t("operate.allSilenced")].filter(Boolean);

export function describeOperation({ action, name, side, neuron, cells }) {
  const whole = t(action === "cover" ? "operate.eye" : "operate.everything");
  const group = LAYERS.includes(name) ? t(`layer.${name}`) : (name ?? whole);
  const target = neuron ? cellName(neuron) : group + (side ? ` (${t(`side.${side}`)})` : "");
  return t("operate.entry", { action: t(`action.${action}`), target, cells: count(cells) });
}
