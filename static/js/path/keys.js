// The last stage: what drives each key, and the fly that presses them.

import { flyOf, keyTitle, taskOf } from "../catalogue.js";
import { fixed } from "../format.js";
import { html } from "../html.js";
import { t } from "../i18n.js";
import * as fly from "../views/fly.js";
import { meters, stage } from "./stage.js";

function caption(state) {
  const pools = Object.values(state.pools);
  if (!flyOf(state).needs) return "pools.none";
  if (!state.health.playing) return "game.preparing";
  if (pools.some(({ threshold }) => threshold != null)) return "pools.pressing";
  return state.glance_tick == null ? "pools.says" : "pools.glance";
}

export function keysStage({ state }) {
  const task = taskOf(state);
  const pool = ([key, { value, threshold, least, full_scale: most, cells }]) => {
    const share = (level) => (level - least) / (most - least);
    return {
      name: keyTitle(task, key),
      note: cells.includes(",") ? "" : cells,
      share: share(value),
      text: fixed(value, most > 10 ? 1 : 2),
      mark: threshold == null ? null : share(threshold),
      colour: threshold != null && value > threshold && state.fly_keys.includes(key) ? "photoreceptors" : "descending",
    };
  };
  const down = state.fly_keys.map((key) => keyTitle(task, key)).join(", ");
  fly.canvas.ariaLabel = down ? t("keys.pressing", { down }) : t("keys.none");
  return stage("keys", {
    title: t("keys.title"),
    says: task.t(caption(state)),
    body: html`${meters("pools", Object.entries(state.pools).map(pool))}
      <div class="fill">${fly.canvas}</div>`,
  });
}

export function showKeys({ state }) {
  const hasBrain = Boolean(flyOf(state).needs);
  fly.show({
    buttons: taskOf(state).buttons,
    down: state.fly_keys,
    present: hasBrain,
    blind: !state.vision,
    moment: state.fly_tick,
  });
}

export const animateKeys = fly.draw;
