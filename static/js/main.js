// Frames come in here, and the whole page is drawn from the newest state and the frame on show.

import { followAddress } from "./address.js";
import { drawClip } from "./clip.js";
import { connection } from "./connection.js";
import { reducedMotion } from "./dom.js";
import { describeError } from "./errors.js";
import { page } from "./frame/page.js";
import { render } from "./html.js";
import { t } from "./i18n.js";
import { listenToKeys } from "./keyboard.js";
import { animatePath, showPath } from "./path/index.js";
import { where } from "./place.js";
import { frameToShow, record, recordTrace, replay } from "./replay.js";
import { toast } from "./toast.js";

const CALM_MS = 600; // between pictures, for visitors who ask for reduced motion
const IDLE_MS = 100; // between drawings when nothing seems to happen
let live, frame;
let [changed, drawnAt, frameAt] = [true, 0, 0];

connection.addEventListener("frame", ({ detail }) => {
  if (live?.interventions.length && live.brain.name !== detail.state.brain.name) toast(() => t("operate.leftBehind"));
  [live, changed] = [detail.state, true];
  record(detail);
  followAddress(live);
});
connection.addEventListener("message", ({ detail }) => {
  if (detail.error) toast(() => describeError(detail.error), { bad: true });
  else recordTrace(detail);
});
for (const name of ["click", "input", "keydown", "popstate"]) addEventListener(name, () => (changed = true), true);

/** With reduced motion, a running game keeps its picture for a moment. */
function keepsPicture(time) {
  const isCalm = reducedMotion.matches && frame && !live.paused && !live.rival && !replay;
  return isCalm && time - frameAt < CALM_MS && frame.state.task === live.task && frame.state.line === live.line;
}

function draw(time) {
  requestAnimationFrame(draw);
  const next = frameToShow(time);
  if (next !== frame && !keepsPicture(time)) [frame, frameAt, changed] = [next, time, true];
  const view = live && { live, frame, state: frame.state };
  const showsPath = view && where().place !== "lab";
  if (changed || time - drawnAt > IDLE_MS) {
    [changed, drawnAt] = [false, time];
    render(page(view), document.body);
    if (showsPath) showPath(view);
  }
  if (showsPath) animatePath(time);
  drawClip(showsPath && view);
}

listenToKeys(() => live);
connection.open();
requestAnimationFrame(draw);
