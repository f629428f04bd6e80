// The tour of a first visit. It points at each thing to do, offers to do it, and notices when it is done.

import { controlLive, step, stepsTaken } from "../actions.js";
import { catalogue, lineOf, taskTitle } from "../catalogue.js";
import { html, nothing } from "../html.js";
import { t } from "../i18n.js";
import { goTo } from "../place.js";
import { say } from "../terms.js";

const STEPS = 6; // one look
const rewirable = (task) => task.lines.find((line) => line.rewires_in_play);
const forager = catalogue.tasks.find(rewirable);

// The players that a stop can need, and how to get one.
const A_FLY = {
  plays: (live) => lineOf(live).needs && !lineOf(live).rival,
  choice: { task: catalogue.tasks[0].name, line: catalogue.tasks[0].opening_line },
};
const THE_FORAGER = {
  plays: (live) => lineOf(live).rewires_in_play && !lineOf(live).rival,
  choice: { task: forager.name, line: rewirable(forager).name },
};

/** A stop that is done once the state has this value. Its button sets it. */
const setting = (name, value) => ({ done: (live) => live[name] === value, act: () => controlLive({ [name]: value }) });

/** `target` gets a ring, and `watch` is brought into view. */
const STOPS = [
  { name: "welcome" },
  {
    name: "step",
    needs: A_FLY,
    target: "#step",
    watch: "#brain-stage",
    done: () => stepsTaken >= stepsBefore + STEPS,
    act: step,
  },
  { name: "play", target: "#pause", watch: "#keys-stage", ...setting("paused", false) },
  { name: "blind", needs: A_FLY, target: "#vision", watch: "#game-stage", ...setting("vision", false) },
  { name: "see", needs: A_FLY, target: "#vision", watch: "#game-stage", ...setting("vision", true) },
  { name: "forage", target: `#games [data-task=${forager.name}]`, watch: "#games", ...setting("task", forager.name) },
  { name: "rewire", needs: THE_FORAGER, target: "#rewire", watch: "#rewire", ...setting("rewired", true) },
  { name: "back", needs: THE_FORAGER, target: "#rewire", watch: "#rewire", ...setting("rewired", false) },
  { name: "end" },
];

let stop = localStorage.getItem("toured") ? null : 0;
let stepsBefore, ringed;

function moveTo(number) {
  [stop, stepsBefore] = [number < STOPS.length ? number : null, stepsTaken];
  if (stop == null) localStorage.setItem("toured", "yes");
  else if (STOPS[stop].watch)
    requestAnimationFrame(() => document.querySelector(STOPS[number].watch)?.scrollIntoView({ block: "nearest" }));
}

export function startTour() {
  goTo("watch");
  moveTo(0);
}

function ring(selector) {
  const element = selector ? document.querySelector(selector) : null;
  if (element === ringed) return;
  ringed?.removeAttribute("data-toured");
  element?.setAttribute("data-toured", "");
  ringed = element;
}

/** What the stop says, and its button's words and work. */
function offer({ name, needs, act }, live) {
  if (needs && !needs.plays(live))
    return [t("tour.needs"), t("tour.use", needs.choice), () => controlLive({ ...needs.choice, paused: false })];
  const says = say(`tour.${name}`, { game: taskTitle(forager) });
  return act ? [says, t("tour.act"), act] : [says, t(stop ? "tour.finish" : "tour.begin"), () => moveTo(stop + 1)];
}

export function tour(live, place) {
  if (stop != null && STOPS[stop].done?.(live)) moveTo(stop + 1);
  const shown = stop != null && place === "watch" ? STOPS[stop] : null;
  ring(shown?.target);
  if (!shown) return nothing;
  const [says, title, act] = offer(shown, live);
  const skip = html`<button id="tour-skip" class="plain" @click=${() => moveTo(STOPS.length)}>
    ${t("tour.skip")}
  </button>`;
  return html`<section id="tour" aria-label=${t("tour.start")} data-stop=${shown.name}>
    <span class="dim">${stop + 1}/${STOPS.length}</span>
    <p role="status">${says}</p>
    <button id="tour-next" class=${shown.act ? "" : "accent"} @click=${act}>${title}</button>
    ${shown === STOPS.at(-1) ? nothing : skip}
  </section>`;
}
