// Frames come in here, and go out to each view and panel.

import { get, toast } from "./api.js";
import { connection, wiringOf } from "./connection.js";
import { reducedMotion } from "./dom.js";
import { openedTab } from "./drawer.js";
import * as about from "./panels/about.js";
import * as activation from "./panels/activation.js";
import * as controls from "./panels/controls.js";
import * as diagnosis from "./panels/diagnosis.js";
import * as inspect from "./panels/inspect.js";
import * as learning from "./panels/learning.js";
import * as operate from "./panels/operate.js";
import * as screen from "./panels/screen.js";
import * as settings from "./panels/settings.js";
import * as why from "./panels/why.js";
import { followPorts } from "./ports.js";
import { frameToShow, record } from "./replay.js";
import { showStatus } from "./status.js";
import { showControls } from "./toolbar.js";
import * as brain from "./views/brain.js";
import * as circuit from "./views/circuit.js";
import * as eyes from "./views/eyes.js";
import { animateGame, showGame } from "./views/game.js";
import { showReadings } from "./views/readings.js";
import { animateSpread } from "./views/spread.js";

const CALM_MS = 600; // between pictures, for visitors who ask for reduced motion
const panels = { about, activation, controls, diagnosis, inspect, learning, operate, screen, settings, why };
let live, shown, shownWith, fingerprint, drawnBrain;
let shownAt = 0;

/** A rewired graph has the same cells as its brain, so then the views keep their layout and selection. */
async function loadGraph(ofBrain) {
  const graph = await get("graph");
  if (!graph) fingerprint = null;
  if (graph?.brain.fingerprint !== fingerprint) return;
  for (const view of [eyes, circuit, brain, inspect]) view.setGraph(graph, ofBrain === drawnBrain);
  drawnBrain = ofBrain;
}

connection.addEventListener("message", ({ detail }) => detail.error && toast(detail.error));
connection.addEventListener("frame", ({ detail: frame }) => {
  live = frame.state;
  record(frame);
  if (wiringOf(live) && wiringOf(live) !== fingerprint) {
    fingerprint = wiringOf(live);
    loadGraph(live.brain.fingerprint);
  }
  followPorts(live);
});

function draw(time) {
  requestAnimationFrame(draw);
  showStatus(live, connection.online);
  if (!live) return;
  showControls(live);
  const frame = frameToShow(time);
  const calming = reducedMotion.matches && !live.paused && !live.rival && time - shownAt < CALM_MS;
  // A held replay shows the same frame, but the panels still follow the live state.
  if ((frame !== shown || live !== shownWith) && !calming) {
    [shown, shownWith, shownAt] = [frame, live, time];
    showGame(frame.state, live);
    showReadings(frame.state);
    eyes.show(frame);
    brain.show(frame);
    circuit.show(frame);
    panels[openedTab]?.show(live, frame);
  }
  animateGame(time);
  animateSpread(time);
  brain.render(time);
}

connection.open();
requestAnimationFrame(draw);
