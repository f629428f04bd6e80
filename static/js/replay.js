// Keeps the latest frames, and chooses the one to show: the newest, or an earlier one while the visitor scrubs.

import { wiringOf } from "./connection.js";
import { $, LAYERS, h } from "./dom.js";

const CAPACITY = 1200;
const FRAME_MS = 1000 / 30;
const frames = [];
let frozen = null; // the frames as they were when scrubbing began
let position = 0;
let lastTime = 0;

export function record(frame) {
  const last = frames.at(-1)?.state;
  if (last && (wiringOf(last) !== wiringOf(frame.state) || last.task !== frame.state.task)) {
    frames.length = 0;
    goLive();
  } else if (last?.tick === frame.state.tick) frames.pop();
  frames.push(frame);
  if (frames.length > CAPACITY) frames.shift();
}

export function frameToShow(time) {
  if (frozen)
    position = Math.min(position + ((time - lastTime) / FRAME_MS) * $("replay-speed").value, frozen.length - 1);
  else position = frames.length - 1;
  lastTime = time;
  const source = frozen ?? frames;
  Object.assign($("scrub"), { max: source.length - 1, value: Math.floor(position) });
  $("live").disabled = !frozen;
  document.body.classList.toggle("replaying", Boolean(frozen));
  return source[Math.floor(position)];
}

export function goLive() {
  frozen = null;
  $("replay-speed").value = 0;
}

function scrubTo(index) {
  frozen ??= [...frames];
  position = Math.max(index, 0);
}

$("scrub").oninput = () => scrubTo(Number($("scrub").value));
$("replay-speed").onchange = () => frozen || scrubTo(frames.length - 90);
$("live").onclick = goLive;
$("export").onclick = () => {
  const rows = (frozen ?? frames).map(({ state: s }) => [
    ...[s.tick, s.line, s.brain.name, Number(s.brain.measured && !s.rewiring), Number(s.vision)],
    ...LAYERS.map((layer) => s.rates[layer]),
    s.task,
  ]);
  const text = [["tick", "line", "brain", "measured", "vision", ...LAYERS, "task"], ...rows].map(
    (row) => `${row.join(",")}\n`,
  );
  const href = URL.createObjectURL(new Blob(text, { type: "text/csv" }));
  h("a", { href, download: "fruitfly-rates.csv" }).click();
  URL.revokeObjectURL(href);
};
