// Lab: training, controls, screens and the diagnosis, beside the history of all that has been measured.

import { flyOf } from "../catalogue.js";
import { html } from "../html.js";
import { tabs } from "../tabs.js";
import { controls, diagnosis, screen } from "./experiments.js";
import { history, openedEntry } from "./history.js";
import { training } from "./training.js";

const TABS = {
  training: { panel: training },
  controls: { panel: controls, applies: (live) => flyOf(live).controls.length > 0 },
  screen: { panel: screen, applies: (live) => Boolean(flyOf(live).needs) },
  diagnosis: { panel: diagnosis },
  entry: openedEntry,
};

export const lab = (view) =>
  html`<div id="work" class="panel">${tabs(TABS, view)}</div>
    ${history(view.live)}`;
