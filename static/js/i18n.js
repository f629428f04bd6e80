// English and Simplified Chinese. The browser's language decides until the visitor does.

const dictionaries = { en: {}, zh: {} };
export let language;

/** Loads en.json and zh.json from beside `address`. A game's words go under its name. */
export async function addWords(address, task) {
  const load = async ([name, words]) => {
    const loaded = await (await fetch(new URL(`${name}.json`, address))).json();
    for (const [key, text] of Object.entries(loaded)) words[task ? `${task}:${key}` : key] = text;
  };
  await Promise.all(Object.entries(dictionaries).map(load));
}

const lookUp = (key) => dictionaries[language][key] ?? dictionaries.en[key];

/** `{cells}` is a value, and `{cells|cell|cells}` the word that suits that number. */
export const fill = (text, values) =>
  text.replace(/\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/g, (_, name, one, many) =>
    one === undefined ? values[name] : Number(values[name]) === 1 ? one : many,
  );

/** `fallback` is for sentences whose English comes from the server. */
export const t = (key, values = {}, fallback = key) => fill(lookUp(key) ?? fallback, values);

/** As `t`, but a game's own words come first. */
export const wordsOf =
  (task) =>
  (key, values = {}, fallback = key) =>
    fill(lookUp(`${task}:${key}`) ?? lookUp(key) ?? fallback, values);

/** What follows `prefix` in every key that has it. */
export const namesAfter = (prefix) =>
  Object.keys(dictionaries.en)
    .filter((key) => key.startsWith(prefix))
    .map((key) => key.slice(prefix.length));

function speak(chinese) {
  language = chinese ? "zh" : "en";
  document.documentElement.lang = chinese ? "zh-CN" : "en";
}

export function switchLanguage() {
  speak(language === "en");
  localStorage.setItem("language", document.documentElement.lang);
}

await addWords(new URL("../locales/", import.meta.url));
speak((localStorage.getItem("language") ?? navigator.language).startsWith("zh"));
