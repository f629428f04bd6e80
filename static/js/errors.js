// The server words its refusals in English, and for programs too. errors.json has the page's words for each sentence.

import { html, nothing } from "./html.js";
import { fill, language, t } from "./i18n.js";

/** "No run {name}." matches "No run x.", with the group `name`. */
function patternOf(template) {
  const literal = template.replace(/[.*+?^$()|[\]\\]/g, "\\$&");
  return new RegExp(`^${literal.replace(/\{(\w+)\}/g, "(?<$1>.*)")}$`);
}

const known = await (await fetch(new URL("../locales/errors.json", import.meta.url))).json();
const rules = Object.entries(known).map(([template, words]) => ({ pattern: patternOf(template), words }));

/** Null if the page has no words for it. */
function reword(sentence) {
  const rule = rules.find(({ pattern }) => pattern.test(sentence));
  return rule ? fill(rule.words[language] ?? sentence, sentence.match(rule.pattern).groups ?? {}) : null;
}

/** Whatever is reworded, or cannot be, is a click away as the server sent it. */
export function describeError(message) {
  const sentences = message.split(/(?<=\.) (?=[A-Z])/);
  const said = sentences.map((sentence) => reword(sentence) ?? (language === "en" ? sentence : ""));
  const text = said.filter(Boolean).join(" ") || t("error.unknown");
  const hidesSomething = language === "en" ? text !== message : said.includes("");
  const original = html`<details>
    <summary>${t("error.details")}</summary>
    <span lang="en">${message}</span>
  </details>`;
  return html`<span>${text}</span>${hidesSomething ? original : nothing}`;
}
