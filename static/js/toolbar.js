// The controls and the shortcuts. They show the server's state, so that every tab agrees.

import { control, opening, post, remember } from "./api.js";
import { catalogue, lineOf, taskOf } from "./catalogue.js";
import { $, h, onChange, setText } from "./dom.js";
import { openTab } from "./drawer.js";
import { t } from "./i18n.js";
import { pressKey, releaseKey } from "./keyboard.js";
import { goLive } from "./replay.js";

let state;

/** Learning from reward needs many games, so its lines start at full speed. */
export function chooseLine(line, brain) {
  const leavingPractice = lineOf(state).practises && state.speed === "max";
  const speed = lineOf({ ...state, line }).practises ? "max" : leavingPractice ? taskOf(state).speed : undefined;
  return control({ line, speed, brain });
}

/** If the line cannot use that kind of brain, takes one of this game's that can. */
function chooseBrain({ value: brain, dataset: { kind } }) {
  const suits = ({ needs, kinds }) => !needs || kinds.includes(kind);
  const other = taskOf(state).lines.find(({ kinds }) => kinds.includes(kind));
  return suits(lineOf(state)) || !other ? control({ brain }) : chooseLine(other.name, brain);
}

const togglePause = () => control({ paused: !state.paused });
const toggleVision = () => control({ vision: !state.vision });
const toggleSilence = () => control({ silenced: !state.silenced });
const step = () => post("step", { ticks: 1 });

$("pause").onclick = togglePause;
$("step").onclick = step;
$("vision").onchange = () => control({ vision: $("vision").checked });
$("silence").onchange = () => control({ silenced: $("silence").checked });
$("speed").onchange = () => control({ speed: Number($("speed").value) || "max" });
$("brain").onchange = async () => {
  if (!(await chooseBrain($("brain").selectedOptions[0]))) $("brain").value = state.brain.name;
};
$("line").onchange = async () => {
  if (lineOf({ ...state, line: $("line").value }).rival) $("line").blur(); // the arrow keys are for the game now
  if (!(await chooseLine($("line").value))) $("line").value = state.line;
};
$("seed-form").onsubmit = (event) => {
  event.preventDefault();
  document.activeElement.blur();
  control({ seed: Number($("seed").value) });
};

const gameButton = (event) =>
  lineOf(state).rival && taskOf(state).buttons.find(({ codes }) => codes.includes(event.code));

// A button that was clicked lets go of the focus, so that Space goes on meaning pause.
addEventListener("click", (event) => event.detail && event.target.closest("button, [type=checkbox]")?.blur());
addEventListener("keyup", (event) => state && releaseKey(gameButton(event)?.name));
addEventListener("keydown", (event) => {
  if (!state || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.matches("select, input:not([type=checkbox], [type=range])");
  const native = event.target.matches("button, a, input") && /^(Arrow|Enter| )/.test(event.key);
  const shortcuts = {
    " ": togglePause,
    ".": step,
    v: toggleVision,
    s: toggleSilence,
    l: goLive,
    "/": () => openTab("inspect"),
    "?": () => openTab("about"),
  };
  const button = gameButton(event);
  const act = button ? () => pressKey(button) : shortcuts[event.key.toLowerCase()];
  if (event.key === "Escape") openTab(null);
  else if (act && !typing && !native) {
    event.preventDefault();
    act();
  }
});

async function followAddress() {
  const [task, line] = ["task", "line"].map((key) => opening.get(key)?.trim().toLowerCase());
  // An address from before there were several games names only a line, of the first game.
  const asked = { task: task ?? (line && catalogue.tasks[0].name), line };
  const seed = opening.has("seed") && Number(opening.get("seed")) !== state.seed ? Number(opening.get("seed")) : null;
  if (seed != null || Object.entries(asked).some(([key, value]) => value && value !== state[key]))
    await control({ ...asked, seed });
}

const showTasks = onChange((current) => {
  const tab = (task) => {
    const onclick = () => control({ task: task.name, paused: false });
    const button = h("button", { onclick, ariaPressed: task.name === current }, task.t("title", {}, task.title));
    button.dataset.task = task.name;
    return button;
  };
  $("games").replaceChildren(...catalogue.tasks.map(tab));
  const task = taskOf({ task: current });
  const option = ({ name, title }) => h("option", { value: name }, `${name}: ${task.t(`line.${name}`, {}, title)}`);
  $("line").replaceChildren(...task.lines.map(option));
});

const showChoices = onChange((task, line, seed, speed, vision, silenced) => {
  const { rival, needs } = lineOf({ task, line });
  if (![...$("speed").options].some((option) => option.value === String(speed)))
    $("speed").add(h("option", { value: speed }, `${speed}×`));
  $("line").value = line;
  Object.assign($("speed"), { value: rival ? 1 : speed, disabled: Boolean(rival) });
  Object.assign($("vision"), { checked: vision, disabled: !needs });
  Object.assign($("silence"), { checked: silenced, disabled: !needs });
  setText($("vision-text"), t(vision ? "vision.on" : "vision.off"));
  remember({ task, line, seed });
});
const showSeed = onChange((seed) => ($("seed").value = seed));

export function showControls(live) {
  const first = !state;
  state = live;
  if (first) followAddress();
  setText($("pause"), t(state.paused ? "play" : "pause"));
  $("step").disabled = !state.health.playing;
  showTasks(state.task);
  showChoices(state.task, state.line, state.seed, state.speed, state.vision, state.silenced);
  showSeed(state.seed);
}
