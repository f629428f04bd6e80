// Activating cells under Shiu's model: the responders, a raster, and the same on rewired graphs.

import { get, post } from "../api.js";
import { $, cellName, h, onChange, table } from "../dom.js";
import { t } from "../i18n.js";
import { rankFigure } from "../rank.js";
import { rasterFigure } from "../raster.js";
import { playSpread } from "../views/spread.js";
import { jobPanel } from "./job.js";

const LISTED = 16;
const form = $("activation-form");
let playsWhenDone = false; // only for a visitor who asked for this result

function settings() {
  if (!form.reportValidity()) return null;
  playsWhenDone = true;
  const entries = [...new FormData(form)].filter(([, value]) => value.trim());
  return Object.fromEntries(
    entries.map(([name, value]) => [name, form.elements[name].type === "number" ? Number(value) : value]),
  );
}

form.onsubmit = (event) => {
  event.preventDefault();
  $("activation-start").click();
};
for (const button of $("ready-made").children)
  button.onclick = () => {
    const { brain, cells, expect } = button.dataset;
    for (const [name, value] of Object.entries({ brain, cells, expect })) form.elements[name].value = value;
    $("activation-start").click();
  };
form.elements.cells.oninput = () => (form.elements.expect.value = "");

const listBrains = onChange(async (current) => {
  const brains = (await get("about"))?.brains;
  if (!brains) return;
  const chosen = brains.includes(form.elements.brain.value) ? form.elements.brain.value : current;
  form.elements.brain.replaceChildren(
    ...brains.map((value) => h("option", { value, selected: value === chosen }, value)),
  );
});

/** The rate with its interval, over a bar. A bracket under the bar spans the rewired graphs. */
function rateCell({ rate_hz: { mean, low, high }, rewired }, fullScale) {
  const percent = (hz) => `${(100 * hz) / fullScale}%`;
  return h(
    "td",
    { className: "rate" },
    h("i", { style: `width: ${percent(mean)}` }),
    rewired && h("b", { style: `left: ${percent(rewired.least)}; width: ${percent(rewired.most - rewired.least)}` }),
    h("span", {}, mean.toFixed(1), low == null ? null : h("small", {}, ` [${low.toFixed(1)}, ${high.toFixed(1)}]`)),
  );
}

function responderTable(responders) {
  const compared = Boolean(responders[0].rewired);
  const fullScale = Math.max(
    ...responders.map(({ rate_hz: rate, rewired }) => Math.max(rate.mean, rewired?.most ?? 0)),
  );
  return table(
    t(compared ? "activation.compared" : "activation.responders"),
    ["", t("activation.rate"), t("activation.latency"), compared ? t("activation.rewiredRate") : ""],
    responders.map((cell) => [
      h("span", { title: cell.body }, cellName(cell)),
      rateCell(cell, fullScale),
      cell.latency_ms.toFixed(1),
      compared ? h("span", { className: "rewired" }, cell.rewired.mean.toFixed(1)) : "",
    ]),
  );
}

function render(result) {
  const { protocol, responders, rank, notes } = result;
  const counts = {
    activated: result.activated.toLocaleString("en"),
    responding: result.responding.toLocaleString("en"),
  };
  const done = t("activation.done", { ...protocol, ...counts, trials: result.trials });
  const silenced = result.silenced ? ` ${t("activation.silenced", protocol)}` : "";
  const note = ({ key, values, text }) =>
    h("p", { className: key === "chosen" || key === "extract" ? "dim" : "caveat" }, t(`note.${key}`, values, text));
  if (playsWhenDone) playSpread(result);
  playsWhenDone = false;
  return [
    h("p", { className: "finding" }, done + silenced),
    ...notes.filter(({ key }) => key !== "chosen").map(note),
    h(
      "div",
      { className: "row" },
      h("button", { id: "spread-play", onclick: () => playSpread(result) }, t("spread.play")),
    ),
    rasterFigure(result),
    rank && h("h4", {}, t("activation.expected", protocol)),
    rank && rankFigure(rank, "Hz"),
    responders.length && responderTable(responders.slice(0, LISTED)),
    ...notes.filter(({ key }) => key === "chosen").map(note),
    h(
      "div",
      { className: "row" },
      result.files.map((file) => h("a", { href: `/api/activation/${file}`, download: file }, file)),
    ),
  ].filter(Boolean);
}

const showJob = jobPanel("activation", settings, render, { needsLine: false });

export function show(state) {
  listBrains(state.brain.name);
  showJob(state);
  for (const button of $("ready-made").children) button.disabled = $("activation-start").disabled;
}
