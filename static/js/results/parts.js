// What several kinds of result share.

import { taskNamed } from "../catalogue.js";
import { describeCaveats } from "../describe.js";
import { intervalText } from "../format.js";
import { html, nothing } from "../html.js";
import { prose } from "../terms.js";

export function interval(found, digits, show) {
  const [mean, bounds] = intervalText(found, digits, show);
  return html`${mean}${bounds ? html` <small>${bounds}</small>` : nothing}`;
}

export const points = (sentences) =>
  html`<ul class="points verdict">
    ${sentences.map((text) => html`<li>${prose(text)}</li>`)}
  </ul>`;

/** The caveats, the method, and the rules and options that were in force. */
export function smallPrint({ settings, caveats }, method) {
  const task = taskNamed(settings.task);
  const described = ([option, value]) => {
    const declared = [...task.rules, ...task.lines.flatMap((line) => line.options)].find(({ name }) => name === option);
    return `${task.t(`option.${option}`, {}, declared?.title ?? option)}: ${task.t(`choice.${value}`, {}, `${value}`)}`;
  };
  const inForce = [settings.rules, ...Object.values(settings.entrants).map(({ options }) => options)];
  return html`${caveats.length ? html`<p class="caveat">${describeCaveats(task, caveats)}</p>` : nothing}
    <p class="dim">${prose(method)} ${inForce.flatMap(Object.entries).map(described).join(" · ")}</p>`;
}
