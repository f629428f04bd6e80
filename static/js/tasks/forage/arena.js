// Draws the arena. Scenes come about 30 times a second, so it moves the fly smoothly from the last to the newest.

import { reducedMotion, surface } from "../../dom.js";
import { FOOD_COLOUR, HEIGHT, OBSTACLE_COLOUR, WIDTH, drawFly, drawFood, drawStone, floor, ring } from "./art.js";

const SCENE_MS = 1000 / 31;
const SMOOTH_STEPS = 12; // a longer gap between scenes is shown as a jump
const RAY_LENGTH = 70;
const RIPPLE_MS = 700;
const RIVAL_OPACITY = 0.4;

function drawTrail(context, trail, fly) {
  Object.assign(context, { lineWidth: 2.5, lineCap: "butt" });
  [...trail, fly].forEach((point, k, points) => {
    context.beginPath();
    context.moveTo(...points[Math.max(k - 1, 0)]);
    context.lineTo(...point);
    Object.assign(context, { strokeStyle: `rgb(126 200 255 / ${(0.65 * k) / points.length})` }).stroke();
  });
}

function drawRays(context, rays, [x, y, heading]) {
  rays.forEach((nearness, k) => {
    const angle = heading + ((k - (rays.length - 1) / 2) * 2 * Math.PI) / rays.length;
    const along = (distance) => [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
    const reach = RAY_LENGTH * (1 - nearness);
    context.beginPath();
    context.moveTo(...along(Math.min(reach, 16)));
    context.lineTo(...along(reach));
    const strokeStyle = nearness ? `${OBSTACLE_COLOUR}c0` : "#ffffff1c";
    Object.assign(context, { strokeStyle, lineWidth: nearness ? 1 + 1.5 * nearness : 1 }).stroke();
  });
}

export class Arena {
  held = null; // the number of the obstacle under the mouse
  #canvas;
  #scene;
  #rival;
  #before;
  #arrived = 0;
  #ripples = [];
  #stride = 0;
  #drawn;

  constructor(canvas) {
    this.#canvas = canvas;
  }

  get scene() {
    return this.#scene;
  }

  show(scene, rival) {
    const last = this.#scene;
    const gap = last?.seed === scene.seed ? scene.steps - last.steps : -1;
    [this.#scene, this.#rival] = [scene, rival];
    if (gap === 0) return;
    const follows = gap > 0 && gap <= SMOOTH_STEPS;
    [this.#before, this.#arrived] = [follows ? last : scene, performance.now()];
    if (!follows || reducedMotion.matches) return;
    this.#stride += Math.hypot(scene.fly[0] - last.fly[0], scene.fly[1] - last.fly[1]);
    const ripple = (at, colour) => this.#ripples.push({ at, colour, since: this.#arrived });
    if (scene.food > last.food) ripple(last.food_at, FOOD_COLOUR);
    if (scene.collisions > last.collisions) ripple(scene.fly, OBSTACLE_COLOUR);
  }

  /** Where a pointer is, in the arena's own units. It may be outside. */
  pointOf({ offsetX, offsetY }) {
    const { scale, left, top } = fit(this.#canvas.clientWidth, this.#canvas.clientHeight);
    return [(offsetX - left) / scale, (offsetY - top) / scale];
  }

  draw(time) {
    const [scene, rival, canvas] = [this.#scene, this.#rival, this.#canvas];
    if (!scene) return;
    const behind = 1 - Math.min(Math.max(time - this.#arrived, 0) / SCENE_MS, 1);
    const still = [scene.seed, scene.steps, scene.discs, scene.food_at, rival?.steps, this.held];
    const picture = [still, behind, canvas.clientWidth, canvas.clientHeight].join();
    if (picture === this.#drawn && !this.#ripples.length) return;
    this.#drawn = picture;

    const { context, width, height } = surface(canvas);
    const { scale, left, top } = fit(width, height);
    context.setTransform(scale, 0, 0, scale, left, top);
    context.rect(0, 0, WIDTH, HEIGHT);
    context.clip();
    context.drawImage(floor, 0, 0);
    const fly = this.#poseAt(behind);
    drawTrail(context, scene.trail.slice(0, -1), fly);
    scene.discs.forEach((disc, number) => drawStone(context, disc, number === this.held));
    if (rival) {
      context.globalAlpha = RIVAL_OPACITY;
      drawFood(context, rival.food_at);
      drawFly(context, rival.fly, 3 * rival.steps * rival.action[1]);
      context.globalAlpha = 1;
    }
    drawFood(context, scene.food_at);
    drawRays(context, scene.rays, fly);
    if (scene.touching) ring(context, fly, 20, OBSTACLE_COLOUR, 2.5);
    drawFly(context, fly, this.#stride);
    this.#drawRipples(context, time);
  }

  #poseAt(behind) {
    const [[x, y, heading], [lastX, lastY, lastHeading]] = [this.#scene.fly, this.#before.fly];
    const turned = Math.atan2(Math.sin(heading - lastHeading), Math.cos(heading - lastHeading));
    return [x - behind * (x - lastX), y - behind * (y - lastY), heading - behind * turned];
  }

  #drawRipples(context, time) {
    this.#ripples = this.#ripples.filter(({ since }) => time - since < RIPPLE_MS);
    for (const { at, colour, since } of this.#ripples) {
      const age = Math.max(time - since, 0) / RIPPLE_MS;
      context.globalAlpha = 1 - age;
      ring(context, at, 14 + 46 * (1 - (1 - age) ** 3), colour, 4);
    }
  }
}

function fit(width, height) {
  const scale = Math.min(width / WIDTH, height / HEIGHT);
  return { scale, left: (width - WIDTH * scale) / 2, top: (height - HEIGHT * scale) / 2 };
}
