// Small helpers for the page. Text only ever enters it as text nodes.

export const $ = (id) => document.getElementById(id);
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const LAYERS = [...document.querySelectorAll("[data-layer]")].map((row) => row.dataset.layer);

export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child != null));
  return element;
}

export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children.flat());
  return element;
}

export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const useStyle = (address) => document.head.append(h("link", { rel: "stylesheet", href: address }));

export const cellName = ({ type, side, body }) => `${type || body} ${side}`.trim();

export const cssColour = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();

/** A function that calls `act` only when its arguments differ from last time, or the language has changed. */
export function onChange(act) {
  let last;
  return (...values) => {
    const now = document.documentElement.lang + JSON.stringify(values);
    if (now === last) return;
    last = now;
    act(...values);
  };
}

/** The canvas's 2D context, cleared and as large as its box in device pixels. */
export function surface(canvas) {
  const width = Math.round(canvas.clientWidth * devicePixelRatio);
  const height = Math.round(canvas.clientHeight * devicePixelRatio);
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d");
  context.reset();
  return { context, width, height };
}

export function table(caption, head, rows) {
  const cell = (value) => (value instanceof HTMLTableCellElement ? value : h("td", {}, value));
  return h(
    "table",
    {},
    caption && h("caption", {}, caption),
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        head.map((name) => h("th", {}, name)),
      ),
    ),
    h(
      "tbody",
      {},
      rows.map(([name, ...cells]) => h("tr", {}, h("th", {}, name), cells.map(cell))),
    ),
  );
}

export const signed = (value, digits) => (value < 0 ? "−" : "+") + Math.abs(value).toFixed(digits);
