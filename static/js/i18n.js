// English and Simplified Chinese. The browser's language decides until the visitor does.

import { $ } from "./dom.js";

const dictionaries = { en: {}, zh: {} };
let language;

/** Loads en.json and zh.json from beside `address`. A game's words go under its name. */
export async function addWords(address, task) {
  const load = async ([name, words]) => {
    const loaded = await (await fetch(new URL(`${name}.json`, address))).json();
    for (const [key, text] of Object.entries(loaded)) words[task ? `${task}:${key}` : key] = text;
  };
  await Promise.all(Object.entries(dictionaries).map(load));
}

const lookUp = (key) => dictionaries[language][key] ?? dictionaries.en[key];
const fill = (text, values) => text.replace(/\{(\w+)\}/g, (_, name) => values[name]);

/** `fallback` is for sentences whose English comes from the server. */
export const t = (key, values = {}, fallback = key) => fill(lookUp(key) ?? fallback, values);

/** As `t`, but a game's own words come first. */
export const wordsOf =
  (task) =>
  (key, values = {}, fallback = key) =>
    fill(lookUp(`${task}:${key}`) ?? lookUp(key) ?? fallback, values);

function speak(chinese) {
  language = chinese ? "zh" : "en";
  document.documentElement.lang = chinese ? "zh-CN" : "en";
  Object.assign(
    $("language"),
    chinese ? { textContent: "English", lang: "en" } : { textContent: "中文", lang: "zh-CN" },
  );
  for (const element of document.querySelectorAll("[data-t]")) element.textContent = t(element.dataset.t);
  for (const element of document.querySelectorAll("[data-label]")) element.ariaLabel = t(element.dataset.label);
  for (const element of document.querySelectorAll("[data-placeholder]"))
    element.placeholder = t(element.dataset.placeholder);
}

await addWords(new URL("../locales/", import.meta.url));
speak((localStorage.getItem("language") ?? navigator.language).startsWith("zh"));
$("language").onclick = () => {
  speak(language === "en");
  localStorage.setItem("language", document.documentElement.lang);
};
