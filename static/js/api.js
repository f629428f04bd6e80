// Requests to the server. A refusal is shown to the visitor and resolves to null.

import { describeError } from "./errors.js";
import { t } from "./i18n.js";
import { toast } from "./toast.js";

async function request(method, path, body, { quietly = false } = {}) {
  try {
    const json = body && { headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    const response = await fetch(`/api/${path}`, { method, ...json });
    const content = await response.json();
    if (response.ok) return content;
    if (!quietly) toast(() => describeError(content.detail), { bad: true });
  } catch {
    if (!quietly) toast(() => t("notice.offline"), { bad: true });
  }
  return null;
}

const withQuery = (path, query) => `${path}?${new URLSearchParams(query)}`;

export const get = (path, query = {}, options = {}) => request("GET", withQuery(path, query), undefined, options);
export const post = (path, body) => request("POST", path, body);
export const remove = (path, query = {}) => request("DELETE", withQuery(path, query));
export const control = (changes) => post("control", changes);
