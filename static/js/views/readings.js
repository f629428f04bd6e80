// Layer rates, senses, what drives the keys, the seeing-against-blind evidence and the training curve.

import { flyOf, measureTitle, taskOf } from "../catalogue.js";
import { lineChart } from "../chart.js";
import { $, LAYERS, h, onChange, setText, signed } from "../dom.js";
import { t } from "../i18n.js";

const percent = (share) => `${100 * Math.min(Math.max(share, 0), 1)}%`;
const meter = (name, note) =>
  h(
    "div",
    {},
    h("span", {}, name, note && h("small", {}, note)),
    h("i", {}, h("b"), h("u", { hidden: true })),
    h("output"),
  );

function showMeter(row, share, text) {
  row.querySelector("b").style.width = percent(share);
  setText(row.querySelector("output"), text);
}

const layOutPools = onChange((name, pools) => {
  const task = taskOf({ task: name });
  const title = (key) => task.t(`key.${key}`, {}, task.buttons.find((button) => button.name === key)?.title ?? key);
  $("pools").replaceChildren(...pools.map(([key, cells]) => meter(title(key), cells)));
});

function showPools(state) {
  const pools = Object.entries(state.pools);
  layOutPools(
    state.task,
    pools.map(([key, { cells }]) => [key, cells]),
  );
  const pressing = pools.some(([, pool]) => pool.threshold != null);
  setText($("pools-says"), taskOf(state).t(!pools.length ? "pools.none" : pressing ? "pools.pressing" : "pools.says"));
  pools.forEach(([, { value, threshold, full_scale: scale }], k) => {
    const row = $("pools").children[k];
    showMeter(row, value / scale, signed(value, 2).replace(/^\+|^−(?=0\.00)/, ""));
    row.style.setProperty("--colour", threshold != null && value > threshold ? "var(--warn)" : "");
    Object.assign(row.querySelector("u"), { hidden: threshold == null }).style.left = percent(threshold / scale);
  });
}

const layOutSenses = onChange((task, senses) =>
  $("senses").replaceChildren(
    ...senses.map(([name, cells]) => meter(taskOf({ task }).t(`sense.${name}`, {}, name), cells)),
  ),
);

function showSenses(state) {
  const { senses, signal, uses_eyes: lit } = state;
  layOutSenses(
    state.task,
    senses.map(({ name, cells }) => [name, cells]),
  );
  senses.forEach(({ value }, k) => showMeter($("senses").children[k], value, value.toFixed(2)));
  $("senses").hidden = !senses.length;
  $("eyes").parentElement.hidden = !lit;
  setText($("eyes-title"), t(senses.length && !lit ? "senses.title" : "eyes.title"));
  const sampled = state.glance_tick != null && state.speed === "max" && !state.paused && !state.rival;
  const seeing = sampled ? "eyes.sampled" : state.glance_tick != null ? "eyes.glance" : "eyes.says";
  setText($("eyes-says"), taskOf(state).t(lit ? seeing : signal ? "senses.says" : "resting"));
}

const showEvidence = onChange((name, { seeing, blind }) => {
  const rate = (tally, k) =>
    tally.samples
      ? [tally.mean[k].toFixed(4), h("small", {}, tally.margin ? ` ±${tally.margin[k].toFixed(4).slice(1)}` : "")]
      : ["–"];
  [...$("evidence").tBodies[0].rows].forEach(({ cells }, k) => {
    cells[1].replaceChildren(...rate(seeing, k));
    cells[2].replaceChildren(...rate(blind, k));
    const difference = blind.mean[k] - seeing.mean[k];
    const both = seeing.margin && blind.margin;
    const change = (100 * difference) / seeing.mean[k];
    const shown = seeing.mean[k] > 0.001 ? `${signed(change, Math.abs(change) < 10 ? 1 : 0)}%` : signed(difference, 3);
    setText(cells[3], both ? shown : "");
    cells[3].className = both && Math.abs(difference) > Math.hypot(seeing.margin[k], blind.margin[k]) ? "clear" : "";
  });
  const task = taskOf({ task: name });
  const { cells } = $("evidence").tFoot.rows[0];
  setText(cells[0], `${measureTitle(task, task.evidence)} / ${measureTitle(task, task.length)}`);
  [seeing, blind].forEach((tally, k) =>
    setText(cells[k + 1], tally[task.length] ? `${tally[task.evidence]} / ${tally[task.length]}` : "–"),
  );
});

const drawCurve = lineChart($("curve"), "accent", { points: true });
const showCurve = onChange((points, { x, y }) =>
  drawCurve(
    points.map((point) => point[x]),
    points.map((point) => point[y]),
  ),
);

function showRates({ rates, brain, signal }) {
  const top = signal === "levels" ? 1 : Math.max(0.25, ...Object.values(rates));
  LAYERS.forEach((layer, k) => {
    showMeter($("rates").children[k], rates[layer] / top, rates[layer].toFixed(3));
    $("rates").children[k].hidden = $("evidence").tBodies[0].rows[k].hidden = brain.layers[layer] === 0;
  });
  setText($("rates-title"), t(signal === "levels" ? "levels.title" : "rates.title"));
  setText($("rates-says"), t(signal === "levels" ? "levels.says" : "rates.says"));
}

export function showReadings(state) {
  showRates(state);
  showSenses(state);
  showPools(state);
  showEvidence(state.task, state.evidence);
  const { name, curve } = flyOf(state);
  $("curve-panel").hidden = !curve;
  if (!curve) return;
  setText($("curve-says"), taskOf(state).t(`curve.${name}`, {}, curve.says));
  showCurve(state.training?.curve ?? [], curve);
}
