// The cell that is being inspected, as the wiring in play has it. The server is asked for its voltage.

import { lineOf } from "../catalogue.js";
import { connection, wiringOf } from "../connection.js";
import { fetchQuietly } from "../fetched.js";
import { cellName } from "../format.js";
import { html, nothing } from "../html.js";
import { t } from "../i18n.js";
import { inspect, inspected } from "../place.js";
import { resource } from "../resource.js";

const described = resource(async ([body]) => {
  const cell = (await fetchQuietly("search", { q: body }))?.cells.find((match) => match.body === body);
  return cell ? fetchQuietly("neuron", { index: cell.index }) : null;
});
let watched = null;

/** Null if this brain has no such cell, and undefined until that is known. */
const lookUp = (live) =>
  inspected && wiringOf(live) && lineOf(live).needs ? described([inspected, wiringOf(live)]) : undefined;
export const isMissing = (live) => lookUp(live) === null;

export function neuronOf(live) {
  const neuron = lookUp(live) ?? null;
  const index = neuron?.index ?? null;
  if (index !== watched) connection.send({ watch: (watched = index) });
  return neuron;
}

connection.addEventListener("open", () => (watched = null));

export const cellButton = (cell, note) =>
  html`<button
    class="cell"
    style="--colour: var(--${cell.layer})"
    title=${t(`layer.${cell.layer}`)}
    @click=${() => inspect(cell.body)}
  >
    <span>${cellName(cell)}</span>${note ? html` <small>${note}</small>` : nothing}
  </button>`;
