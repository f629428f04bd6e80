// The shapes of the game: an orchard at night, a spider on its thread, the fly, and the fruit that it is after.

export const [WIDTH, HEIGHT] = [460, 580];
const HIT_RADIUS = 3; // the fly's part of the 7.5 within which a bullet hits
const BULLET_COLOURS = ["#ff5470", "#56b4e9", "#9ee7ff", "#c39bff", "#f5b942", "#ff9ad5"]; // aimed, then by card
const SKIES = [
  ["#0d1424", "#070a12"],
  ["#0f2026", "#070d12"],
  ["#1b1630", "#090a16"],
  ["#2a1322", "#0d0812"],
];

export const bulletColour = (kind) => BULLET_COLOURS[kind % BULLET_COLOURS.length];

function oval(context, x, y, width, height, colour, turn = 0) {
  context.beginPath();
  context.ellipse(x, y, width, height, turn, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: colour }).fill();
}

/** A function from a number to a picture that is painted only once. */
function sprites(width, height, paint) {
  const made = [];
  return (number) => {
    if (!made[number]) {
      made[number] = Object.assign(document.createElement("canvas"), { width, height });
      paint(made[number].getContext("2d"), number);
    }
    return made[number];
  };
}

export const bulletSprite = sprites(54, 54, (context, kind) => {
  const glow = context.createRadialGradient(27, 27, 10, 27, 27, 27);
  glow.addColorStop(0, `${bulletColour(kind)}80`);
  glow.addColorStop(1, `${bulletColour(kind)}00`);
  oval(context, 27, 27, 27, 27, glow);
  oval(context, 27, 27, 13.5, 13.5, bulletColour(kind));
  oval(context, 27, 27, 7, 7, "#fff");
});

export const backdrop = sprites(WIDTH, HEIGHT, (context, stage) => {
  const sky = context.createLinearGradient(0, 0, 0, HEIGHT);
  SKIES[stage % SKIES.length].forEach((colour, k) => sky.addColorStop(k, colour));
  Object.assign(context, { fillStyle: sky }).fillRect(0, 0, WIDTH, HEIGHT);
  for (let leaf = 0; leaf < 46; leaf++) {
    const inward = 34 * Math.abs(Math.sin(7.3 * leaf + stage));
    const x = leaf % 2 ? inward : WIDTH - inward;
    oval(context, x, (leaf * 137) % HEIGHT, 34, 13, "#5fd0a00d", 2.1 * leaf);
  }
  context.strokeStyle = "#ffffff0e"; // the web
  for (let k = 1; k < 10; k++) {
    context.beginPath();
    context.arc(WIDTH / 2, -20, 26 * k, 0, Math.PI);
    context.moveTo(WIDTH / 2, -20);
    context.lineTo(WIDTH / 2 + 250 * Math.cos((k * Math.PI) / 10), -20 + 250 * Math.sin((k * Math.PI) / 10));
    context.stroke();
  }
});

export function drawSpider(context, [x, y], frame, struck) {
  context.save();
  context.beginPath();
  context.moveTo(WIDTH / 2, -140);
  context.lineTo(x, y - 20);
  Object.assign(context, { strokeStyle: "#ffffff45", lineWidth: 1 }).stroke();
  context.translate(x, y);
  Object.assign(context, { strokeStyle: "#8f7bc0", lineWidth: 3, lineCap: "round", lineJoin: "round" });
  context.beginPath();
  for (const side of [-1, 1]) {
    for (let leg = 0; leg < 4; leg++) {
      const sway = 3 * Math.sin(frame / 9 + 1.7 * leg + side);
      context.moveTo(side * 6, 4);
      context.lineTo(side * (26 + 2 * (leg % 3)), -20 + 11 * leg + sway);
      context.lineTo(side * (42 - 4 * Math.abs(leg - 1)), -14 + 16 * leg + sway);
    }
  }
  context.stroke();
  oval(context, 0, -11, 17, 20, struck ? "#9582cc" : "#5c4a8f");
  oval(context, 0, -13, 4, 10, "#ff6b81");
  oval(context, 0, 12, 12, 11, struck ? "#ab9adb" : "#7461ab");
  for (const side of [-1, 1]) {
    oval(context, side * 5, 14, 3.4, 3.4, "#fff");
    oval(context, side * 5, 15.2, 1.7, 1.7, "#1a1030");
  }
  context.restore();
}

export function drawFly(context, [x, y], { velocity, focus, arcade }, frame) {
  context.save();
  context.translate(x, y);
  if (focus || arcade?.shield) {
    context.beginPath();
    context.arc(0, 0, arcade?.shield ? 24 : 19, 0, 2 * Math.PI);
    Object.assign(context, { strokeStyle: arcade?.shield ? "#7ee787" : "#ffffff30", lineWidth: 1.5 }).stroke();
  }
  context.rotate(velocity[0] * 0.06);
  const beat = 0.75 + 0.2 * Math.sin(frame * 1.3);
  for (const side of [-1, 1]) oval(context, side * 9, 5, 5, 12, "#cfe6ff70", -side * beat);
  oval(context, 0, 8, 5, 8.5, "#c8923e");
  for (const stripe of [7, 10.5, 14]) oval(context, 0, stripe, stripe > 12 ? 3 : 4.7, 1.1, "#4a3014");
  oval(context, 0, -1, 5.5, 6, "#dfae5c");
  oval(context, 0, -8.5, 4, 3.4, "#dfae5c");
  for (const side of [-1, 1]) oval(context, side * 3.8, -9, 2.7, 3.2, "#ef3b3b");
  oval(context, 0, 0, HIT_RADIUS, HIT_RADIUS, "#fff");
  context.restore();
}

/** An apple, an orange, then grapes. */
export function drawFruit(context, [x, y], stage) {
  if (stage === 3) {
    for (const [dx, dy] of [
      [-12, -8],
      [0, -9],
      [12, -8],
      [-6, 3],
      [6, 3],
      [0, 14],
    ])
      oval(context, x + dx, y + dy, 7, 7, "#a36bf0");
  } else {
    for (const side of [-1, 1])
      oval(
        context,
        x + (stage === 1 ? 5 * side : 0),
        y,
        stage === 1 ? 15 : 18,
        18,
        stage === 1 ? "#ef4444" : "#f59e0b",
      );
    oval(context, x - 8, y - 6, 3, 5, "#ffffff60", 0.5);
  }
  oval(context, x + 7, y - 20, 8, 3.5, "#4ade80", -0.5);
}
