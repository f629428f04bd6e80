// The games and their lines, as the server declares them. The page knows nothing else about either.

import { get } from "./api.js";
import { wordsOf } from "./i18n.js";

export const catalogue = await get("tasks");

for (const task of catalogue.tasks) task.t = wordsOf(task.name);

export const taskNamed = (name) => catalogue.tasks.find((task) => task.name === name);
export const taskOf = (state) => taskNamed(state.task);
export const lineOf = (state) => taskOf(state).lines.find((line) => line.name === state.line);

/** The line that runs the brain: the chosen one, or a person's rival. */
export const flyOf = (state) => lineOf({ task: state.task, line: lineOf(state).rival ?? state.line });

export function measureTitle(task, name) {
  return task.t(`measure.${name}`, {}, task.measures.find((measure) => measure.name === name)?.title ?? name);
}

export const taskTitle = (task) => task.t("title", {}, task.title);
export const lineTitle = (task, line) => task.t(`line.${line.name}`, {}, line.title);
export const keyTitle = (task, key) =>
  task.t(`key.${key}`, {}, task.buttons.find((button) => button.name === key)?.title ?? key);

/** The game's rules, and the options of the line. */
export const optionsOf = (state) => [...taskOf(state).rules, ...lineOf(state).options];

/** Practice games have seeds of their own, which nobody can ask for. */
export const isPractising = (state) => Boolean(state.learning?.learns_from_this_game);
