// Records the path from game to keys as a video. Every picture of it says whether the wiring is measured.

import { flyOf, lineOf, lineTitle, taskOf, taskTitle } from "./catalogue.js";
import { isMeasured } from "./connection.js";
import { describeOperation, describeSwitches, describeWiring } from "./describe.js";
import { $, cssColour, download, font, h } from "./dom.js";
import { html } from "./html.js";
import { t } from "./i18n.js";
import { isSpreading, stopSpread } from "./operate/spread.js";
import { toast } from "./toast.js";

const [WIDTH, HEIGHT, MARGIN, TOP, BOTTOM] = [1280, 720, 20, 110, 650];
const COLUMNS = { game: 0.33, eyes: 0.16, brain: 0.33, keys: 0.18 };
const [FRAMES_PER_SECOND, LONGEST_SECONDS] = [30, 60];
const canvas = h("canvas", { width: WIDTH, height: HEIGHT });
const context = canvas.getContext("2d");
let recording = null;

function start() {
  const recorder = new MediaRecorder(canvas.captureStream(FRAMES_PER_SECOND), { videoBitsPerSecond: 6e6 });
  recorder.ondataavailable = ({ data }) => {
    const name = `fruitfly.${data.type.includes("mp4") ? "mp4" : "webm"}`;
    download(data, name);
    toast(() => t("clip.saved", { name }));
  };
  stopSpread(); // it may be of another brain than the one that the clip names
  recorder.start();
  recording = { recorder, began: performance.now(), drawnAt: 0, timer: setTimeout(stop, 1000 * LONGEST_SECONDS) };
}

function stop() {
  clearTimeout(recording.timer);
  recording.recorder.stop();
  recording = null;
}

const seconds = () => Math.floor((performance.now() - recording.began) / 1000);

export const clipButton = () =>
  html`<button id="record" class=${recording ? "warn" : "plain"} @click=${recording ? stop : start}>
    ${recording ? t("clip.stop", { seconds: seconds() }) : t("clip.start")}
  </button>`;

function write(text, x, y, size, colour, room) {
  Object.assign(context, { font: font(size, 600), fillStyle: cssColour(colour) }).fillText(text, x, y, room);
}

/** A stage's canvases and bars, placed as they are on the page, and scaled to fit its column. */
function drawStage(stage, left, width) {
  const parts = [...stage.querySelectorAll(".fill > canvas, .meter :is(i, b, u), .meter > span, .overlay, #winner b")]
    .map((element) => ({ element, box: element.getBoundingClientRect() }))
    .filter(({ box }) => box.width && box.height);
  const frame = stage.querySelector(".body").getBoundingClientRect();
  const scale = Math.min(width / frame.width, (BOTTOM - TOP) / frame.height);
  context.save();
  context.translate(left + (width - scale * frame.width) / 2, (TOP + BOTTOM - scale * frame.height) / 2);
  context.scale(scale, scale);
  for (const { element, box } of parts) {
    const place = [box.left - frame.left, box.top - frame.top, box.width, box.height];
    if (element instanceof HTMLCanvasElement) context.drawImage(element, ...place);
    else if (element.matches(".meter :is(i, b, u)"))
      Object.assign(context, { fillStyle: getComputedStyle(element).backgroundColor }).fillRect(...place);
    else write(element.innerText, place[0], place[1] + 0.75 * box.height, 13, "ink", box.width);
  }
  context.restore();
}

function caption(state) {
  if (!flyOf(state).needs) return t("resting");
  const done = [...describeSwitches(state), ...state.interventions.map(describeOperation)];
  return [`${state.brain.name}: ${describeWiring(state)}`, ...done].join(" · ");
}

/** The clip ends when the path leaves the screen, or the 3D view is lent to an activation. */
export function drawClip(view) {
  if (!recording) return;
  if (!view || isSpreading()) return stop();
  if (performance.now() - recording.drawnAt < 900 / FRAMES_PER_SECOND) return;
  recording.drawnAt = performance.now();
  const [{ state }, task, room] = [view, taskOf(view.state), WIDTH - 2 * MARGIN];
  Object.assign(context, { fillStyle: cssColour("deep") }).fillRect(0, 0, WIDTH, HEIGHT);
  write(
    `FruitFly · ${taskTitle(task)} · ${state.line}: ${lineTitle(task, lineOf(state))}`,
    MARGIN,
    44,
    26,
    "ink",
    room,
  );
  let left = MARGIN;
  for (const [name, share] of Object.entries(COLUMNS)) {
    const [stage, width] = [$(`${name}-stage`), share * room - MARGIN];
    write(stage.querySelector("h2").innerText.replace(/\s+/g, " "), left, TOP - 14, 18, "dim", width);
    drawStage(stage, left, width);
    left += share * room;
  }
  const figures = [...document.querySelectorAll("#stage .stats > div")].filter((each) => each.lastChild.textContent);
  write(figures.map((each) => each.innerText.replace("\n", " ")).join(" · "), MARGIN, BOTTOM + 26, 18, "ink", room);
  write(caption(state), MARGIN, HEIGHT - 16, 18, isMeasured(state) ? "good" : "warn", room);
}
