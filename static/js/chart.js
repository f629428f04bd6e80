// A small line chart that fills its box.

import uPlot from "../vendor/uplot/uPlot.esm.js";
import { cssColour } from "./dom.js";

/** Returns a function that sets the data. */
export function lineChart(box, colour, { range, points = false, showX = true } = {}) {
  const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
  const axis = {
    stroke: cssColour("dim"),
    font: `${0.75 * rem}px system-ui`,
    gap: 3,
    ticks: { show: false },
    grid: { stroke: cssColour("raised"), width: 1 },
  };
  const options = {
    width: 0,
    height: 0,
    padding: [8, 16, showX ? 0 : 8, 0],
    legend: { show: false },
    cursor: { show: false },
    scales: { x: { time: false }, y: range ? { range } : {} },
    axes: [
      { ...axis, size: 1.3 * rem, show: showX, incrs: [1, 2, 5, 10, 20, 50, 100, 200, 500, 1e3, 2e3, 5e3, 1e4, 1e5] },
      { ...axis, size: 2.6 * rem, space: 1.6 * rem },
    ],
    series: [{}, { stroke: cssColour(colour), width: 1.5, points: { show: points, fill: cssColour(colour) } }],
  };
  const chart = new uPlot(options, [[], []], box);
  new ResizeObserver(
    () => box.clientWidth && chart.setSize({ width: box.clientWidth, height: box.clientHeight }),
  ).observe(box);
  return (xs, ys) => chart.setData([xs, ys]);
}
