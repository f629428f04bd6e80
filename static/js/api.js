// Requests to the server. A refusal is shown to the visitor and resolves to null.

import { $ } from "./dom.js";
import { t } from "./i18n.js";

let toastTimer;

export function toast(message) {
  Object.assign($("toast"), { textContent: message, hidden: false });
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => ($("toast").hidden = true), 6000);
}

async function request(method, path, body) {
  try {
    const json = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`/api/${path}`, { method, ...json });
    const content = await response.json();
    if (response.ok) return content;
    toast(content.detail);
  } catch {
    toast(t("notice.offline"));
  }
  return null;
}

export const get = (path, query = {}) => request("GET", `${path}?${new URLSearchParams(query)}`);
export const post = (path, body) => request("POST", path, body);
export const remove = (path) => request("DELETE", path);
export const control = (changes) => post("control", changes);

/** Line, seed and cell live in the address. */
export function remember(values) {
  const address = new URL(location);
  address.searchParams.delete("token");
  for (const [key, value] of Object.entries(values)) {
    if (value == null) address.searchParams.delete(key);
    else address.searchParams.set(key, value);
  }
  history.replaceState(null, "", address);
}

export const opening = new URLSearchParams(location.search);
