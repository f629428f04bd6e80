// A button that deletes, once the visitor has said so twice.

import { html } from "../html.js";
import { t } from "../i18n.js";

let askedFor = null;

export function deleteButton(key, act) {
  if (askedFor !== key)
    return html`<button class="plain delete" @click=${() => (askedFor = key)}>${t("delete")}</button>`;
  const confirm = (event) => {
    if (event.detail > 1) return; // the second click of a double click has not read the question
    askedFor = null;
    act();
  };
  return html`<button class="warn confirm" @click=${confirm}>${t("delete.confirm")}</button>
    <button class="plain" @click=${(event) => event.detail > 1 || (askedFor = null)}>${t("delete.keep")}</button>`;
}
