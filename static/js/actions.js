// What the buttons and the shortcuts both do. Pause, step and speed act on what is on the screen: a replay, or the game.

import { control, post, remove } from "./api.js";
import { isPractising, lineOf, taskOf } from "./catalogue.js";
import { limits } from "./constants.js";
import { goLive, moveBy, replay } from "./replay.js";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8, 16, "max"];
const REPLAY_SPEEDS = [0.1, 0.25, 0.5, 1];

export const isPaused = (live) => (replay ? !replay.playing : live.paused);
export const speedOf = (live) => (replay ?? live).speed;

export function togglePause(live) {
  if (replay) replay.playing = !replay.playing;
  else control({ paused: !live.paused });
}

export function step() {
  if (!replay) return post("step", { ticks: 1 });
  replay.playing = false;
  moveBy(1);
}

/** The next speed that way (1 or -1), if there is one. */
export function nextSpeed(live, way) {
  const size = (speed) => (speed === "max" ? Number.MAX_VALUE : speed);
  const beyond = (replay ? REPLAY_SPEEDS : SPEEDS).filter((speed) => way * (size(speed) - size(speedOf(live))) > 0);
  return beyond.at(way > 0 ? 0 : -1);
}

export function changeSpeed(live, way) {
  const speed = nextSpeed(live, way);
  if (speed && replay) replay.speed = speed;
  else if (speed) control({ speed });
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

/** Learning from reward needs many games, so its lines start at full speed. */
export function chooseLine(live, line, brain) {
  const leavingPractice = lineOf(live).practises && live.speed === "max";
  const speed = lineOf({ ...live, line }).practises ? "max" : leavingPractice ? taskOf(live).speed : undefined;
  return controlLive({ line, speed, brain, seed: seedOf(live) });
}

/** Undoes the intervention `active`, or if there is none makes this one. */
export const toggleOperation = (active, operation) =>
  active ? remove("interventions", { id: active.id }) : post("interventions", operation);
