// A person's keys, from the real keyboard and from the one on the screen.

import { connection } from "./connection.js";
import { h } from "./dom.js";

const held = new Set();

/** A key that is not held is tapped, and repeats as the keyboard repeats it. */
export function pressKey(button) {
  if (held.has(button.name)) return;
  if (button.held) held.add(button.name);
  connection.send({ key: button.name, down: button.held || undefined });
}

export function releaseKey(name) {
  if (held.delete(name)) connection.send({ key: name, down: false });
}

export function keyButton(task, button) {
  const title = task.t(`key.${button.name}`, {}, button.title);
  const element = h("button", { ariaLabel: title, title }, button.glyph, h("small", {}, title));
  element.dataset.key = button.name;
  element.onpointerdown = () => element.disabled || pressKey(button);
  element.onpointerup = element.onpointerleave = () => releaseKey(button.name);
  element.onclick = (event) => event.detail || connection.send({ key: button.name }); // by Enter or Space
  return element;
}

addEventListener("blur", () => held.forEach(releaseKey));
