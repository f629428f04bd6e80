// Operate: inspection and experiments beside the running game.

import { lineOf } from "../catalogue.js";
import { tabs } from "../tabs.js";
import { activation } from "./activation.js";
import { inspection } from "./inspect.js";
import { lesions } from "./lesions.js";
import { settings } from "./settings.js";
import { why } from "./why.js";

const hasBrain = (live) => Boolean(lineOf(live).needs);

const TABS = {
  inspect: { panel: inspection, applies: hasBrain },
  lesions: { panel: lesions, applies: hasBrain },
  why: { panel: why, applies: (live) => hasBrain(live) && (live.explains || !live.health.playing) },
  activation: { panel: activation },
  settings: { panel: settings },
};

export const operate = (view) => tabs(TABS, view);
