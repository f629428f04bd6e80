// A fly at a row of keys. Its legs follow the keys that the line presses: this is a cartoon, not a model of a body.

import { cssColour, font, h, reducedMotion, surface } from "../dom.js";

const [WIDTH, HEIGHT] = [240, 190];
const KEYS = { top: 146, height: 36, gap: 4, widest: 54, travel: 5 };
const HIPS = [
  [13, 84],
  [21, 76],
  [22, 62],
]; // from the middle: fore, mid and hind leg
const PERCHES = [
  [24, 124],
  [66, 126],
  [96, 112],
]; // where each waits
const BONE = 56;
const [REACH_MS, HOLD_MS] = [22, 70]; // a press lasts one frame, which is too short to see
const [AMBER, BROWN, DARK] = ["#e0a24a", "#a8692a", "#4a2c14"];

export const canvas = h("canvas", { id: "fly", role: "img" });
const legs = [-1, 1].flatMap((side) =>
  HIPS.map(([x, y], k) => {
    const perch = [WIDTH / 2 + side * PERCHES[k][0], PERCHES[k][1]];
    return { side, hip: [WIDTH / 2 + side * x, y], perch, foot: [...perch] };
  }),
);
const pressedAt = new Map();
let [scene, drawn, drawnAt] = [null, null, 0];

export function show(next) {
  if (next.moment !== scene?.moment) for (const name of next.down) pressedAt.set(name, performance.now());
  scene = next;
  canvas.dataset.down = next.down.join(" ");
}

function keysAt(time) {
  const width = Math.min((WIDTH - 4) / scene.buttons.length, KEYS.widest);
  return scene.buttons.map(({ name, glyph }, k) => ({
    glyph,
    width: width - KEYS.gap,
    x: WIDTH / 2 + width * (k - (scene.buttons.length - 1) / 2),
    down: scene.down.includes(name) || time - pressedAt.get(name) < HOLD_MS,
  }));
}

/** Each key that is down takes the nearest free leg. The others go back to their perches. */
function moveLegs(keys, elapsed) {
  const targets = new Map();
  for (const { x } of keys.filter(({ down }) => down)) {
    const free = legs.filter((leg) => !targets.has(leg));
    const cost = (leg) => Math.abs(leg.perch[0] - x) - leg.hip[1];
    targets.set(free.toSorted((a, b) => cost(a) - cost(b))[0], [x, KEYS.top + KEYS.travel + 2]);
  }
  const share = reducedMotion.matches ? 1 : 1 - Math.exp(-elapsed / REACH_MS);
  for (const leg of legs)
    leg.foot = leg.foot.map((now, axis) => now + share * ((targets.get(leg) ?? leg.perch)[axis] - now));
}

function oval(context, x, y, width, height, fillStyle, turn = 0) {
  context.beginPath();
  context.ellipse(x, y, width, height, turn, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle }).fill();
}

function line(context, points, strokeStyle, lineWidth) {
  context.beginPath();
  for (const point of points) context.lineTo(...point);
  Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" }).stroke();
}

function drawKey(context, { x, width, glyph, down }) {
  const cap = (top, fillStyle) => {
    context.beginPath();
    context.roundRect(x - width / 2, top, width, KEYS.height, 7);
    Object.assign(context, { fillStyle }).fill();
  };
  const top = KEYS.top + (down ? KEYS.travel : 0);
  cap(KEYS.top + KEYS.travel + 1, "#161d2b");
  cap(top, down ? cssColour("photoreceptors") : "#303c54");
  Object.assign(context, { font: font(19, 600), textAlign: "center", textBaseline: "middle" });
  Object.assign(context, { fillStyle: cssColour(down ? "deep" : "ink") }).fillText(glyph, x, top + KEYS.height / 2 + 2);
}

/** Two bones of equal length, with the knee bent outwards and up. */
function drawLeg(context, { hip, foot, side }) {
  const [dx, dy] = [foot[0] - hip[0], foot[1] - hip[1]];
  const length = Math.hypot(dx, dy);
  const bend = (0.55 * side * Math.sqrt(Math.max(BONE ** 2 - length ** 2 / 4, 100))) / length;
  const knee = [hip[0] + dx / 2 + bend * dy, hip[1] + dy / 2 - bend * dx];
  line(context, [hip, knee], BROWN, 5);
  line(context, [knee, foot], AMBER, 3);
  oval(context, ...foot, 4.5, 3, BROWN);
}

function drawBody(context) {
  for (const side of [-1, 1]) {
    oval(context, side * 48, 33, 46, 17, "#9fd3f538", -side * 0.42);
    for (const reach of [-9, 1, 11])
      line(
        context,
        [
          [side * 12, 52],
          [side * 82, 17 + reach],
        ],
        "#9fd3f540",
        0.8,
      );
  }
  oval(context, 0, 33, 19, 27, BROWN);
  for (const [y, width] of [
    [14, 12],
    [23, 17],
    [32, 18],
  ])
    oval(context, 0, y, width, 2.6, DARK);
  oval(context, 0, 62, 26, 25, AMBER);
  for (const x of [-9, 0, 9])
    line(
      context,
      [
        [x, 43],
        [x * 1.2, 60],
      ],
      BROWN,
      1.5,
    );
}

function drawHead(context, blind) {
  oval(context, 0, 90, 25, 20, "#f0bd6c");
  for (const side of [-1, 1]) {
    line(
      context,
      [
        [side * 4, 80],
        [side * 8, 68],
        [side * 15, 63],
      ],
      DARK,
      1.6,
    );
    oval(context, side * 20, 88, 14, 18, "#e23b32", side * 0.2);
    oval(context, side * 20 - 4, 81, 4, 5.5, "#ffffff70", 0.3);
  }
  oval(context, 0, 106, 4.5, 5.5, BROWN);
  if (!blind) return;
  context.beginPath();
  context.roundRect(-37, 73, 74, 27, 9);
  Object.assign(context, { fillStyle: "#252d3f", strokeStyle: cssColour("warn"), lineWidth: 1.5 }).fill();
  context.stroke();
}

export function draw(time) {
  if (!scene || !canvas.clientWidth) return;
  const keys = keysAt(time);
  moveLegs(keys, time - drawnAt);
  drawnAt = time;
  const feet = legs.flatMap(({ foot }) => foot.map(Math.round));
  const picture = JSON.stringify([keys, feet, scene.present, scene.blind, canvas.clientWidth, canvas.clientHeight]);
  if (picture === drawn) return;
  drawn = picture;

  const { context, width, height } = surface(canvas);
  const scale = Math.min(width / WIDTH, height / HEIGHT);
  context.setTransform(scale, 0, 0, scale, (width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2);
  for (const key of keys) drawKey(context, key);
  if (!scene.present) return;
  for (const leg of legs.toReversed()) drawLeg(context, leg);
  const lean = legs.reduce((sum, { foot, perch }) => sum + (foot[1] - perch[1]) * (foot[0] - WIDTH / 2), 0) / 500;
  context.translate(WIDTH / 2, 0);
  drawBody(context);
  context.translate(lean, Math.abs(lean) / 2);
  drawHead(context, scene.blind);
}
