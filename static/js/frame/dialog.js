// A modal dialog, opened by its id. Its content is made only while it is open.

import { $ } from "../dom.js";
import { html, nothing } from "../html.js";
import { t } from "../i18n.js";
import { prose } from "../terms.js";

/** The arrows move the focus through the choices. Only Enter, Space or a click takes one. */
function moveFocus(event) {
  const way = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const choices = [...event.currentTarget.querySelectorAll(".choice:enabled")];
  if (!way || !choices.length) return;
  event.preventDefault();
  const focused = choices.indexOf(document.activeElement);
  const from = focused < 0 ? choices.findIndex((choice) => choice.ariaPressed === "true") : focused;
  choices.at((from + way) % choices.length).focus();
}

export function dialog(id, content) {
  const close = () => $(id).close();
  return html`<dialog
    id=${id}
    aria-labelledby="${id}-title"
    @keydown=${moveFocus}
    @click=${(event) => event.target === $(id) && close()}
  >
    <div>
      <div class="heading">
        <h2 id="${id}-title">${t(`${id}.title`)}</h2>
        <button class="plain" aria-label=${t("close")} @click=${close}>✕</button>
      </div>
      <p class="dim">${prose(t(`${id}.says`))}</p>
      ${$(id)?.open ? content(close) : nothing}
    </div>
  </dialog>`;
}
