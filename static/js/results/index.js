// Any experiment's result. Its heading comes from the result itself, so it cannot stand under another's.

import { taskNamed, taskTitle } from "../catalogue.js";
import { describeSource } from "../describe.js";
import { dateText } from "../format.js";
import { html, nothing, remade } from "../html.js";
import { t } from "../i18n.js";
import { activationResult } from "./activation.js";
import { diagnosisResult } from "./diagnosis.js";
import { gamesResult, lesionResult } from "./games.js";
import { screenResult } from "./screen.js";

const KINDS = {
  activation: activationResult,
  controls: (result) => gamesResult(result),
  diagnosis: diagnosisResult,
  evaluate: (result) => gamesResult(result),
  measure: lesionResult,
  screen: screenResult,
};

/** Such as "Tetris · dqn · dqn-2 · standin". A game that is no longer installed goes by its name. */
export function subjectOf({ task, line, run, brain }) {
  const game = taskNamed(task) ? taskTitle(taskNamed(task)) : task;
  return [game, line, run, brain.name].filter(Boolean).join(" · ");
}

export const resultView = (entry, otherwise = nothing) =>
  remade([entry], () => {
    if (!entry) return otherwise;
    const { kind, result, run, finished } = entry;
    const [{ brain }, task] = [result, result.settings?.task];
    return html`<article class="result" data-kind=${kind}>
      <div class="subject">
        <h3>${t(`result.${kind}`)}: ${subjectOf({ task, line: result.settings?.lines.join(", "), run, brain })}</h3>
        <span class=${brain.measured ? "good" : "caveat"}>${describeSource(brain)}</span>
        <span class="dim">${finished ? dateText(finished) : t("result.soFar")}</span>
      </div>
      ${task && !taskNamed(task) ? t("result.unknownGame") : KINDS[kind](result, entry)}
    </article>`;
  });
