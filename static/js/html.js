// Templates. A panel is a function from the state to one of these, so it has no copy of that state to fall behind.

import { guard } from "../vendor/lit-html/directives/guard.js";
import { html, noChange } from "../vendor/lit-html/lit-html.js";

export { keyed } from "../vendor/lit-html/directives/keyed.js";
export { live as liveValue } from "../vendor/lit-html/directives/live.js";
export { repeat } from "../vendor/lit-html/directives/repeat.js";
export { html, noChange, nothing, render, svg } from "../vendor/lit-html/lit-html.js";

/** Makes a large template again only when one of `inputs` is another object, or the language has changed. */
export const remade = (inputs, make) => guard([document.documentElement.lang, ...inputs], make);

/** While it is closed it is left as it is, so what was typed into it stays. */
export const pane = (id, open, make) =>
  html`<div id=${id} class="pane" ?hidden=${!open}>${open ? make() : noChange}</div>`;

/** A button that is on or off. The second click of a double click does not switch it back. */
export const toggle = ({ id, on, act, title }) =>
  html`<button id=${id} type="button" aria-pressed=${Boolean(on)} @click=${(event) => event.detail > 1 || act()}>
    ${title}
  </button>`;

/** A switch that shows what the server has, whatever was clicked. */
export const lever = ({ id, on, act, title, normal = false }) =>
  html`<button id=${id} class="switch ${on === normal ? "" : "unusual"}" role="switch" aria-checked=${on} @click=${act}>
    <i></i>${title}
  </button>`;

/** A few choices side by side. Unlike a menu's, its arrow keys choose nothing. */
export const segments = (label, choices, chosen, choose) =>
  html`<div class="segments" role="group" aria-label=${label}>
    ${choices.map(
      ([value, title]) =>
        html`<button type="button" value=${value} aria-pressed=${value === chosen} @click=${() => choose(value)}>
          ${title}
        </button>`,
    )}
  </div>`;

export const percent = (share) => `${100 * Math.min(Math.max(share, 0), 1)}%`;

/** Each row starts with its name. A cell is its content, or `{ td }` with the whole element. */
export const table = (caption, head, rows) =>
  html`<div class="wide" tabindex="0" role="group" aria-label=${typeof caption === "string" ? caption : ""}>
    <table>
      <caption>
        ${caption}
      </caption>
      <thead>
        <tr>
          ${head.map((name) => (name ? html`<th scope="col">${name}</th>` : html`<td></td>`))}
        </tr>
      </thead>
      <tbody>
        ${rows.map(
          ([name, ...cells]) =>
            html`<tr>
              <th scope="row">${name}</th>
              ${cells.map((cell) => cell?.td ?? html`<td>${cell}</td>`)}
            </tr>`,
        )}
      </tbody>
    </table>
  </div>`;
