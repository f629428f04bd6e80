// The address is a link to what is on the screen. Opening one restores that; Back and Reload change nothing.

import { loadRun, untilPlaying } from "./actions.js";
import { control, get, post, remove } from "./api.js";
import { catalogue, isPractising, optionsOf } from "./catalogue.js";
import { t } from "./i18n.js";
import { inspected } from "./place.js";
import { toast } from "./toast.js";

const WRITE_MS = 300; // browsers limit how often the address may change
const SWITCHES = { vision: true, silenced: false }; // as they usually are
const opening = new URLSearchParams(location.search);
const writtenFor = history.state?.server;
let status = "unread";
let writtenAt = -Infinity;

/** As in "silence,L,1,DNp09". One cell goes by its body id. */
const operationText = ({ action, side, current, name, cell, neuron }) =>
  [action, side, current, cell == null ? name : neuron.body].join();

function operationOf(text) {
  const [action, side, current, ...name] = text.split(",");
  return { action, side: side || null, current: Number(current || 1), name: name.join() || null };
}

export function linkTo(state) {
  const { task, line, brain, game, speed, options } = state;
  const query = new URLSearchParams({ task, line, brain: brain.name, speed });
  if (!isPractising(state)) query.set("seed", game.seed);
  for (const [name, usual] of Object.entries(SWITCHES))
    if (state[name] !== usual) query.set(name, state[name] ? "on" : "off");
  if (state.rewiring) query.set("rewiring", state.rewiring.seed);
  if (state.learning?.run) query.set("run", state.learning.run);
  for (const option of optionsOf(state))
    if (options[option.name] !== option.default) query.set(option.name, options[option.name]);
  for (const operation of state.interventions) query.append("do", operationText(operation));
  if (inspected) query.set("cell", inspected);
  return `${location.origin}/?${query}${location.hash}`;
}

const asked = (name) => opening.get(name)?.trim().toLowerCase();

/** A link that the page wrote names a brain, and then what it leaves out is as usual. Any other changes no more. */
const isWhole = opening.has("brain") && opening.has("speed");

const number = (text) => (Number.isFinite(Number(text)) ? Number(text) : text);

/** Choosing a learning line that has no run here would start one, so a link's run is looked for first. */
async function chooseRun() {
  const run = (await get("learning"))?.runs.find(({ name, error }) => name === asked("run") && !error);
  if (run) return loadRun(run);
  toast(() => t("link.noRun", { run: asked("run") }), { bad: true });
  return null;
}

async function choosePlayer() {
  if (asked("run")) return chooseRun();
  const player = { task: asked("task") ?? (asked("line") && catalogue.tasks[0].name), line: asked("line") };
  return (await control({ ...player, brain: asked("brain") })) ?? (isWhole && (await control(player)));
}

/** Each is sent by itself, so that one bad value does not take the others with it. */
function* settings(state) {
  for (const { name, default: usual } of optionsOf(state)) {
    const value = asked(name) ?? (isWhole ? usual : null);
    if (value != null && `${value}` !== `${state.options[name]}`) yield { [name]: value };
  }
  if (asked("speed")) yield { speed: number(asked("speed")) };
  for (const [name, usual] of Object.entries(SWITCHES))
    if (asked(name) || isWhole) yield { [name]: asked(name) ? asked(name) === "on" : usual };
  if (asked("rewiring")) yield { rewired: true, rewiring: number(asked("rewiring")) };
  else if (isWhole) yield { rewired: false };
}

async function restore() {
  const chosen = await choosePlayer();
  if (!chosen) return;
  for (const change of settings(chosen)) await control(change);
  if (!(await untilPlaying(chosen))) return;
  if (isWhole) await remove("interventions");
  for (const text of opening.getAll("do")) await post("interventions", operationOf(text));
  if (asked("seed")) await control({ seed: number(asked("seed")) }); // last, so that all else holds from the start
}

export function followAddress(live) {
  if (status === "unread") {
    // An address that this page wrote while this server ran says nothing new, and may be out of date.
    const isLink = writtenFor !== live.server && [...opening.keys()].some((name) => name !== "token");
    status = isLink ? "restoring" : "writing";
    if (isLink) restore().finally(() => (status = "writing"));
  }
  if (status !== "writing" || performance.now() - writtenAt < WRITE_MS) return;
  if (linkTo(live) === location.href && history.state?.server === live.server) return;
  history.replaceState({ server: live.server }, "", linkTo(live));
  writtenAt = performance.now();
}
