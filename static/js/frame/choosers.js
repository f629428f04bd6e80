// The choice of a player, and of a brain.

import { chooseLine, controlAfresh } from "../actions.js";
import { post } from "../api.js";
import { catalogue, lineOf, lineTitle, taskOf } from "../catalogue.js";
import { describeLine } from "../describe.js";
import { aboutOf } from "../fetched.js";
import { count } from "../format.js";
import { html, nothing, repeat } from "../html.js";
import { t } from "../i18n.js";
import { dialog } from "./dialog.js";
import { fetchButton, termsOf } from "./downloads.js";

const choice = ({ name, title, says, chosen, disabled, act }) =>
  html`<button class="choice" value=${name} aria-pressed=${chosen} ?disabled=${disabled} @click=${act}>
    <span><b>${name}</b> ${title}</span><small>${says}</small>
  </button>`;

const GROUPS = {
  brain: (line) => line.needs && !line.rival,
  person: (line) => line.rival,
  code: (line) => !line.needs && !line.rival,
};

export const playerDialog = (live) =>
  dialog("players", (close) => {
    const task = taskOf(live);
    const player = (line) =>
      choice({
        name: line.name,
        title: lineTitle(task, line),
        says: GROUPS.code(line) ? "" : describeLine(task, line, live.options),
        chosen: line.name === live.line,
        act() {
          close();
          if (line.name !== live.line) chooseLine(live, line.name);
        },
      });
    const group = ([name, belongs]) =>
      task.lines.some(belongs)
        ? html`<h3>${t(`players.${name}`)}</h3>
            <div class="choices">${task.lines.filter(belongs).map(player)}</div>`
        : nothing;
    return Object.entries(GROUPS).map(group);
  });

/** The current line if it can use that kind of brain, or else the first of this game's that can. */
const lineFor = (live, kind) => [lineOf(live), ...taskOf(live).lines].find(({ kinds }) => kinds.includes(kind));

function cutting(live, close) {
  const start = () => {
    close();
    post("circuit");
  };
  return html`<div class="row">
    <button id="circuit" class="accent" ?disabled=${live.jobs.circuit?.status === "running"} @click=${start}>
      ${t("circuit.start", { cells: catalogue.circuit_cells, brain: live.whole_brain })}
    </button>
  </div>`;
}

export const brainDialog = (live) =>
  dialog("brains", (close) => {
    const about = aboutOf(live);
    if (!about) return nothing;
    const brain = (name) => {
      const [kind, chosen] = [about.kinds[name], name === live.brain.name.split(".")[0]];
      const line = lineFor(live, kind);
      const sizes = { neurons: count(live.brain.neurons), edges: count(live.brain.edges) };
      const use = line ? line !== lineOf(live) && t("brains.by", { line: line.name }) : kind && t("brains.unsuited");
      const source = about.measured_brains[name];
      const origin = source ? t(`brains.source.${source}`) : t(`brains.named.${name}`, {}, "");
      return choice({
        name,
        title: t(`brains.kind.${kind}`),
        says: [origin, chosen && t("brain.size", sizes), use].filter(Boolean).join(" "),
        chosen,
        disabled: Boolean(kind) && !line,
        act() {
          close();
          if (line && line !== lineOf(live)) chooseLine(live, line.name, name);
          else if (!chosen || live.brain_replaced) controlAfresh(live, { brain: name });
        },
      });
    };
    const offers = about.downloads.filter(({ here }) => !here);
    const offer = (each) =>
      html`<div class="offer">
        <p>${t(`brains.source.${each.source}`)} ${termsOf(each)}</p>
        ${fetchButton(live, each, close)}
      </div>`;
    return html`<div class="choices">${repeat(about.brains, (name) => name, brain)}</div>
      ${lineFor(live, "circuit") ? cutting(live, close) : nothing}
      ${offers.length ? html`<h3>${t("fetch.heading")}</h3>` : nothing} ${offers.map(offer)}`;
  });
