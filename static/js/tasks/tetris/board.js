// Draws one board, with the places that the player is weighing.

import { surface } from "../../dom.js";

const [COLUMNS, WINDOW] = [10, 6];
const KINDS = "IOTSZJL";
const COLOURS = ["#4cb8dc", "#dcbc4c", "#a47ce0", "#54bc8c", "#dc6c6c", "#6484e4", "#e09450"];
const PREVIEWS = { I: "4567", O: "1256", T: "1456", S: "1245", Z: "0156", J: "0456", L: "2456" }; // cells of a 4×2 box
const RAMP = [
  [38, 52, 122],
  [31, 158, 150],
  [253, 231, 37],
];

function tint(share) {
  const [from, to] = share < 0.5 ? RAMP : RAMP.slice(1);
  const along = share < 0.5 ? 2 * share : 2 * share - 1;
  return `rgb(${from.map((value, k) => value + (to[k] - value) * along)})`;
}

function tile(context, x, y, colour, inset = 0.05) {
  context.fillStyle = colour;
  context.beginPath();
  context.roundRect(x + inset, y + inset, 1 - 2 * inset, 1 - 2 * inset, 0.14);
  context.fill();
}

function outline(context, cells, colour, width) {
  const has = (x, y) => cells.some(([a, b]) => a === x && b === y);
  Object.assign(context, { strokeStyle: colour, lineWidth: width, lineCap: "round" });
  context.beginPath();
  for (const [x, y] of cells) {
    for (const [dx, dy] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
    ].filter(([dx, dy]) => !has(x + dx, y + dy))) {
      context.moveTo(x + (dx > 0), y + (dy > 0));
      context.lineTo(x + (dx >= 0), y + (dy >= 0));
    }
  }
  context.stroke();
}

function drawPlan(context, { places, scores, looking_at: looking, chosen, window: corner }, glancing) {
  const cellsOf = (index) => places[index].map((cell) => [cell % COLUMNS, Math.floor(cell / COLUMNS)]);
  const [low, high] = [Math.min(...scores), Math.max(...scores)];
  for (const index of [...scores.keys()].sort((a, b) => scores[a] - scores[b])) {
    const share = high > low ? ((scores[index] - low) / (high - low)) ** 3 : 0; // cubed, to spread out the contenders
    for (const [x, y] of cellsOf(index)) tile(context, x, y, tint(share), 0.22);
  }
  outline(context, cellsOf(looking), chosen == null ? "#fff" : tint(1), 0.1);
  if (glancing && chosen == null) drawWindow(context, corner);
}

/** What the fly is shown. */
function drawWindow(context, corner) {
  Object.assign(context, { strokeStyle: "#f0e442d0", lineWidth: 0.08 }).setLineDash([0.2, 0.25]);
  context.strokeRect(...corner, WINDOW, WINDOW);
}

export function drawBoard(canvas, game, plan, glancing) {
  const { context, width, height } = surface(canvas);
  const rows = game.board.length;
  const size = Math.min(width / COLUMNS, height / rows);
  context.setTransform(size, 0, 0, -size, (width - COLUMNS * size) / 2, (height + rows * size) / 2);
  context.rect(-0.05, -0.05, COLUMNS + 0.1, rows + 0.1);
  context.clip();
  Object.assign(context, { fillStyle: "#05070c" }).fill();
  game.board.forEach((row, down) =>
    row.forEach((kind, x) => tile(context, x, rows - 1 - down, COLOURS[kind - 1] ?? "#111826")),
  );
  for (const [x, y] of game.falling) tile(context, x, y, "#f2f5fa");
  if (plan.places) drawPlan(context, plan, glancing);
  else outline(context, game.landing, plan.window ? "#fff" : "#fff6", 0.06);
  if (!plan.places && plan.window) drawWindow(context, plan.window);
}

export function drawPreview(canvas, kind) {
  const { context, width } = surface(canvas);
  context.scale(width / 4, width / 4);
  for (const cell of PREVIEWS[kind]) tile(context, cell % 4, cell >> 2, COLOURS[KINDS.indexOf(kind)]);
}
