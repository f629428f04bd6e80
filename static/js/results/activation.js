// Cells activated under Shiu's model: the responders, a raster, and the same on rewired graphs.

import { cellName, count, fixed } from "../format.js";
import { html, nothing, percent, table } from "../html.js";
import { t } from "../i18n.js";
import { playSpread } from "../operate/spread.js";
import { interval } from "./parts.js";
import { rankFigure } from "./rank.js";
import { rasterFigure } from "./raster.js";

const LISTED = 16;

/** The rate with its interval, over a bar. A bracket under the bar spans the rewired graphs. */
function rateCell({ rate_hz: rate, rewired }, fullScale) {
  const span =
    rewired &&
    html`<b style="left: ${percent(rewired.least / fullScale)}; right: ${percent(1 - rewired.most / fullScale)}"></b>`;
  return {
    td: html`<td class="rate">
      <i style="width: ${percent(rate.mean / fullScale)}"></i>${span}<span>${interval(rate, 1)}</span>
    </td>`,
  };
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
      html`<span title=${cell.body}>${cellName(cell)}</span>`,
      rateCell(cell, fullScale),
      fixed(cell.latency_ms, 1),
      compared ? html`<span class="random">${fixed(cell.rewired.mean, 1)}</span>` : "",
    ]),
  );
}

export function activationResult(result, entry) {
  const { protocol, responders, rank, notes } = result;
  const counts = { activated: count(result.activated), responding: count(result.responding), trials: result.trials };
  const note = ({ key, values, text }) =>
    html`<p class=${key === "chosen" || key === "extract" ? "dim" : "caveat"}>${t(`note.${key}`, values, text)}</p>`;
  const file = (name) =>
    html`<a href="/api/activation/${name}${entry.id ? `?id=${entry.id}` : ""}" download=${name}>${name}</a>`;
  return html`<p class="finding">
      ${t("activation.done", { ...protocol, ...counts })} ${result.silenced ? t("activation.silenced", protocol) : ""}
    </p>
    ${notes.filter(({ key }) => key !== "chosen").map(note)}
    <div class="row"><button class="spread-play" @click=${() => playSpread(entry)}>${t("spread.play")}</button></div>
    ${rasterFigure(result)}
    ${
      rank
        ? html`<h4>${t("activation.expected", protocol)}</h4>
            ${rankFigure(rank, "Hz")}`
        : nothing
    }
    ${responders.length ? responderTable(responders.slice(0, LISTED)) : nothing}
    ${notes.filter(({ key }) => key === "chosen").map(note)}
    <div class="row">${result.files.map(file)}</div>`;
}
