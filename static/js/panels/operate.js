// Interventions: making, listing, undoing and measuring them.

import { post, remove } from "../api.js";
import { lineOf } from "../catalogue.js";
import { $, LAYERS, cellName, h, onChange } from "../dom.js";
import { t } from "../i18n.js";
import { episodeResults, jobPanel } from "./job.js";

// By the kind of brain: each question, and what to silence for it.
const GUIDED = {
  whole: {
    lamina: ["lamina"],
    motion: ["T4a", "T4b", "T4c", "T4d", "T5a", "T5b", "T5c", "T5d"],
    projection: ["projection"],
    cord: ["cord"],
  },
  circuit: { bridges: ["bridge"], looming: ["LC4"] },
};
let state;

$("operation").onsubmit = (event) => {
  event.preventDefault();
  post("interventions", Object.fromEntries([...new FormData($("operation"))].filter(([, value]) => value.trim())));
};
for (const side of "LR") $(`cover-${side}`).onclick = () => post("interventions", { action: "cover", side });
$("undo-all").onclick = () => remove("interventions");

async function runGuided(names) {
  await remove("interventions");
  for (const name of names) if (!(await post("interventions", { action: "silence", name }))) return;
  if (!lineOf(state).rival) await post("measure");
}

const showGuided = onChange((kind) => {
  const button = ([question, names]) => {
    const element = h("button", { onclick: () => runGuided(names) }, t(`guided.${question}`));
    element.dataset.guided = question;
    return element;
  };
  $("guided").replaceChildren(...(kind ? Object.entries(GUIDED[kind]).map(button) : [t("resting")]));
});

function describe({ action, name, side, neuron, cells }) {
  const group = LAYERS.includes(name)
    ? t(`layer.${name}`)
    : (name ?? t(action === "cover" ? "operate.eye" : "operate.everything"));
  const target = neuron ? cellName(neuron) : group + (side ? ` (${t(`side.${side}`)})` : "");
  return t("operate.entry", { action: t(`action.${action}`), target, cells: cells.toLocaleString("en") });
}

const list = onChange((active) => {
  const entry = (item) =>
    h(
      "li",
      {},
      describe(item),
      h("button", { onclick: () => remove(`interventions?id=${item.id}`) }, t("operate.undo")),
    );
  $("interventions").replaceChildren(
    ...(active.length ? active.map(entry) : [h("li", { className: "dim" }, t("operate.none"))]),
  );
  $("undo-all").hidden = !active.length;
});

function measurement(result) {
  const switches = [!result.vision && t("vision.off"), result.silenced && t("operate.allSilenced")].filter(Boolean);
  const done = [...result.interventions.map(describe), ...switches].join("; ");
  const findings = result.findings.map(({ key, text }) => t(`lesion.${key}`, {}, text));
  return [
    h("p", {}, t(result.vision ? "operate.measuredSeeing" : "operate.measured", { done })),
    h("p", { className: "finding" }, findings.join(" ")),
    ...episodeResults(result, false),
  ];
}

const showMeasure = jobPanel("measure", () => undefined, measurement);

export function show(live) {
  state = live;
  showGuided(lineOf(state).needs);
  list(state.interventions);
  showMeasure(state);
  $("measure-start").disabled ||= !state.interventions.length && state.vision && !state.silenced;
}
