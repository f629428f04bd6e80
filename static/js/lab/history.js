// Every experiment that has finished here, with its date.

import { deleteEntry, entryReader, historyOf } from "../experiments.js";
import { dateText } from "../format.js";
import { html, nothing, remade, repeat } from "../html.js";
import { t } from "../i18n.js";
import { goTo, where } from "../place.js";
import { resultView, subjectOf } from "../results/index.js";
import { deleteButton } from "./deleting.js";

const read = entryReader();
let openedId = null;

const opened = (live) => historyOf(live).find(({ id }) => id === openedId);

export const openedEntry = {
  applies: (live) => Boolean(opened(live)),
  panel: ({ live }) =>
    html`${resultView(read(opened(live)))}
      <div class="row">${deleteButton(openedId, () => deleteEntry(opened(live)))}</div>`,
};

export function history(live) {
  const entries = historyOf(live);
  const current = where().tab === "entry" ? openedId : null;
  const open = (id) => {
    openedId = id;
    goTo("lab", "entry");
  };
  const item = (entry) =>
    html`<button class="choice" aria-pressed=${entry.id === current} @click=${() => open(entry.id)}>
      <span><b>${t(`result.${entry.kind}`)}</b> ${entry.kind === "controls" ? "" : entry.about.slice(0, 60)}</span>
      <small>${subjectOf(entry)}</small>
      <small><time datetime=${entry.finished}>${dateText(entry.finished)}</time></small>
    </button>`;
  return html`<section id="history" class="panel" aria-labelledby="history-title">
    <div class="heading">
      <h2 id="history-title">${t("history.title")}</h2>
      ${entries.length ? html`<a id="report" href="/api/report" download>${t("report")}</a>` : nothing}
    </div>
    <div class="choices">${remade([entries, current], () => repeat(entries, ({ id }) => id, item))}</div>
    ${entries.length ? nothing : html`<p class="dim">${t("history.empty")}</p>`}
  </section>`;
}
