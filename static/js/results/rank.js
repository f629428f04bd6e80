// The intact wiring's score among those of rewired graphs, as a strip of dots.

import { fixed, pText } from "../format.js";
import { html, percent } from "../html.js";
import { say } from "../terms.js";

const STACKED_WITHIN = 0.025; // of the axis: dots nearer than this sit on top of each other
const LEVELS = 5;

export function rankFigure({ intact, rewired, place, p }, score) {
  const [low, high] = [Math.min(0, intact, ...rewired), Math.max(1, intact, ...rewired)];
  const share = (value) => (value - low) / (high - low);
  const sorted = rewired.toSorted((a, b) => a - b);
  const dot = (value, level, kind) =>
    html`<i
      class=${kind}
      title=${fixed(value, 1)}
      style="left: ${percent(share(value))}; bottom: ${0.3 * level}rem"
    ></i>`;
  const below = (value, k) => sorted.slice(0, k).filter((other) => share(value) - share(other) < STACKED_WITHIN).length;
  const [own, least, most] = [intact, sorted[0], sorted.at(-1)].map((value) => fixed(value, 1));
  return html`<figure class="rank">
    <div aria-hidden="true">
      ${sorted.map((value, k) => dot(value, below(value, k) % LEVELS, "rewired"))}${dot(intact, 0, "intact")}
    </div>
    <figcaption>
      ${say("rank.says", { place, of: rewired.length + 1, p: pText(p), intact: own, least, most, score })}
    </figcaption>
  </figure>`;
}
