// Figures and names as text. fruitfly/rounding.py rounds in the same way for reports.

const LEAST_STEPS = 5; // of the last digit, across an interval
const MOST_EXTRA_DIGITS = 3;

export const fixed = (value, digits) =>
  value
    .toFixed(digits)
    .replace(/^-(?=[0.]+$)/, "")
    .replace("-", "−");
export const signed = (value, digits) => fixed(value, digits).replace(/^(?=[0.]*[1-9])/, "+");
export const count = (value) => value.toLocaleString("en");
export const pText = (p) => (p < 0.001 ? "<0.001" : String(Number(p.toPrecision(2))));

/** At least `digits`, and more for an interval so narrow that rounding would move it. */
function digitsFor(width, digits) {
  let enough = digits;
  while (enough < digits + MOST_EXTRA_DIGITS && width > 0 && width * 10 ** enough < LEAST_STEPS) enough++;
  return enough;
}

/** The mean and its bounds, which are "" if it has none. */
export function intervalText({ mean, low, high }, digits, show = fixed) {
  if (low == null) return [show(mean, digits), ""];
  const enough = digitsFor(high - low, digits);
  return [show(mean, enough), `[${fixed(low, enough)}, ${fixed(high, enough)}]`];
}

export const cellName = ({ type, side, body }) => `${type || body} ${side}`.trim();

export const dateText = (time) =>
  new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
