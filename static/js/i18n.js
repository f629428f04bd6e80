// English and Simplified Chinese. The browser's language decides until the visitor does.

import { $ } from "./dom.js";

const load = async (language) => (await fetch(`/static/locales/${language}.json`)).json();
const [en, zh] = await Promise.all([load("en"), load("zh")]);
let words = en;

/** `fallback` is for sentences whose English comes from the server. */
export function t(key, values = {}, fallback = key) {
  return (words[key] ?? en[key] ?? fallback).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

function speak(chinese) {
  words = chinese ? zh : en;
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

speak((localStorage.getItem("language") ?? navigator.language).startsWith("zh"));
$("language").onclick = () => {
  speak(words === en);
  localStorage.setItem("language", document.documentElement.lang);
};
