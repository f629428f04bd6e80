// A click on the floor puts the food there, and an obstacle can be dragged.

import { post } from "../../api.js";
import { replay } from "../../replay.js";
import { HEIGHT, WIDTH } from "./art.js";

const clamp = (value, top) => Math.min(Math.max(value, 0), top);

/** Sends one change at a time, and of those that come meanwhile only the last. */
function sender() {
  let next, busy;
  return async (change) => {
    next = change;
    while (next && !busy) {
      const sending = next;
      [next, busy] = [null, true];
      await post("edit", sending);
      busy = false;
    }
  };
}

export function allowEditing(canvas, arena) {
  const send = sender();
  let grip = null; // from the pointer to the centre of the obstacle that is being dragged

  function obstacleAt([x, y]) {
    const number = arena.scene?.discs.findIndex(([cx, cy, radius]) => Math.hypot(x - cx, y - cy) <= radius);
    return number >= 0 && !replay ? number : null;
  }
  const onFloor = ([x, y]) => x === clamp(x, WIDTH) && y === clamp(y, HEIGHT) && !replay;

  canvas.onpointerdown = (event) => {
    if (event.button) return;
    const [x, y] = arena.pointOf(event);
    arena.held = obstacleAt([x, y]);
    if (arena.held != null) {
      const [cx, cy] = arena.scene.discs[arena.held];
      grip = [cx - x, cy - y];
      canvas.setPointerCapture(event.pointerId);
    } else if (onFloor([x, y])) send({ x, y });
  };
  canvas.onpointermove = (event) => {
    const [x, y] = arena.pointOf(event);
    if (grip) send({ obstacle: arena.held, x: clamp(x + grip[0], WIDTH), y: clamp(y + grip[1], HEIGHT) });
    else arena.held = obstacleAt([x, y]);
    canvas.style.cursor = grip ? "grabbing" : arena.held != null ? "grab" : onFloor([x, y]) ? "crosshair" : "";
  };
  canvas.onpointerup = canvas.onpointercancel = () => (grip = null);
  canvas.onpointerleave = () => (arena.held = grip ? arena.held : null);
}
