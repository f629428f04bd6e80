// The second stage: the light on the eyes, or the senses that code computes in their place.

import { flyOf, taskOf } from "../catalogue.js";
import { graphOf } from "../fetched.js";
import { fixed } from "../format.js";
import { html, nothing } from "../html.js";
import { t } from "../i18n.js";
import * as mosaic from "../views/eyes.js";
import { besideSenses } from "./game.js";
import { meters, stage } from "./stage.js";

function caption(state) {
  if (!flyOf(state).needs) return "eyes.unused";
  if (!state.health.playing) return "game.preparing";
  if (!state.vision) return "eyes.blind";
  if (state.signal && !state.uses_eyes) return "senses.says";
  if (state.glance_tick == null) return "eyes.says";
  return state.speed === "max" && !state.paused && !state.rival ? "eyes.sampled" : "eyes.glance";
}

export function eyesStage({ state }) {
  const [task, { senses }] = [taskOf(state), state];
  const sense = ({ name, cells, value }) => ({
    name: task.t(`sense.${name}`, {}, name),
    note: cells,
    share: value,
    text: fixed(value, 2),
  });
  mosaic.canvas.ariaLabel = t("eyes.title");
  return stage("eyes", {
    title: t(senses.length && !state.uses_eyes ? "senses.title" : "eyes.title"),
    says: task.t(caption(state)),
    body: html`${besideSenses}
      <div class="fill" ?hidden=${!state.uses_eyes}>${mosaic.canvas}</div>
      ${senses.length ? meters("senses", senses.map(sense)) : nothing}`,
  });
}

export const showEyes = ({ live, frame }) => mosaic.show(graphOf(live), frame);
