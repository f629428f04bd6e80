// The address is a link to what is on the screen. Opening one restores that; Back and Reload change nothing.

import { control, post, remove } from "./api.js";
import { catalogue, isPractising, lineOf, optionsOf } from "./catalogue.js";
import { connection } from "./connection.js";
import { inspected } from "./place.js";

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

function until(condition) {
  return new Promise((resolve) => {
    connection.addEventListener("frame", function check({ detail: { state } }) {
      if (!condition(state)) return;
      connection.removeEventListener("frame", check);
      resolve(state);
    });
  });
}

/** A link that the page wrote names a brain, and then what it leaves out is as usual. Any other changes no more. */
const isWhole = opening.has("brain") && opening.has("speed");

async function choosePlayer(state) {
  const player = { task: asked("task") ?? (asked("line") && catalogue.tasks[0].name), line: asked("line") };
  const next = (await control({ ...player, brain: asked("brain") })) ?? (isWhole && (await control(player)));
  if (!next) return state;
  const wanted = optionsOf(next).map(({ name, default: usual }) => [name, asked(name) ?? (isWhole ? usual : null)]);
  const changed = wanted.filter(([name, value]) => value != null && `${value}` !== `${next.options[name]}`);
  return (changed.length && (await control(Object.fromEntries(changed)))) || next;
}

async function restore(before) {
  const chosen = await choosePlayer(before);
  const changes = {};
  if (asked("speed")) changes.speed = Number(asked("speed")) || asked("speed");
  if (asked("seed") && asked("seed") !== `${chosen.game.seed}`) changes.seed = asked("seed");
  for (const [name, usual] of Object.entries(SWITCHES))
    if (asked(name) || isWhole) changes[name] = asked(name) ? asked(name) === "on" : usual;
  if (asked("rewiring")) Object.assign(changes, { rewired: true, rewiring: asked("rewiring") });
  else if (isWhole) changes.rewired = false;
  for (const name of ["seed", "rewiring"]) if (/^\d+$/.test(changes[name])) changes[name] = Number(changes[name]);
  await control(changes);

  // The rest needs the brain, which may still be loading.
  const isChosen = ({ task, line, brain }) =>
    [task, line, brain.name].join() === [chosen.task, chosen.line, chosen.brain.name].join();
  const ready = await until((state) => !isChosen(state) || state.health.playing || state.health.error);
  if (!isChosen(ready) || ready.health.error) return;
  if (asked("run") && lineOf(ready).practises && asked("run") !== ready.learning?.run)
    await post("learning", { action: "load", name: asked("run") });
  const operations = opening.getAll("do");
  if (isWhole && `${operations}` !== `${ready.interventions.map(operationText)}`) await remove("interventions");
  for (const text of operations) await post("interventions", operationOf(text));
  if (operations.length && "seed" in changes) await control({ seed: changes.seed }); // so that they hold from the start
}

export function followAddress(live) {
  if (status === "unread") {
    // An address that this page wrote while this server ran says nothing new, and may be out of date.
    const isLink = writtenFor !== live.server && [...opening.keys()].some((name) => name !== "token");
    status = isLink ? "restoring" : "writing";
    if (isLink) restore(live).finally(() => (status = "writing"));
  }
  if (status !== "writing" || performance.now() - writtenAt < WRITE_MS) return;
  if (linkTo(live) === location.href && history.state?.server === live.server) return;
  history.replaceState({ server: live.server }, "", linkTo(live));
  writtenAt = performance.now();
}
