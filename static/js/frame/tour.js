// The tour of a first visit. The visitor does each thing; the tour only points, and notices when it is done.

import { chooseLine } from "../actions.js";
import { catalogue, flyOf, lineOf, taskOf, taskTitle } from "../catalogue.js";
import { html, nothing } from "../html.js";
import { t } from "../i18n.js";
import { goTo } from "../place.js";
import { say } from "../terms.js";

const STEPPED_TICKS = 6; // one look
const rewirable = (task) => task.lines.find((line) => line.rewires_in_play);
const forager = catalogue.tasks.find(rewirable);

const isOwnFly = (live) => lineOf(live).needs && !lineOf(live).rival;

/** `target` gets a ring. `done` has the live state, and the state when the stop began or the game last ran. */
const STOPS = [
  { name: "welcome" },
  { name: "step", target: "#step", done: (live, then) => live.paused && live.tick >= then.tick + STEPPED_TICKS },
  { name: "play", target: "#pause", done: (live) => !live.paused },
  { name: "blind", target: "#vision", done: (live) => !live.vision },
  { name: "see", target: "#vision", done: (live) => live.vision },
  { name: "forage", target: `[data-task=${forager?.name}]`, done: (live) => live.task === forager?.name },
  { name: "rewire", target: "#rewire", done: (live) => Boolean(live.rewiring) },
  { name: "back", target: "#rewire", done: (live) => !live.rewired },
  { name: "end" },
];

let stop = localStorage.getItem("toured") ? null : 0;
let then, ringed;

function moveTo(number) {
  [stop, then] = [number < STOPS.length ? number : null, null];
  if (stop == null) localStorage.setItem("toured", "yes");
}

export function startTour() {
  goTo("watch");
  moveTo(0);
}

function ring(selector) {
  const element = selector ? document.querySelector(`:is(main, #dock) ${selector}`) : null;
  if (element === ringed) return;
  ringed?.removeAttribute("data-toured");
  element?.setAttribute("data-toured", "");
  element?.scrollIntoView({ block: "center" });
  ringed = element;
}

/** A stop whose control is not there with this player offers one who has it. */
function suitablePlayer(live, name) {
  if (name === "rewire")
    return flyOf(live) === lineOf(live) && lineOf(live).rewires_in_play ? null : rewirable(taskOf(live));
  return ["step", "blind"].includes(name) && !isOwnFly(live) ? taskOf(live).lines.find((line) => line.needs) : null;
}

export function tour(live, place) {
  if (stop != null && (!then || !live.paused)) then = live;
  if (stop != null && STOPS[stop].done?.(live, then)) moveTo(stop + 1);
  const shown = stop != null && place === "watch" ? STOPS[stop] : null;
  ring(shown?.target);
  if (!shown) return nothing;
  const [isLast, player] = [stop === STOPS.length - 1, suitablePlayer(live, shown.name)];
  return html`<section id="tour" aria-label=${t("tour.start")} data-stop=${shown.name}>
    <span class="dim">${stop + 1}/${STOPS.length}</span>
    <p role="status">${say(`tour.${shown.name}`, { game: forager ? taskTitle(forager) : "" })}</p>
    ${player ? html`<button class="accent" @click=${() => chooseLine(live, player.name)}>${t("tour.use", player)}</button>` : nothing}
    <button id="tour-next" class=${shown.done ? "" : "accent"} @click=${() => moveTo(stop + 1)}>
      ${t(isLast ? "tour.finish" : stop ? "tour.next" : "tour.begin")}
    </button>
    ${isLast ? nothing : html`<button id="tour-skip" class="plain" @click=${() => moveTo(STOPS.length)}>${t("tour.skip")}</button>`}
  </section>`;
}
