// The controls that are always in reach. Only those that act on the current line are shown.

import {
  changeSpeed,
  isPaused,
  nextSpeed,
  pauseForPerson,
  speedOf,
  step,
  togglePause,
  toggleVision,
} from "../actions.js";
import { lineOf, lineTitle, measureTitle, taskOf } from "../catalogue.js";
import { $ } from "../dom.js";
import { count, fixed } from "../format.js";
import { html, lever, liveValue, nothing } from "../html.js";
import { t } from "../i18n.js";
import { goTo } from "../place.js";
import { allFrames, exportRates, goLive, position, replay, scrubTo } from "../replay.js";
import { term } from "../terms.js";
import { tour } from "./tour.js";

function speedControl(live) {
  const button = (id, way, sign) =>
    html`<button
      id=${id}
      aria-label=${t(`speed.${id}`)}
      ?disabled=${!nextSpeed(live, way)}
      @click=${() => changeSpeed(live, way)}
    >
      ${sign}
    </button>`;
  const speed = speedOf(live) === "max" ? t("speed.max") : `${speedOf(live)}×`;
  return html`<div id="speeds" role="group" aria-label=${t("speed")}>
    ${button("slower", -1, "−")}<span id="speed">${speed}</span>${button("faster", 1, "+")}
  </div>`;
}

function pace(state) {
  const task = taskOf(state);
  if (state.ticks_per_second != null)
    return t("game.realTime", { times: fixed(state.ticks_per_second / task.ticks_per_second, 1) });
  return t("game.moves", { moves: fixed(state.moves_per_second, 1), length: measureTitle(task, task.length) });
}

const liveButton = () =>
  html`<button id="live" class=${replay ? "warn" : ""} ?disabled=${!replay} @click=${goLive}>
    ${t("replay.live")}
  </button>`;

/** Its button is always there, so that the slider keeps its size under the mouse. */
const scrubber = (live) =>
  html`<div id="replay">
    <label for="scrub">${t("replay")}</label>
    <input
      id="scrub"
      type="range"
      min="0"
      max=${allFrames().length - 1}
      .value=${liveValue(String(position()))}
      @input=${({ target }) => {
        if (!replay) pauseForPerson(live);
        scrubTo(Number(target.value));
      }}
    />
    ${liveButton()}
    <button id="export" class="plain" @click=${exportRates}>${t("replay.export")}</button>
  </div>`;

/** So that nobody watches an operated fly unawares. */
function operated(live) {
  const done = live.interventions.length + Number(live.silenced) + Number(live.rewired);
  if (!done || !lineOf(live).needs) return nothing;
  return html`<button id="operated" class="warn" @click=${() => goTo("operate", "lesions")}>
    ${t("operated", { done })}
  </button>`;
}

export function dock({ live, state }, place) {
  const line = lineOf(live);
  const vision = { id: "vision", on: live.vision, normal: true, act: () => toggleVision(live) };
  return html`<footer id="dock">
    ${tour(live, place)}
    <div id="controls">
      <button id="pause" class="accent" @click=${() => togglePause(live)}>
        ${t(isPaused(live) ? "play" : "pause")}
      </button>
      <button id="step" ?disabled=${!live.health.playing} @click=${step}>${t("step")}</button>
      ${line.rival && !replay ? nothing : speedControl(live)}
      <button id="player" aria-haspopup="dialog" @click=${() => $("players").showModal()}>
        <span class="dim">${t("player")}</span> <b>${line.name}</b>
        <span class="dim wordy">${lineTitle(taskOf(live), line)}</span> ▾
      </button>
      ${line.needs ? lever({ ...vision, title: t(live.vision ? "vision.on" : "vision.off") }) : nothing}
      ${operated(live)} ${place === "operate" ? scrubber(live) : replay ? liveButton() : nothing}
      <p id="pace" class="dim">
        ${term("tick", t("tick"))} <span id="tick">${count(state.tick)}</span>
        <span class="wordy">${isPaused(live) || replay || place === "operate" ? "" : `· ${pace(state)}`}</span>
      </p>
    </div>
  </footer>`;
}
