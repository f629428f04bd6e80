// What the buttons and the shortcuts both do. Pause, step and speed act on what is on the screen: a replay, or the game.

import { control, get, post, remove } from "./api.js";
import { isPractising, lineOf, taskOf } from "./catalogue.js";
import { limits } from "./constants.js";
import { goLive, moveBy, replay } from "./replay.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, "max"];
const POLL_MS = 200;
const REPLAY_SPEEDS = [0.1, 0.25, 0.5, 1];

export const isPaused = (live) => (replay ? !replay.playing : live.paused);
export const speedOf = (live) => (replay ?? live).speed;

export function togglePause(live) {
  if (replay) replay.playing = !replay.playing;
  else control({ paused: !live.paused });
}

const LONGEST_MOVE = 30; // ticks from anywhere in a look to the start of the next, with a move's keys between
let stepping = Promise.resolve();
export let stepsTaken = 0;

/** A running game stops at the first tick of a look, so that the steps which follow show one from its start. */
async function stepLive() {
  const wasRunning = !(await get("state"))?.paused;
  let state = await post("step", { ticks: 1 });
  for (let ticks = 0; wasRunning && state?.glance_tick != null && !state.rival && ticks < LONGEST_MOVE; ticks++) {
    const before = state.glance_tick;
    if (before === 1) break;
    state = await post("step", { ticks: 1 });
    if (state?.glance_tick && state.glance_tick < before) break;
  }
  if (state) stepsTaken++;
}

export function step() {
  if (!replay) return (stepping = stepping.then(stepLive));
  replay.playing = false;
  moveBy(1);
}

/** For when a person's game is about to go out of sight. */
export const pauseForPerson = (live) => live.rival && !live.paused && control({ paused: true });

/** The next speed that way (1 or -1), if there is one. */
export function nextSpeed(live, way) {
  const size = (speed) => (speed === "max" ? Number.MAX_VALUE : speed);
  const beyond = (replay ? REPLAY_SPEEDS : SPEEDS).filter((speed) => way * (size(speed) - size(speedOf(live))) > 0);
  return beyond.at(way > 0 ? 0 : -1);
}

export function changeSpeed(live, way) {
  const speed = nextSpeed(live, way);
  if (speed && replay) replay.speed = speed;
  else if (speed && !lineOf(live).rival) control({ speed });
}

/** Changes the live game, and shows it. */
export function controlLive(changes) {
  goLive();
  return control(changes);
}

export const toggleVision = (live) => lineOf(live).needs && controlLive({ vision: !live.vision });
export const toggleSilence = (live) => lineOf(live).needs && controlLive({ silenced: !live.silenced });

/** The seed of the game on the screen, unless that is a practice game. */
export const seedOf = (live) => (isPractising(live) ? live.seed : live.game.seed);
export const playAgain = (live) => controlLive({ seed: (seedOf(live) + 1) % (limits.MAX_SEED + 1), paused: false });

/** For a change that starts the game again: it is the game on the screen that does. */
export const controlAfresh = (live, changes) => controlLive({ ...changes, seed: seedOf(live) });

/** Resolves once the player of `chosen` plays, or to null if it fails or another is chosen meanwhile. */
export async function untilPlaying(chosen) {
  const playerOf = ({ task, line, brain }) => [task, line, brain.name].join();
  let state = chosen;
  while (state && playerOf(state) === playerOf(chosen) && !state.health.error) {
    if (state.health.playing) return state;
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    state = await get("state");
  }
  return null;
}

/** Learning from reward needs many games, so it goes at full speed. Nothing else starts that fast. */
export async function chooseLine(live, line, brain) {
  const leavingPractice = lineOf(live).practises && live.speed === "max";
  const chosen = await controlAfresh(live, { line, brain, speed: leavingPractice ? taskOf(live).speed : undefined });
  if (chosen && lineOf(chosen).practises && (await untilPlaying(chosen))?.learning.on) await control({ speed: "max" });
}

/** A saved run brings its own game, line and brain. */
export async function loadRun({ name, task, line, brain, options }) {
  const chosen = await controlLive({ task, line, brain, ...options, speed: taskOf({ task }).speed });
  return chosen && (await untilPlaying(chosen)) && post("learning", { action: "load", name });
}

/** Undoes the intervention `active`, or if there is none makes this one. */
export const toggleOperation = (active, operation) =>
  active ? remove("interventions", { id: active.id }) : post("interventions", operation);
