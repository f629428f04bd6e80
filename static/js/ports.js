// The cells that the line drives, and those that it reads, for the views that mark them.

import { get } from "./api.js";
import { $, onChange } from "./dom.js";

const listeners = [];
let latest = 0;

export const onPorts = (listener) => listeners.push(listener);

const load = onChange(async () => {
  const asked = ++latest;
  const ports = await get("ports");
  if (!ports || asked !== latest) return;
  $("ports-key").hidden = !ports.inputs.length;
  for (const listener of listeners) listener({ inputs: new Set(ports.inputs), outputs: new Set(ports.outputs) });
});

/** Asks again whenever another player may have taken over. */
export const followPorts = ({ task, line, brain, options, health, learning }) =>
  load(task, line, brain.fingerprint, options, health.playing, learning?.run);
