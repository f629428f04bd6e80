// Small helpers for canvases and the games' own views. Text only ever enters the page as text nodes.

export const $ = (id) => document.getElementById(id);
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function h(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child != null));
  return element;
}

export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

export const useStyle = (address) => document.head.append(h("link", { rel: "stylesheet", href: address }));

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

export const font = (size, weight = 400) => `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;

export const bytesOf = (base64) => Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
