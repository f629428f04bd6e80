// The last decision before the frame on show: what the fly saw of each option, and which DNs tipped it.

import { keyTitle, taskOf } from "../catalogue.js";
import { h } from "../dom.js";
import { fetchQuietly } from "../fetched.js";
import { signed } from "../format.js";
import { html, nothing, remade } from "../html.js";
import { t } from "../i18n.js";
import { meters } from "../path/stage.js";
import { replay } from "../replay.js";
import { every, resource } from "../resource.js";
import { say } from "../terms.js";
import { cellButton } from "./neuron.js";

const RUNNING_MS = 1000; // between decisions while the game runs: more could not be read
const decisionAt = resource((game, { moment }) => fetchQuietly("decision", moment == null ? {} : { moment }));

/** Row 0 is the bottom. */
function thumbnail(picture) {
  const canvas = h("canvas", { width: picture[0].length, height: picture.length, ariaHidden: "true" });
  const context = canvas.getContext("2d");
  picture.toReversed().forEach((row, y) =>
    row.forEach((value, x) => {
      context.fillStyle = `hsl(215 20% ${6 + 90 * value ** 1.5}%)`;
      context.fillRect(x, y, 1, 1);
    }),
  );
  return canvas;
}

function decisionView(task, { pictures, labels, scores, chosen, contributions }) {
  const option = (k) =>
    html`<figure class=${k === chosen ? "chosen" : ""}>
      ${labels.length ? html`<b>${keyTitle(task, labels[k])}</b>` : thumbnail(pictures[k])}
      <figcaption>${signed(scores[k], labels.length ? 2 : 1)}</figcaption>
    </figure>`;
  const largest = Math.max(...contributions.map(({ lift }) => Math.abs(lift)), 1e-9);
  const bar = (cell) => ({
    name: cellButton(cell, cell.body),
    share: Math.abs(cell.lift) / largest,
    text: signed(cell.lift, 2),
    colour: cell.lift < 0 ? "warn" : "accent",
  });
  return html`${
      labels.length && pictures.length
        ? html`<h4>${t("why.seen")}</h4>
            <div id="why-seen">${pictures.map(thumbnail)}</div>`
        : nothing
    }
    <div id="why-places" class=${labels.length ? "keys" : ""}>
      ${[...scores.keys()].sort((a, b) => scores[b] - scores[a]).map(option)}
    </div>
    <h3>${say("why.cells")}</h3>
    ${meters("why-cells", contributions.map(bar))}`;
}

export function why({ live, state }) {
  const game = [state.server, state.task, state.line, state.brain.fingerprint, state.game.seed];
  const decision = state.fly_tick
    ? decisionAt(game, replay || live.paused ? { moment: state.moment } : { time: every(RUNNING_MS) })
    : null;
  const none = html`<p id="why-empty" class="dim">${t(replay && state.fly_tick ? "why.gone" : "why.empty")}</p>`;
  return html`<p class="says">${say("why.says")}</p>
    ${decision ? remade([decision], () => decisionView(taskOf(state), decision)) : none}`;
}
