// The glossary. Its terms are found in any sentence, and explain themselves on hover, focus or touch.

import { h } from "./dom.js";
import { html } from "./html.js";
import { language, namesAfter, t } from "./i18n.js";

const TERMS = namesAfter("term.");
const MARGIN = 8;
const tip = h("div", { id: "tip", role: "tooltip", popover: "manual" });
const patterns = {};
let explained = null; // the element that the tip is about

export const term = (name, words) =>
  html`<span class="term" role="term" tabindex="0" data-term=${name} aria-describedby="tip">${words}</span>`;

/** A group for each term. Letters on either side would make it part of another word. */
const pattern = () =>
  (patterns[language] ??= new RegExp(
    TERMS.map((name) => `(?<![a-z])(${t(`terms.${name}`)})(?![a-z])`).join("|"),
    "gi",
  ));

/** The text, with the first mention of each term marked. */
export function prose(text) {
  const [parts, seen] = [[], new Set()];
  let done = 0;
  for (const match of text.matchAll(pattern())) {
    const name = TERMS[match.slice(1).findIndex(Boolean)];
    if (seen.has(name)) continue;
    seen.add(name);
    parts.push(text.slice(done, match.index), term(name, match[0]));
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)];
}

/** A sentence of the page's own, with its terms marked. */
export const say = (key, values) => prose(t(key, values));

function explain(element) {
  explained = element;
  tip.togglePopover(false);
  if (!element) return;
  tip.textContent = t(`term.${element.dataset.term}`);
  tip.showPopover(); // afresh, so that it comes above any dialog
  const [word, box] = [element.getBoundingClientRect(), tip.getBoundingClientRect()];
  const left = Math.min(word.left, document.documentElement.clientWidth - box.width - MARGIN);
  const fitsBelow = word.bottom + box.height + MARGIN < innerHeight;
  tip.style.left = `${Math.max(left, MARGIN)}px`;
  tip.style.top = `${fitsBelow ? word.bottom : word.top - box.height}px`;
}

function follow({ target }) {
  const element = target.closest?.(".term") ?? null;
  if (target !== tip && element !== explained) explain(element);
}

export const dismissTip = () => explain(null);

document.body.append(tip);
addEventListener("pointerover", follow);
addEventListener("focusin", follow);
