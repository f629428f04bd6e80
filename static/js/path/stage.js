// One stage of the path from the game to the keys, and the bars that stages share.

import { html, nothing, percent } from "../html.js";
import { prose } from "../terms.js";

const FEW = 4; // bars
const ORDER = ["game", "eyes", "brain", "keys"];

export const stage = (name, { title, says, tools = nothing, body }) =>
  html`<section id="${name}-stage" class="panel stage" aria-labelledby="${name}-title">
    <div class="heading">
      <h2 id="${name}-title"><span class="number">${ORDER.indexOf(name) + 1}</span> ${title}</h2>
      ${tools}
    </div>
    <p id="${name}-says" class="says">${prose(says)}</p>
    <div class="body">${body}</div>
  </section>`;

/** `share` fills the bar, and `mark` is a threshold on it. */
const meter = ({ name, note, share, text, mark, colour }) =>
  html`<div class="meter" style=${colour ? `--colour: var(--${colour})` : nothing}>
    <span>${name}${note ? html` <small>${note}</small>` : nothing}</span>
    <i
      ><b style="width: ${percent(share)}"></b
      >${mark == null ? nothing : html`<u style="left: ${percent(mark)}"></u>`}</i
    >
    <data value=${share}>${text}</data>
  </div>`;

export const meters = (id, rows) =>
  html`<div id=${id} class="meters ${rows.length <= FEW && rows.some(({ note }) => note) ? "stacked" : ""}">
    ${rows.map(meter)}
  </div>`;
