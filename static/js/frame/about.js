// What is measured and what is engineered, from the same lists as the run manifest; the glossary, and the shortcuts.

import { taskOf } from "../catalogue.js";
import { aboutOf } from "../fetched.js";
import { count } from "../format.js";
import { html, nothing, table } from "../html.js";
import { namesAfter, t } from "../i18n.js";
import { dialog } from "./dialog.js";

/** On a brain from official files: our counts beside the published ones. On MaleCNS, also our cut beside the bundled circuit. */
function checks({ counts, circuit_differences: differences }) {
  if (!counts.length) return nothing;
  const rows = counts.map(([what, ...both]) => [t(`count.${what}`), ...both.map(count)]);
  const cut = differences?.length ? t("about.cutDiffers", { differences: differences.join("; ") }) : t("about.cutEqual");
  return html`${table("", ["", t("about.ours"), t("about.published")], rows)}
  ${differences ? html`<p>${cut}</p>` : nothing}`;
}

export const aboutDialog = (live) =>
  dialog("about", () => {
    const about = aboutOf(live);
    if (!about) return nothing;
    const list = (name) =>
      html`<ul id=${name} class="points">
        ${Object.entries(about[name]).map(([key, text]) => html`<li>${taskOf(live).t(`${name}.${key}`, {}, text)}</li>`)}
      </ul>`;
    return html`<h3>${t("about.measured")}</h3>
      ${live.brain.measured ? nothing : html`<p class="caveat">${t("about.caveat")}</p>`} ${list("measured")}
      <p id="licence" lang="en">${live.brain.credit}</p>
      <p class="caveat" lang="en">${live.brain.notes.join(" ")}</p>
      ${checks(about)}
      <h3>${t("about.engineered")}</h3>
      ${list("engineered")}
      <h3>${t("about.terms")}</h3>
      <ul class="points">
        ${namesAfter("term.").map((name) => html`<li>${t(`term.${name}`)}</li>`)}
      </ul>
      <h3>${t("about.keys")}</h3>
      <p>${t("about.shortcuts")}</p>
      <p class="dim">${t("about.credit")}</p>`;
  });
