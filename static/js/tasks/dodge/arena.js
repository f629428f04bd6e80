// Draws one arena. Scenes come about 30 times a second, so it moves everything smoothly from the last to the newest.

import { font, reducedMotion, surface } from "../../dom.js";
import { HEIGHT, WIDTH, backdrop, bulletSprite, drawFly, drawFruit, drawSpider } from "./art.js";

const SCENE_MS = 1000 / 31;
const SMOOTH_FRAMES = 8; // a longer gap between scenes is shown as a jump
const SHOT_SPEED = 10;
const BURST_MS = 600;
const BURSTS = { hit: ["#ff6b81", 70], graze: ["#e8edf5", 26], fall: ["#ffd64a", 150], goal: ["#7ee787", 110] };

/** What happened between two scenes of one game. */
function eventsBetween(before, now) {
  const happened = {
    hit: now.hits > before.hits,
    graze: now.grazes > before.grazes,
    strike: now.arcade?.boss_health < before.arcade?.boss_health,
    fall: before.boss && !now.boss,
    goal: now.arcade?.stage > before.arcade?.stage || (now.arcade?.phase === "won" && !before.over),
  };
  return Object.keys(happened).filter((name) => happened[name]);
}

export class Arena {
  #canvas;
  #t;
  #scene;
  #before;
  #arrived = 0;
  #bursts = [];
  #struck = false;
  #drawn;

  constructor(canvas, t) {
    [this.#canvas, this.#t] = [canvas, t];
  }

  /** Takes the newest scene, and returns the names of what has just happened. */
  show(scene) {
    const last = this.#scene;
    const gap = last?.seed === scene.seed ? scene.frames - last.frames : -1;
    this.#scene = scene;
    if (gap === 0) return [];
    const follows = gap > 0 && gap <= SMOOTH_FRAMES;
    const events = follows ? eventsBetween(last, scene) : [];
    this.#before = follows && !events.includes("hit") ? last : scene;
    this.#arrived = performance.now();
    this.#struck = events.includes("strike");
    for (const name of events.filter((name) => name in BURSTS && !reducedMotion.matches))
      this.#bursts.push({ name, at: name === "fall" ? last.boss : last.fly, since: this.#arrived });
    return events;
  }

  draw(time) {
    const [scene, before, canvas] = [this.#scene, this.#before, this.#canvas];
    if (!scene) return;
    const behind = 1 - Math.min(Math.max(time - this.#arrived, 0) / SCENE_MS, 1);
    const picture = [
      scene.seed,
      scene.frames,
      Boolean(scene.arcade),
      behind,
      canvas.clientWidth,
      canvas.clientHeight,
    ].join();
    if (picture === this.#drawn && !this.#bursts.length) return;
    this.#drawn = picture;

    const { context, width, height } = surface(canvas);
    const scale = Math.min(width / WIDTH, height / HEIGHT);
    context.setTransform(scale, 0, 0, scale, (width - WIDTH * scale) / 2, (height - HEIGHT * scale) / 2);
    context.rect(0, 0, WIDTH, HEIGHT);
    context.clip();
    const lag = behind * (scene.frames - before.frames);
    const frame = scene.frames - lag;
    const between = (now, then) => now.map((value, axis) => value + behind * ((then ?? now)[axis] - value));

    const { arcade } = scene;
    context.drawImage(backdrop(arcade?.stage ?? 0), 0, 0, WIDTH, HEIGHT);
    if (arcade?.goal_y != null) this.#drawGoal(context, arcade);
    if (scene.boss) drawSpider(context, between(scene.boss, before.boss), frame, this.#struck);
    context.fillStyle = "#b7f5c8b0";
    for (const [x, y] of arcade?.shots ?? []) context.fillRect(x - 1.5, y + SHOT_SPEED * lag - 6, 3, 12);
    context.globalAlpha = arcade?.shield ? 0.55 : 1;
    drawFly(context, between(scene.fly, before.fly), scene, frame);
    context.globalAlpha = 1;
    for (const [x, y, vx, vy, kind] of scene.bullets)
      context.drawImage(bulletSprite(kind), x - (vx * lag) / 10 - 9, y - (vy * lag) / 10 - 9, 18, 18);
    this.#drawBursts(context, time);
    if (scene.boss) this.#drawBossBar(context, scene);
  }

  #drawGoal(context, { goal_y: y, stage }) {
    const line = Math.max(y, 24); // it waits at the top edge until it is near
    context.globalAlpha = y < 24 ? 0.5 : 1;
    Object.assign(context, { strokeStyle: "#7ee787", lineWidth: 3 }).setLineDash([14, 10]);
    context.beginPath();
    context.moveTo(0, line);
    context.lineTo(WIDTH, line);
    context.stroke();
    context.setLineDash([]);
    drawFruit(context, [WIDTH / 2, line], stage);
    context.globalAlpha = 1;
  }

  #drawBursts(context, time) {
    this.#bursts = this.#bursts.filter(({ since }) => time - since < BURST_MS);
    for (const { name, at, since } of this.#bursts) {
      const [colour, reach] = BURSTS[name];
      const age = Math.max(time - since, 0) / BURST_MS;
      const radius = reach * (1 - (1 - age) ** 3);
      Object.assign(context, { fillStyle: colour, globalAlpha: 1 - age });
      for (let spark = 0, sparks = reach / 5; spark < sparks; spark++) {
        const angle = since + (2 * Math.PI * spark) / sparks;
        const size = name === "graze" ? 2 : 4;
        context.fillRect(at[0] + radius * Math.cos(angle), at[1] + radius * Math.sin(angle), size, size);
      }
    }
    context.globalAlpha = 1;
  }

  #drawBossBar(context, { arcade, card }) {
    Object.assign(context, { font: font(15, 600), fillStyle: "#e8edf5", textBaseline: "middle" });
    context.fillText(this.#t(`card.${card}`), 12, 18);
    if (!arcade) return;
    Object.assign(context, { fillStyle: "#ffffff22" }).fillRect(100, 14, WIDTH - 112, 8);
    Object.assign(context, { fillStyle: "#ff6b81" }).fillRect(100, 14, (WIDTH - 112) * arcade.boss_health, 8);
  }
}
