// The game panel: it holds the current game's own view, and shows what all games share.

import { catalogue, flyOf, lineOf, measureTitle, taskOf } from "../catalogue.js";
import { $, onChange, setText } from "../dom.js";
import { t } from "../i18n.js";
import { keyButton } from "../keyboard.js";

const modules = {};
let view;

await Promise.all(
  catalogue.tasks.map(async ({ name, has_view: hasView }) => {
    modules[name] = await import(hasView ? `../tasks/${name}/view.js` : "../tasks/plain.js");
  }),
);

const mount = onChange((name) => {
  const task = taskOf({ task: name });
  document.body.dataset.task = name;
  $("stage").replaceChildren();
  $("beside-senses").replaceChildren();
  $("keys").replaceChildren(...task.buttons.map((button) => keyButton(task, button)));
  setText($("game-title"), task.t("title", {}, task.title));
  view = modules[name].mount({ stage: $("stage"), besideSenses: $("beside-senses") });
});

function pace(state, task) {
  const speed =
    state.ticks_per_second == null
      ? t("game.moves", { moves: state.moves_per_second.toFixed(1), length: measureTitle(task, task.length) })
      : t("game.realTime", { times: (state.ticks_per_second / task.ticks_per_second).toFixed(1) });
  const [last, score] = [state.finished.at(-1), task.measures[0].name];
  const before = last
    ? t("game.last", { score: last[score].toLocaleString("en"), measure: measureTitle(task, score) })
    : "";
  return t("game.pace", { tick: state.tick.toLocaleString("en"), speed }) + before;
}

function describeLine(task, line, options) {
  const values = Object.entries(options).map(([name, value]) => [name, task.t(`reading.${value}`, {}, `${value}`)]);
  return task.t(`about.${line.name}`, Object.fromEntries(values), line.about);
}

export function showGame(state, live) {
  const [task, line] = [taskOf(state), lineOf(state)];
  mount(state.task);
  view.show(state, live);
  const waiting = state.waiting && t(state.paused ? "game.paused" : "game.pressKey");
  const message = state.health.playing ? waiting || view.message?.(state) : !state.health.error && t("game.preparing");
  setText($("board-message"), message || "");
  $("board-message").hidden = !message;
  for (const button of $("keys").children) {
    button.classList.toggle("down", state.keys.includes(button.dataset.key));
    button.disabled = !line.rival;
  }
  setText($("pace"), pace(state, task));
  setText(
    $("game-says"),
    line.rival && !state.edited ? describeLine(task, line, state.options) : (view.caption?.(state) ?? ""),
  );
  setText($("who"), describeLine(task, flyOf(state), state.options));
}

/** For a view that draws between frames. */
export const animateGame = (time) => view?.animate?.(time);
