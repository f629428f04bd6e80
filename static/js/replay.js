// Keeps the latest frames, and chooses the one to show: the newest, or an earlier one during a replay.

import { isMeasured, wiringOf } from "./connection.js";
import { LAYERS } from "./constants.js";
import { download } from "./dom.js";

const CAPACITY = 1200;
const FRAME_MS = 1000 / 30;
const frames = [];
let lastTime = 0;

/** Null when live. It has the frames as they were when it began, a `position` in them, `playing` and `speed`. */
export let replay = null;

const playerOf = (state) => [state.server, state.task, state.line, wiringOf(state), state.learning?.run].join();

export function record(frame) {
  const last = frames.at(-1);
  if (last && playerOf(last.state) !== playerOf(frame.state)) {
    frames.length = 0;
    goLive();
  } else if (last?.state.tick === frame.state.tick) frame.trace = frames.pop().trace;
  frames.push(frame);
  if (frames.length > CAPACITY) frames.shift();
}

/** A watched cell's voltages follow the frame that they belong to. */
export function recordTrace({ cell, voltages }) {
  const frame = frames.at(-1);
  frame.trace = { cell, voltages: [...(frame.trace?.cell === cell ? frame.trace.voltages : []), ...voltages] };
}

export const allFrames = () => replay?.frames ?? frames;
export const position = () => (replay ? Math.floor(replay.position) : frames.length - 1);

/** Up to the one on show, without those in which the fly's brain stood still. */
export const framesSoFar = () =>
  allFrames()
    .slice(0, position() + 1)
    .filter(({ state }, k, all) => state.signal && state.fly_tick && state.fly_tick !== all[k - 1]?.state.fly_tick);

export function frameToShow(time) {
  if (replay?.playing) moveBy(((time - lastTime) / FRAME_MS) * replay.speed);
  lastTime = time;
  return allFrames()[position()];
}

export const goLive = () => (replay = null);

export function scrubTo(index) {
  replay ??= { frames: [...frames], speed: 0.25 };
  Object.assign(replay, { position: index, playing: false });
}

/** After its last frame, a replay gives way to the live game. */
export function moveBy(steps) {
  replay.position += steps;
  if (replay.position >= replay.frames.length) goLive();
}

export function exportRates() {
  const rows = allFrames().map(({ state: s }) => [
    ...[s.tick, s.line, s.brain.name, Number(isMeasured(s)), Number(s.vision)],
    ...LAYERS.map((layer) => s.rates[layer]),
    s.task,
  ]);
  const heading = ["tick", "line", "brain", "measured", "vision", ...LAYERS, "task"];
  const lines = [heading, ...rows].map((row) => `${row.join(",")}\n`);
  download(new Blob(lines, { type: "text/csv" }), "fruitfly-rates.csv");
}
