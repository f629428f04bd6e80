// The shapes of the game: a forest floor, stones, a drop of fruit, and the fly seen from above.

export const [WIDTH, HEIGHT] = [900, 600];
export const [FOOD_COLOUR, OBSTACLE_COLOUR] = ["#ffd64a", "#ff6b81"];
const EATING_DISTANCE = 22;
const FLY_SIZE = 1.7; // drawn larger than the circle that collides, to be seen

function oval(context, x, y, width, height, colour, turn = 0) {
  context.beginPath();
  context.ellipse(x, y, width, height, turn, 0, 2 * Math.PI);
  Object.assign(context, { fillStyle: colour }).fill();
}

export function ring(context, [x, y], radius, strokeStyle, lineWidth = 1.5) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(context, { strokeStyle, lineWidth }).stroke();
}

export const floor = Object.assign(document.createElement("canvas"), { width: WIDTH, height: HEIGHT });
{
  const context = floor.getContext("2d");
  const light = context.createRadialGradient(WIDTH / 2, HEIGHT / 2, 80, WIDTH / 2, HEIGHT / 2, 560);
  light.addColorStop(0, "#1a2f28");
  light.addColorStop(1, "#0e1b1a");
  Object.assign(context, { fillStyle: light }).fillRect(0, 0, WIDTH, HEIGHT);
  for (let leaf = 1; leaf < 70; leaf++)
    oval(context, (leaf * leaf * 73) % WIDTH, (leaf * 227) % HEIGHT, 22, 8, "#5fd0a00a", 2.4 * leaf);
  Object.assign(context, { strokeStyle: "#56687e", lineWidth: 6 }).strokeRect(0, 0, WIDTH, HEIGHT);
}

export function drawStone(context, [x, y, radius], held) {
  oval(context, x + 3, y + 5, radius, radius, "#00000055");
  const shade = context.createRadialGradient(x - radius / 3, y - radius / 3, 2, x, y, radius);
  shade.addColorStop(0, held ? "#a3b3c8" : "#7b8ba1");
  shade.addColorStop(1, held ? "#5b6c84" : "#3d4a5e");
  oval(context, x, y, radius, radius, shade);
  oval(context, x + radius / 3, y + radius / 4, radius / 3.5, radius / 6, "#5fa07a55", radius);
}

export function drawFood(context, [x, y]) {
  const glow = context.createRadialGradient(x, y, 6, x, y, EATING_DISTANCE + 8);
  glow.addColorStop(0, `${FOOD_COLOUR}70`);
  glow.addColorStop(1, `${FOOD_COLOUR}00`);
  oval(context, x, y, EATING_DISTANCE + 8, EATING_DISTANCE + 8, glow);
  oval(context, x, y, 12, 12, FOOD_COLOUR); // a slice of banana
  oval(context, x, y, 9.5, 9.5, "#fff3c2");
  for (let seed = 0; seed < 6; seed++) oval(context, x + 4 * Math.cos(seed), y + 4 * Math.sin(seed), 1, 1, "#8a6a2a");
}

/** `stride` is how far it has walked. Its legs move in two tripods, as an insect's do. */
export function drawFly(context, [x, y, heading], stride) {
  context.save();
  context.translate(x, y);
  context.rotate(heading);
  context.scale(FLY_SIZE, FLY_SIZE);
  context.beginPath();
  for (const side of [-1, 1]) {
    [7, 0.5, -7].forEach((reach, leg) => {
      const swing = 2.2 * Math.sin(stride / 7) * side * (leg % 2 ? -1 : 1);
      context.moveTo(2.5 - 1.5 * leg, side * 2);
      context.lineTo(1 + reach / 2 + swing / 2, side * 6);
      context.lineTo(1 + reach + swing, side * 8.5);
    });
  }
  Object.assign(context, { strokeStyle: "#b98a45", lineWidth: 0.9, lineCap: "round", lineJoin: "round" }).stroke();
  oval(context, -5, 0, 6, 3.6, "#c8923e");
  for (const stripe of [-4, -6.5, -9]) oval(context, stripe, 0, 0.75, stripe < -8 ? 2.4 : 3.4, "#4a3014");
  oval(context, 1.5, 0, 4, 3.5, "#dfae5c");
  for (const side of [-1, 1]) oval(context, -6, side * 2.9, 7.5, 2.7, "#cfe6ff66", -side * 0.3);
  oval(context, 6.5, 0, 2.2, 2.9, "#dfae5c");
  for (const side of [-1, 1]) oval(context, 6.8, side * 2.4, 2, 1.6, "#ef3b3b");
  context.restore();
}
