// An activation's first spikes, played in slow motion in the 3D view. The game has the view back afterwards.

import { get } from "../api.js";
import { simulatedCells } from "../connection.js";
import { describeSource } from "../describe.js";
import { $ } from "../dom.js";
import { fixed } from "../format.js";
import { t } from "../i18n.js";
import { goTo, where } from "../place.js";
import * as cloud from "../views/brain.js";

const SLOWED = 50;
const FADE_MS = 6; // of the brain's time
const LEAST_GLOW = 0.3; // of a cell that has fired, so that the front shows
const HOLD_MS = 25; // before it starts again
let playing = null;

/** Of an entry of the history. */
export async function playSpread({ id, result }) {
  const graph = await get("activation/graph", id ? { id } : {});
  if (!graph) return;
  const strongest = result.responders.slice(0, 5).map(({ index }) => index);
  const ports = { inputs: new Set(result.film.activated), outputs: new Set(strongest) };
  const scene = { graph, brain: graph.brain.fingerprint, ports, neuron: null };
  playing = { film: result.film, scene, began: performance.now(), now: 0 };
  goTo("operate", "activation");
  $("brain-stage").scrollIntoView({ block: "nearest" });
}

export const stopSpread = () => (playing = null);

export function isSpreading() {
  if (where().place !== "operate" || where().tab !== "activation") stopSpread();
  return Boolean(playing);
}

export const spreadGraph = () => playing.scene.graph;

export const spreadClock = () => `${fixed(playing.now, 0)} ms`;

export function spreadCaption() {
  const { brain, diagram } = playing.scene.graph;
  return `${brain.name}: ${describeSource(brain)}. ${t("spread.says", { slowed: SLOWED })} ${diagram ? t("spread.edges") : ""}`;
}

export function drawSpread(time) {
  const { film, scene, began } = playing;
  const now = (playing.now = Math.min((Math.max(time - began, 0) / SLOWED) % (film.ms + HOLD_MS), film.ms));
  const glow = new Float32Array(simulatedCells(scene.graph.brain));
  for (let spike = 0; film.times_ms[spike] <= now; spike++)
    glow[film.cells[spike]] = Math.max(Math.exp((film.times_ms[spike] - now) / FADE_MS), LEAST_GLOW);
  cloud.show(scene);
  cloud.light(scene.brain, `spread ${now}`, (cell) => glow[cell]);
}
