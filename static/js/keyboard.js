// The keyboard: a person's keys, also from the pad on the screen, and the shortcuts.

import { changeSpeed, step, togglePause, toggleSilence, toggleVision } from "./actions.js";
import { keyTitle, lineOf, taskOf } from "./catalogue.js";
import { connection } from "./connection.js";
import { $ } from "./dom.js";
import { html } from "./html.js";
import { goTo, where } from "./place.js";
import { goLive } from "./replay.js";
import { dismissTip } from "./terms.js";
import { dismissToast } from "./toast.js";

const held = new Set();

/** A key that is not held is tapped, and repeats as the keyboard repeats it. Any key ends a pause. */
function press(button) {
  if (held.has(button.name)) return;
  if (button.held) held.add(button.name);
  goLive();
  connection.send({ key: button.name, down: button.held || undefined, resume: true });
}

function release(name) {
  if (held.delete(name)) connection.send({ key: name, down: false });
}

export function keyPad(state) {
  const task = taskOf(state);
  const key = (button) =>
    html`<button
      data-key=${button.name}
      class=${state.keys.includes(button.name) ? "down" : ""}
      aria-label=${keyTitle(task, button.name)}
      @pointerdown=${() => press(button)}
      @pointerup=${() => release(button.name)}
      @pointerleave=${() => release(button.name)}
      @click=${(event) => event.detail || press({ name: button.name })}
    >
      ${button.glyph}
    </button>`;
  return html`<div id="pad">${task.buttons.map(key)}</div>`;
}

function search() {
  goTo("operate", "inspect");
  requestAnimationFrame(() => $("search")?.focus()); // once it has been drawn
}

const SHORTCUTS = {
  " ": togglePause,
  p: togglePause,
  ".": step,
  "-": (live) => changeSpeed(live, -1),
  "+": (live) => changeSpeed(live, 1),
  "=": (live) => changeSpeed(live, 1),
  v: toggleVision,
  s: toggleSilence,
  l: goLive,
  "/": search,
  "?": () => $("about").showModal(),
};

/** Whether the element with the focus has a use for this key. */
function isTaken({ target, key }, forGame) {
  if (!target.checkVisibility()) return false; // as in a dialog that has just closed
  if (target.matches("input:not([type=checkbox], [type=range])") || target.closest("dialog")) return true;
  if (target.matches("[type=range]")) return key.startsWith("Arrow") && !forGame;
  // A button keeps the focus only if it was reached by the keyboard. A person's game still gets its own keys.
  return target.matches("button, a, summary, input") && (key === "Enter" || (key === " " && !forGame));
}

export function listenToKeys(liveState) {
  const gameButton = ({ code }) =>
    lineOf(liveState()).rival && where().place !== "lab"
      ? taskOf(liveState()).buttons.find(({ codes }) => codes.includes(code))
      : undefined;

  addEventListener("keydown", (event) => {
    if (event.key === "Escape") [dismissTip, dismissToast].forEach((dismiss) => dismiss());
    if (!liveState() || event.ctrlKey || event.metaKey || event.altKey) return;
    const button = gameButton(event);
    const act = button ? () => press(button) : SHORTCUTS[event.key.toLowerCase()];
    if (!act || isTaken(event, button)) return;
    event.preventDefault();
    act(liveState());
  });
  addEventListener("keyup", (event) => liveState() && release(gameButton(event)?.name));
  addEventListener("blur", () => held.forEach(release));

  // What was clicked lets go of the focus, so that Space goes on meaning what it did. That comes before the click's own
  // work, or a dialog that it opens would hand the focus back.
  const letGo = ({ detail: clicks, target }) => clicks && target.closest("button, a, summary, [type=checkbox]")?.blur();
  addEventListener("click", letGo, true);
}
