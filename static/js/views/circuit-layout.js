// Where each cell of a circuit's diagram goes. A cell sits level with those that drive it, so that few edges cross.

import { cellName } from "../format.js";
import { t } from "../i18n.js";

/** Orders cells by the mean height of their placed partners. */
function byPartners(cells, edges, heights) {
  const pull = new Map(cells.map(({ index }) => [index, { sum: 0, total: 1e-9 }]));
  for (const [source, target, synapses] of edges) {
    if (!pull.has(target) || !heights.has(source)) continue;
    pull.get(target).sum += Math.abs(synapses) * heights.get(source);
    pull.get(target).total += Math.abs(synapses);
  }
  const height = ({ index }) => pull.get(index).sum / pull.get(index).total;
  return cells.toSorted((a, b) => height(a) - height(b));
}

export function layOut({ cells, edges, input_types: types }, width, height) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize) * devicePixelRatio;
  const text = Math.min(0.8 * rem, height / 21);
  const [left, right, top, bottom] = [3.6 * rem, width - 5.8 * rem, 1.6 * rem, height - 0.5 * rem];
  const having = (role) => cells.filter((cell) => cell.role === role);
  const [points, labels, heights] = [[], [], new Map()];
  const place = (cell, x, share, radius) => {
    heights.set(cell.index, share);
    points[cell.index] = { x, y: top + share * (bottom - top), radius: Math.max(Math.min(radius, 0.55 * rem), 1.5) };
  };

  types.forEach((type, group) => {
    const members = having("input").filter((cell) => cell.type === type);
    const step = 1 / types.length / (members.length + 1);
    members.forEach((cell, k) =>
      place(cell, left, group / types.length + (k + 1) * step, 0.46 * step * (bottom - top)),
    );
    const y = top + ((group + 0.5) / types.length) * (bottom - top);
    labels.push({ text: type, x: left - 0.7 * rem, y, align: "right" });
  });

  const bridges = byPartners(having("bridge"), edges, heights);
  const rows = Math.ceil(1.4 * Math.sqrt(bridges.length));
  const columns = Math.ceil(bridges.length / rows);
  const spread = (right - left) * Math.min(0.12 * columns, 0.6);
  bridges.forEach((cell, k) => {
    const x = (left + right) / 2 + spread * (((k % columns) + 0.5) / columns - 0.5);
    place(cell, x, (k + 0.5) / bridges.length, 0.36 * Math.min((bottom - top) / rows, spread / columns));
  });

  const outputs = byPartners(having("output"), edges, heights);
  outputs.forEach((cell, k) => {
    place(cell, right, (k + 0.5) / outputs.length, (0.4 * (bottom - top)) / outputs.length);
    labels.push({ text: cellName(cell), x: right + 0.7 * rem, y: points[cell.index].y, align: "left" });
  });

  const columnsAt = { input: left, bridge: (left + right) / 2, output: right };
  for (const [role, x] of Object.entries(columnsAt))
    labels.push({ text: t(`roles.${role}`, { count: having(role).length }), x, y: 0.7 * rem, align: "center" });
  return { points, labels, text };
}
