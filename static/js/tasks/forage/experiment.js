// The experiment on the reflex: rewire its circuit, silence a pursuit DN, and rank the wiring among rewired ones.

import { controlLive, toggleOperation } from "../../actions.js";
import { post } from "../../api.js";
import { measureTitle, taskOf } from "../../catalogue.js";
import { REWIRED_GRAPHS } from "../../constants.js";
import { describeError } from "../../errors.js";
import { isOfThisFly, isRunning, jobError, jobStatus, latestResult } from "../../experiments.js";
import { html, lever, nothing, toggle } from "../../html.js";
import { rankFigure } from "../../results/rank.js";
import { prose } from "../../terms.js";

const [PURSUIT_DN, GAMES] = ["DNp09", 12];
const SIDES = ["L", "R"];
const RANKING = { lines: ["reflex"], controls: ["intact", "rewired"], training_seeds: REWIRED_GRAPHS, episodes: GAMES };
const latest = latestResult(
  "controls",
  (entry, live) => isOfThisFly(entry, live) && entry.about.split(", ").includes("rewired"),
);

const lesion = (live, side) =>
  live.interventions.find(
    (made) =>
      made.action === "silence" &&
      (made.neuron?.type ?? made.name) === PURSUIT_DN &&
      (made.neuron ?? made).side === side,
  );

/** Only if it was played with these gains. */
function ranking(live, t) {
  const { summary, settings, measures } = latest(live)?.result ?? {};
  const isOurs =
    settings && Object.entries(settings.entrants.reflex.options).every(([name, value]) => live.options[name] === value);
  const found = isOurs && summary.find(({ control, rank }) => rank && control === "rewired");
  return (
    found &&
    rankFigure(found.rank, t("rank.score", { food: measureTitle(taskOf(live), measures[0].name), ...settings }))
  );
}

function explanation(live, t) {
  const silenced = SIDES.filter((side) => lesion(live, side));
  if (live.rewired && !live.rewiring)
    return live.jobs.rewiring?.error ? describeError(live.jobs.rewiring.error) : t("stage.rewiring");
  if (live.rewiring) return prose(t("says.rewired", { number: live.rewiring.seed }));
  if (silenced.length) return t(`says.silenced.${silenced.join("")}`);
  return prose(t(live.brain.measured ? "says.measured" : "says.unmeasured"));
}

export function experiment(live, t) {
  const running = isRunning(live, "controls");
  const silencer = (side) =>
    toggle({
      id: `silence-pursuit-${side}`,
      on: lesion(live, side),
      title: t(`silence.${side}`),
      act: () => toggleOperation(lesion(live, side), { action: "silence", name: PURSUIT_DN, side }),
    });
  const another = () => controlLive({ rewired: true, rewiring: (live.rewiring.seed + 1) % REWIRED_GRAPHS });
  const rank = ranking(live, t);
  return html`<div class="row">
      ${lever({ id: "rewire", on: live.rewired, title: t("rewire"), act: () => controlLive({ rewired: !live.rewired }) })}
      ${live.rewiring ? html`<button id="another-wiring" @click=${another}>${t("rewire.another")}</button>` : nothing}
      ${SIDES.map(silencer)}
      <button id="rank-start" ?disabled=${running || !live.health.playing} @click=${() => post("controls", RANKING)}>
        ${running ? jobStatus(live, "controls") : t("rank.start", { count: REWIRED_GRAPHS })}
      </button>
    </div>
    <div id="experiment-says" role="status">${explanation(live, t)}</div>
    ${jobError(live, "controls")} ${rank ? html`<div id="ranking">${rank}</div>` : nothing}`;
}
