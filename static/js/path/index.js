// The path: game, eyes, brain, keys. Its templates are drawn first, and then its canvases, which need their sizes.

import { html, nothing } from "../html.js";
import { animateBrain, brainStage, showBrain } from "./brain.js";
import { evidence, showEvidence } from "./evidence.js";
import { eyesStage, showEyes } from "./eyes.js";
import { animateGame, gameStage, showGame } from "./game.js";
import { animateKeys, keysStage, showKeys } from "./keys.js";

export const path = (view, place) =>
  html`${gameStage(view)} ${eyesStage(view)} ${brainStage(view, place)} ${keysStage(view)}
  ${place === "watch" ? evidence(view) : nothing}`;

export function showPath(view) {
  for (const show of [showGame, showEyes, showBrain, showKeys, showEvidence]) show(view);
}

export function animatePath(time) {
  for (const animate of [animateGame, animateBrain, animateKeys]) animate(time);
}
