// Spikes of a few cells over time, a row for each cell.

import { cellName } from "../format.js";
import { html, svg } from "../html.js";
import { t } from "../i18n.js";

const [WIDTH, LABELS, ROW] = [400, 90, 11];

export function rasterFigure({ raster, raster_ms: length }) {
  const height = ROW * raster.length;
  const x = (ms) => (LABELS + ((WIDTH - LABELS) * ms) / length).toFixed(1);
  const row = (cell, k) => svg`<g class=${cell.activated ? "activated" : ""} transform="translate(0 ${ROW * k})">
    <text x=${LABELS - 5} y=${ROW - 2} text-anchor="end">${cellName(cell).slice(-14)}</text>
    <path d=${cell.spikes_ms.map((ms) => `M${x(ms)} 1.5v${ROW - 3}`).join("")} />
  </g>`;
  return html`<figure class="raster">
    <figcaption>${t("activation.raster")}</figcaption>
    <svg viewBox="0 0 ${WIDTH} ${height + 14}" role="img" aria-label=${t("activation.raster")}>
      ${raster.map(row)}
      <text x=${LABELS} y=${height + 11}>0</text>
      <text x=${WIDTH} y=${height + 11} text-anchor="end">${length} ms</text>
    </svg>
  </figure>`;
}
