// What several panels ask the server for.

import { get } from "./api.js";
import { wiringOf } from "./connection.js";
import { every, resource } from "./resource.js";

/** Nobody asked for these, so nobody is told if they fail: a notice says when the server is gone. */
export const fetchQuietly = (path, query) => get(path, query, { quietly: true });

const graph = resource(() => fetchQuietly("graph"));
/** Of the wiring that plays. */
export function graphOf(live) {
  const found = wiringOf(live) && graph(wiringOf(live), live.server);
  return found?.brain.fingerprint === wiringOf(live) ? found : undefined;
}

const ports = resource(async () => {
  const found = await fetchQuietly("ports");
  return found && { inputs: new Set(found.inputs), outputs: new Set(found.outputs) };
});
const NO_PORTS = { inputs: new Set(), outputs: new Set() };
/** The cells that the line drives, and those that it reads. */
export const portsOf = ({ task, line, brain, options, health, learning }) =>
  ports([task, line, brain.fingerprint], [options, health.playing, learning?.run]) ?? NO_PORTS;

const about = resource(() => fetchQuietly("about"));
/** Asked again and again while it is on show, so that a brain that was imported meanwhile turns up. */
export const aboutOf = (live) => about([live.task, live.brain.fingerprint], every(1500));
