// The first stage: it holds the current game's own view, and shows what all games share.

import { playAgain } from "../actions.js";
import { catalogue, isPractising, lineOf, measureTitle, taskOf, taskTitle } from "../catalogue.js";
import { describeLine } from "../describe.js";
import { h, onChange } from "../dom.js";
import { count } from "../format.js";
import { html, nothing } from "../html.js";
import { t } from "../i18n.js";
import { keyPad } from "../keyboard.js";
import { replay } from "../replay.js";
import { stage } from "./stage.js";

const modules = {};
const holder = h("div", { id: "stage" });
export const besideSenses = h("div", { id: "beside-senses" });
let mounted;

await Promise.all(
  catalogue.tasks.map(async ({ name, has_view: hasView }) => {
    modules[name] = await import(hasView ? `../tasks/${name}/view.js` : "../tasks/plain.js");
  }),
);

const mount = onChange((name) => {
  for (const element of [holder, besideSenses]) element.replaceChildren();
  mounted = modules[name].mount({ stage: holder, besideSenses });
});

function message(state) {
  if (!state.health.playing) return state.health.error ? "" : t("game.preparing");
  const ending = mounted.message?.(state);
  if (ending || !state.rival || replay) return ending;
  return state.waiting ? t("game.pressKey") : state.paused ? t("game.paused") : "";
}

/** It stands above the board, since a person who has won may play on. */
const verdict = ({ state, live }) =>
  html`<p id="winner" role="status" class=${state.winner}>
    <b>${t(`winner.${state.winner}`)}</b>
    <button id="again" class="accent" @click=${() => playAgain(live)}>${t("game.again")}</button>
  </p>`;

function lastGame(state) {
  const [task, last] = [taskOf(state), state.finished.at(-1)];
  if (isPractising(state)) return t("game.practising", state.learning);
  const score = task.measures[0].name;
  return last ? t("game.last", { score: count(last[score]), measure: measureTitle(task, score) }) : "";
}

export function gameStage(view) {
  const [{ state }, task, line] = [view, taskOf(view.state), lineOf(view.state)];
  mount(state.task);
  const shown = message(state);
  return stage("game", {
    title: taskTitle(task),
    says: line.rival && !state.edited ? describeLine(task, line, state.options) : (mounted.caption?.(state) ?? ""),
    tools: html`<span id="last-game" class="dim">${lastGame(state)}</span>`,
    body: html`${state.winner ? verdict(view) : nothing} ${holder}
      <p id="board-message" class="overlay" ?hidden=${!shown}>${shown || ""}</p>
      ${line.rival ? keyPad(state) : nothing}`,
  });
}

export const showGame = ({ state, live }) => mounted.show(state, live);

/** For a view that draws between frames. */
export const animateGame = (time) => mounted?.animate?.(time);
