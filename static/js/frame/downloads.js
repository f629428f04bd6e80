// The measured brains that can be downloaded. Each shows its size, licence and citation before its one click.

import { post } from "../api.js";
import { fixed } from "../format.js";
import { html } from "../html.js";
import { t } from "../i18n.js";

const sizeOf = ({ bytes }) => (bytes < 1e9 ? `${fixed(bytes / 1e6, 0)} MB` : `${fixed(bytes / 1e9, 1)} GB`);

export const isFetching = (live) => live.jobs.fetch?.status === "running";

export const termsOf = (offer) =>
  html`<small class="terms">
    ${t(offer.non_commercial ? "fetch.nonCommercial" : "fetch.licence", offer)} ${t("fetch.cite", offer)}
  </small>`;

export function fetchButton(live, offer, before = () => {}) {
  const start = (event) => {
    before();
    if (event.detail < 2) post("fetch", { brain: offer.name });
  };
  return html`<button class="accent" data-fetch=${offer.name} ?disabled=${isFetching(live)} @click=${start}>
    ${t("fetch.start", { title: t(`fetch.title.${offer.name}`), size: sizeOf(offer) })}
  </button>`;
}
