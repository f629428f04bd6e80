// The tabs of a place. Only those that act on the current line are there.

import { html, pane, repeat } from "./html.js";
import { t } from "./i18n.js";
import { goTo, where } from "./place.js";

/** Each of `all` is `{ panel(view), applies(live) }` by its name. */
export function tabs(all, view) {
  const { place, tab } = where();
  const names = Object.keys(all).filter((name) => all[name].applies?.(view.live) ?? true);
  const open = names.includes(tab) ? tab : names[0];
  const button = (name) =>
    html`<button data-tab=${name} aria-pressed=${name === open} @click=${() => goTo(place, name)}>
      ${t(`${name}.title`)}
    </button>`;
  return html`<div class="tabs" role="group" aria-label=${t(`place.${place}`)}>
      ${repeat(names, (name) => name, button)}
    </div>
    <div class="panes">
      ${Object.entries(all).map(([name, { panel }]) => pane(`tab-${name}`, name === open, () => panel(view)))}
    </div>`;
}
