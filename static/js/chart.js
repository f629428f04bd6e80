// A small line chart that fills its box.

import uPlot from "../vendor/uplot/uPlot.esm.js";
import { cssColour, font, h } from "./dom.js";

const WHOLE_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 1e5];

/** Returns a function for a template: it takes a label and the data, and gives the chart's element. */
export function lineChart(id, colour, { range, points = false, showX = true } = {}) {
  const box = h("div", { id, className: "chart", role: "img" });
  const axis = {
    stroke: cssColour("dim"),
    font: font(11),
    gap: 3,
    ticks: { show: false },
    grid: { stroke: cssColour("raised"), width: 1 },
  };
  const options = {
    width: 0,
    height: 0,
    padding: [8, 20, showX ? 0 : 8, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false }, y: range ? { range } : {} },
    axes: [
      { ...axis, size: 20, show: showX, incrs: WHOLE_STEPS },
      { ...axis, size: 44, space: 24 },
    ],
    series: [{}, { stroke: cssColour(colour), width: 1.5, points: { show: points, fill: cssColour(colour) } }],
  };
  const chart = new uPlot(options, [[], []], box);
  new ResizeObserver(
    () => box.clientWidth && chart.setSize({ width: box.clientWidth, height: box.clientHeight }),
  ).observe(box);
  let drawn;
  return (label, ys, xs = ys.map((_, k) => k + 1)) => {
    if (drawn !== `${xs} ${ys}`) chart.setData([xs, ys]);
    drawn = `${xs} ${ys}`;
    box.dataset.points = ys.length;
    return Object.assign(box, { ariaLabel: label });
  };
}
