// The experiment on the reflex: rewire its circuit, silence a pursuit DN, and rank the wiring among rewired ones.

import { control, get, post, remove } from "../../api.js";
import { measureTitle, taskOf } from "../../catalogue.js";
import { h, onChange, setText } from "../../dom.js";
import { rankFigure } from "../../rank.js";
import { describeProgress } from "../../status.js";

const [PURSUIT_DN, REWIRED_GRAPHS, GAMES] = ["DNp09", 19, 12];

export function experiment(t) {
  let state;
  const lesion = (side) =>
    state.interventions.find((made) => made.action === "silence" && made.name === PURSUIT_DN && made.side === side);

  const rewire = h("input", { id: "rewire", type: "checkbox", role: "switch" });
  rewire.onchange = () => control({ rewired: rewire.checked });
  const another = h("button", { id: "another-wiring" }, t("rewire.another"));
  another.onclick = () => control({ rewired: true, rewiring: (state.rewiring.seed + 1) % REWIRED_GRAPHS });
  const silencers = ["L", "R"].map((side) => {
    const button = h("button", { id: `silence-pursuit-${side}`, value: side }, t(`silence.${side}`));
    button.onclick = () =>
      lesion(side)
        ? remove(`interventions?id=${lesion(side).id}`)
        : post("interventions", { action: "silence", name: PURSUIT_DN, side });
    return button;
  });
  const rank = h("button", { id: "rank-start" });
  const asked = { lines: ["reflex"], controls: ["intact", "rewired"], training_seeds: REWIRED_GRAPHS, episodes: GAMES };
  rank.onclick = () => post("controls", asked);
  const says = h("p", { id: "experiment-says", role: "status" });
  const ranking = h("div", { id: "ranking" });

  /** The job of the controls is shared, so its result may be about something else. */
  let latest = 0;
  const showRanking = onChange(async (fingerprint, options) => {
    const number = ++latest;
    const { summary = [], settings, measures } = (await get("controls"))?.result ?? {};
    if (number !== latest) return;
    const [found, played] = [
      summary.find(({ control, rank }) => rank && control === "rewired"),
      settings?.entrants.reflex,
    ];
    const same = ([name, value]) => options[name] === value;
    const ours = found && played?.fingerprint === fingerprint && Object.entries(played.options).every(same);
    const score = ours && t("rank.score", { food: measureTitle(taskOf(state), measures[0].name), ...settings });
    ranking.replaceChildren(...(ours ? [rankFigure(found.rank, score)] : []));
  });

  function explanation() {
    const silenced = ["L", "R"].filter(lesion);
    if (state.rewired && !state.rewiring) return state.jobs.rewiring?.error ?? t("stage.rewiring");
    if (state.rewiring) return t("says.rewired", { number: state.rewiring.seed });
    if (silenced.length) return t(`says.silenced.${silenced.join("")}`);
    return t(state.brain.measured ? "says.measured" : "says.unmeasured");
  }

  return {
    element: h(
      "div",
      { id: "experiment" },
      h(
        "div",
        { className: "row" },
        h("label", { className: "switch off-is-normal" }, rewire, t("rewire")),
        another,
        h("span", { className: "segments" }, silencers),
        rank,
      ),
      says,
      ranking,
    ),
    show(shown) {
      state = shown;
      const job = state.jobs.controls;
      const running = job?.status === "running";
      rewire.checked = state.rewired;
      another.hidden = !state.rewiring;
      for (const button of silencers) button.ariaPressed = Boolean(lesion(button.value));
      rank.disabled = running || !state.health.playing;
      setText(rank, running ? describeProgress(job) : t("rank.start", { count: REWIRED_GRAPHS }));
      setText(says, explanation());
      showRanking(
        state.brain.fingerprint,
        state.options,
        job?.id,
        job?.status,
        running && Math.floor(Date.now() / 500),
      );
    },
  };
}
