// Layer rates, DN pools, the seeing-against-blind evidence and the training curve.

import { lineChart } from "../chart.js";
import { $, LAYERS, h, onChange, setText, signed } from "../dom.js";
import { t } from "../i18n.js";
import { family } from "./game.js";

const POOLS = { left: "DNa02, DNg13", right: "DNa02, DNg13", rotate: "DNp01, DNp10", hard_drop: "DNg100" };
const POOL_SCALE = 0.5;
const percent = (share) => `${100 * Math.min(Math.max(share, 0), 1)}%`;

function showMeter(row, share, text) {
  row.querySelector("b").style.width = percent(share);
  setText(row.querySelector("output"), text);
}

const layOutPools = onChange(() => {
  const row = ([key, cells]) =>
    h("div", {}, h("span", {}, t(`key.${key}`), h("small", {}, cells)), h("i", {}, h("b"), h("u")), h("output"));
  $("pools").replaceChildren(...Object.entries(POOLS).map(row));
});

function showPools({ pools, line }) {
  layOutPools();
  setText($("pools-says"), t(line === "pure" ? "pools.says.pure" : "pools.says"));
  Object.keys(POOLS).forEach((key, k) => {
    const [row, pool] = [$("pools").children[k], pools[key] ?? { value: 0 }];
    showMeter(row, pool.value / POOL_SCALE, signed(pool.value, 2).replace(/^\+|^−(?=0\.00)/, ""));
    row.style.setProperty("--colour", pool.threshold != null && pool.value > pool.threshold ? "var(--warn)" : "");
    Object.assign(row.querySelector("u"), { hidden: pool.threshold == null }).style.left = percent(
      pool.threshold / POOL_SCALE,
    );
  });
}

const showEvidence = onChange(({ seeing, blind }) => {
  const rate = (tally, k) =>
    tally.samples
      ? [tally.mean[k].toFixed(4), h("small", {}, tally.margin ? ` ±${tally.margin[k].toFixed(4).slice(1)}` : "")]
      : ["–"];
  [...$("evidence").tBodies[0].rows].forEach(({ cells }, k) => {
    cells[1].replaceChildren(...rate(seeing, k));
    cells[2].replaceChildren(...rate(blind, k));
    const difference = seeing.mean[k] - blind.mean[k];
    const both = seeing.margin && blind.margin;
    const change = (100 * difference) / blind.mean[k];
    const shown = blind.mean[k] > 0.001 ? `${signed(change, Math.abs(change) < 10 ? 1 : 0)}%` : signed(difference, 3);
    setText(cells[3], both ? shown : "");
    cells[3].className = both && Math.abs(difference) > Math.hypot(seeing.margin[k], blind.margin[k]) ? "clear" : "";
  });
  [seeing, blind].forEach(({ lines, pieces }, k) =>
    setText($("evidence").tFoot.rows[0].cells[k + 1], pieces ? `${lines} / ${pieces}` : "–"),
  );
});

const drawCurve = lineChart($("curve"), "accent", { points: true });
const showCurve = onChange((curve) =>
  drawCurve(
    curve.map((point) => point.moves),
    curve.map((point) => point.r2),
  ),
);

export function showReadings(state) {
  const top = Math.max(0.25, ...Object.values(state.rates));
  LAYERS.forEach((layer, k) =>
    showMeter($("rates").children[k], state.rates[layer] / top, state.rates[layer].toFixed(3)),
  );
  showPools(state);
  showEvidence(state.evidence);
  $("curve-panel").hidden = !state.training || !["glance", "human"].includes(state.line);
  showCurve(state.training?.curve ?? []);
  const sampled = state.speed === "max" && !state.paused && state.line !== "human";
  const glancing = sampled ? "eyes.says.sampled" : "eyes.says";
  setText($("eyes-says"), t({ ticks: "eyes.says.ticks", classic: "resting" }[family(state.line)] ?? glancing));
}
