// The answer to what the visitor just did. A refusal stays until it is dismissed, or the visitor does something else.

import { html } from "./html.js";
import { t } from "./i18n.js";

const SHOWN_MS = 4000;
let shown = null;

/** `say` gives the words, so that they follow the language. */
export const toast = (say, { bad = false } = {}) => (shown = { say, bad, since: performance.now() });
export const dismissToast = () => (shown = null);

addEventListener("pointerdown", ({ target }) => target.closest("#toast, #language") || dismissToast());

export function toastView() {
  if (shown && !shown.bad && performance.now() - shown.since > SHOWN_MS) dismissToast();
  return html`<div id="toast" role="alert" class=${shown?.bad ? "bad" : ""} ?hidden=${!shown}>
    <div>${shown?.say()}</div>
    <button class="plain" aria-label=${t("close")} @click=${dismissToast}>✕</button>
  </div>`;
}
