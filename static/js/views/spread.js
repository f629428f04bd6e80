// An activation's first spikes, played in slow motion in the 3D view. The game has the view back afterwards.

import { get } from "../api.js";
import { $, setText } from "../dom.js";
import { openedTab } from "../drawer.js";
import { t } from "../i18n.js";
import { describeSource } from "../status.js";
import * as brain from "./brain.js";

const SLOWED = 50;
const FADE_MS = 6; // of the brain's time
const LEAST_GLOW = 0.3; // of a cell that has fired, so that the front shows
const HOLD_MS = 25; // before it starts again
let playing = null;

export async function playSpread(result) {
  const graph = await get("activation/graph");
  if (graph?.brain.fingerprint !== result.brain.fingerprint) return;
  const strongest = result.responders.slice(0, 5).map(({ index }) => index);
  brain.lend(graph, { inputs: new Set(result.film.activated), outputs: new Set(strongest) });
  playing = { film: result.film, about: result.brain, hasEdges: Boolean(graph.diagram), began: performance.now() };
  $("brain-panel").classList.add("lent");
  $("brain-panel").scrollIntoView({ block: "nearest" });
}

function stop() {
  playing = null;
  $("brain-panel").classList.remove("lent");
  brain.takeBack();
}

$("spread-stop").onclick = stop;

export function animateSpread(time) {
  if (playing && openedTab !== "activation") stop();
  if (!playing) return;
  const { film, about, hasEdges, began } = playing;
  const now = Math.min((Math.max(time - began, 0) / SLOWED) % (film.ms + HOLD_MS), film.ms);
  setText($("cns-title"), `${about.name}: ${describeSource(about)}`);
  setText($("cns-says"), t("spread.says", { slowed: SLOWED }) + (hasEdges ? ` ${t("spread.edges")}` : ""));
  setText($("glance-tick"), `${now.toFixed(0)} ms`);
  brain.light((glow) => {
    for (let spike = 0; film.times_ms[spike] <= now; spike++)
      glow[film.cells[spike]] = 255 * Math.max(Math.exp((film.times_ms[spike] - now) / FADE_MS), LEAST_GLOW);
  });
}
