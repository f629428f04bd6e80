// Is it using its eyes? Rates over time with blind spells shaded, and seeing against blind with intervals.

import { flyOf, measureTitle, taskOf } from "../catalogue.js";
import { LAYERS } from "../constants.js";
import { count, fixed, signed } from "../format.js";
import { html, nothing, percent, table } from "../html.js";
import { t } from "../i18n.js";
import { framesSoFar } from "../replay.js";
import { prose, say } from "../terms.js";
import * as timeline from "../views/timeline.js";

const CHARTED = ["photoreceptors", "medulla", "projection", "central", "descending"];
const TOO_SMALL = 0.001; // a rate of which no percentage is given
let asTable = false;

/** A row for each layer that the brain has. A change is clear if it is larger than the two margins together. */
function compare({ evidence: { seeing, blind }, brain }) {
  const of = (tally, k) => (tally.samples ? { mean: tally.mean[k], margin: tally.margin?.[k] } : null);
  const rows = LAYERS.map((layer, k) => {
    const [lit, dark] = [of(seeing, k), of(blind, k)];
    const change = lit?.margin != null && dark?.margin != null ? dark.mean - lit.mean : null;
    return { layer, seeing: lit, blind: dark, change, clear: Math.abs(change) > Math.hypot(lit?.margin, dark?.margin) };
  });
  return rows.filter(({ layer }) => brain.layers[layer]);
}

/** From seeing to blind. */
function changeText({ change, seeing }) {
  if (change == null) return "";
  const share = (100 * change) / seeing.mean;
  return seeing.mean > TOO_SMALL ? `${signed(share, Math.abs(share) < 10 ? 1 : 0)}%` : signed(change, 3);
}

function pairedMarks(rows) {
  const highs = rows
    .flatMap(({ seeing, blind }) => [seeing, blind])
    .map((rate) => (rate ? rate.mean + (rate.margin ?? 0) : 0));
  const top = Math.max(Math.ceil(10 * Math.max(...highs)) / 10, 0.1);
  const span = (from, to) =>
    `left: ${percent(Math.min(from, to) / top)}; right: ${percent(1 - Math.max(from, to) / top)}`;
  const mark = (rate, kind) =>
    rate &&
    html`<u class=${kind} style=${span(rate.mean - (rate.margin ?? 0), rate.mean + (rate.margin ?? 0))}></u>
      <b class=${kind} style="left: ${percent(rate.mean / top)}"></b>`;
  const row = (each) =>
    html`<div data-layer=${each.layer}>
      <span>${t(`layer.${each.layer}`)}</span>
      <i>
        ${each.seeing && each.blind ? html`<s style=${span(each.seeing.mean, each.blind.mean)}></s>` : nothing}
        ${mark(each.seeing, "seeing")} ${mark(each.blind, "blind")}
      </i>
      <span class="change ${each.clear ? "clear" : ""}">${changeText(each)}</span>
    </div>`;
  return html`<div id="pairs">
    ${rows.map(row)}
    <div class="axis">
      <span><span class="seeing">● ${t("seeing")}</span> <span class="blind">◆ ${t("blind")}</span></span>
      <i><span>0</span><span>${fixed(top, 1)}</span></i
      ><span></span>
    </div>
  </div>`;
}

function rateTable(rows) {
  const rate = (found) =>
    found
      ? html`${fixed(found.mean, 4)}<small>${found.margin == null ? "" : `±${fixed(found.margin, 4)}`}</small>`
      : "–";
  const change = (each) => html`<span class=${each.clear ? "clear" : ""}>${changeText(each)}</span>`;
  return table(
    "",
    ["", t("seeing"), t("blind"), t("evidence.change")],
    rows.map((each) => [t(`layer.${each.layer}`), rate(each.seeing), rate(each.blind), change(each)]),
  );
}

function play(state, kind) {
  const [task, tally] = [taskOf(state), state.evidence[kind]];
  const [score, length] = [task.evidence, task.length].map(
    (name) => `${measureTitle(task, name)} ${count(tally[name])}`,
  );
  return tally[task.length]
    ? html`<span class=${kind}>${t("evidence.play", { who: t(kind), score, length })}</span> `
    : nothing;
}

function finding(state, rows) {
  if (!rows.some(({ change }) => change != null)) return state.vision ? "evidence.try" : "evidence.gathering";
  const changeIn = (name) => rows.filter(({ layer, clear }) => layer === name && clear).map(({ change }) => change)[0];
  const isReleased = state.uses_eyes && changeIn("photoreceptors") < 0 && changeIn("lamina") > 0;
  return isReleased ? "evidence.released" : rows.some(({ clear }) => clear) ? "evidence.differs" : "evidence.same";
}

const charted = ({ brain }) => CHARTED.filter((layer) => brain.layers[layer]);

export function evidence({ state }) {
  if (!flyOf(state).needs) return nothing;
  const rows = compare(state);
  const key = (layer) => html`<span style="color: var(--${layer})">${t(`short.${layer}`)}</span> `;
  timeline.canvas.ariaLabel = t("evidence.overTime");
  return html`<section id="evidence" class="panel" aria-labelledby="evidence-title">
    <div id="finding">
      <h2 id="evidence-title">${t("evidence.title")}</h2>
      <p class="says">${say(finding(state, rows))}</p>
      <p id="play">${play(state, "seeing")}${play(state, "blind")}</p>
    </div>
    <figure>
      <figcaption>
        ${prose(t(state.signal === "levels" ? "levels.title" : "rates.title"))}: ${charted(state).map(key)}
      </figcaption>
      <div class="fill">${timeline.canvas}</div>
    </figure>
    <figure>
      <figcaption>
        <span>${say("evidence.means")}</span>
        <button id="as-table" class="plain" @click=${() => (asTable = !asTable)}>
          ${t(asTable ? "evidence.marks" : "evidence.table")}
        </button>
      </figcaption>
      ${asTable ? rateTable(rows) : pairedMarks(rows)}
    </figure>
  </section>`;
}

export const showEvidence = ({ state }) => timeline.canvas.isConnected && timeline.show(framesSoFar(), charted(state));
