// The controls and the keyboard. They show the server's state, so that every tab agrees.

import { control, opening, post, remember } from "./api.js";
import { connection } from "./connection.js";
import { $, h, onChange, setText } from "./dom.js";
import { openTab } from "./drawer.js";
import { t } from "./i18n.js";
import { goLive } from "./replay.js";

const GAME_KEYS = {
  ArrowLeft: "left",
  ArrowRight: "right",
  ArrowUp: "rotate",
  ArrowDown: "soft_drop",
  Enter: "hard_drop",
};
let state;

/** Learning needs many games, so its lines start at full speed. */
export function chooseLine(line) {
  const learns = (name) => name === "dqn" || name === "plastic";
  const speed = learns(line) ? "max" : learns(state.line) && state.speed === "max" ? 2 : undefined;
  return control({ line, speed });
}

const togglePause = () => control({ paused: !state.paused });
const toggleVision = () => control({ vision: !state.vision });
const step = () => post("step", { ticks: 1 });

$("pause").onclick = togglePause;
$("step").onclick = step;
$("vision").onchange = () => control({ vision: $("vision").checked });
$("speed").onchange = () => control({ speed: Number($("speed").value) || "max" });
$("brain").onchange = () => control({ brain: $("brain").value });
$("line").onchange = () => {
  if ($("line").value === "human") $("line").blur(); // the arrow keys are for the game now
  chooseLine($("line").value);
};
$("seed-form").onsubmit = (event) => {
  event.preventDefault();
  document.activeElement.blur();
  control({ seed: Number($("seed").value) });
};
for (const button of $("keys").children) button.onclick = () => connection.send({ key: button.dataset.key });

// A button that was clicked lets go of the focus, so that Space goes on meaning pause.
addEventListener("click", (event) => event.detail && event.target.closest("button, [type=checkbox]")?.blur());
addEventListener("keydown", (event) => {
  if (!state || event.ctrlKey || event.metaKey || event.altKey) return;
  const typing = event.target.matches("select, input:not([type=checkbox], [type=range])");
  const native = event.target.matches("button, a, input") && (event.key in GAME_KEYS || event.key === " ");
  const shortcuts = {
    " ": togglePause,
    ".": step,
    v: toggleVision,
    l: goLive,
    "/": () => openTab("inspect"),
    "?": () => openTab("about"),
  };
  const gameKey = state.line === "human" && GAME_KEYS[event.key];
  const act = gameKey ? () => connection.send({ key: gameKey }) : shortcuts[event.key.toLowerCase()];
  if (event.key === "Escape") openTab(null);
  else if (act && !typing && !native) {
    event.preventDefault();
    act();
  }
});

async function followAddress() {
  const asked = {
    line: opening.get("line")?.trim().toLowerCase(),
    seed: opening.has("seed") ? Number(opening.get("seed")) : null,
  };
  const changes = Object.entries(asked).filter(([key, value]) => value != null && value !== state[key]);
  if (changes.length) await control(Object.fromEntries(changes));
}

const showChoices = onChange((line, seed, speed, vision) => {
  if (![...$("speed").options].some((option) => option.value === String(speed)))
    $("speed").add(h("option", { value: speed }, `${speed}×`));
  $("line").value = line;
  $("speed").value = line === "human" ? 1 : speed;
  $("speed").disabled = line === "human";
  $("vision").checked = vision;
  setText($("vision-text"), t(vision ? "vision.on" : "vision.off"));
  for (const button of $("keys").children) button.disabled = line !== "human";
  remember({ line, seed });
});
const showSeed = onChange((seed) => ($("seed").value = seed));

export function showControls(live) {
  const first = !state;
  state = live;
  if (first) followAddress();
  setText($("pause"), t(state.paused ? "play" : "pause"));
  $("step").disabled = !state.health.playing;
  showChoices(state.line, state.seed, state.speed, state.vision);
  showSeed(state.seed);
}
