// Finding cells by type, class or body id.

import { get } from "../api.js";
import { wiringOf } from "../connection.js";
import { limits } from "../constants.js";
import { $ } from "../dom.js";
import { fetchQuietly } from "../fetched.js";
import { count } from "../format.js";
import { html, nothing, remade } from "../html.js";
import { t } from "../i18n.js";
import { inspect, inspected } from "../place.js";
import { resource } from "../resource.js";
import { cellButton } from "./neuron.js";

const [FIRST, GROWTH] = [24, 4];
const matches = resource(([q], limit) => fetchQuietly("search", { q, limit }));
let query = { text: "", limit: FIRST };

function searchFor(text) {
  $("search").value = text;
  query = { text, limit: FIRST, whileInspecting: inspected };
}

/** It asks afresh, since the matches on show may be those of fewer letters. */
async function openFirst(event) {
  event.preventDefault();
  const { value: q } = $("search");
  searchFor(q);
  const first = q.trim() && (await get("search", { q }))?.cells[0];
  if (!first) return;
  query.text = "";
  inspect(first.body);
  $("search").blur();
}

function matchList({ selected, groups, cells, total, near }) {
  const refine = (name, note) =>
    html`<button class="cell" @click=${() => searchFor(name)}>${name} <small>${note}</small></button>`;
  if (!cells.length)
    return html`<div class="row">
      ${t(near.length ? "inspect.near" : "inspect.none")} ${near.map((name) => refine(name))}
    </div>`;
  const showMore = () => (query.limit = Math.min(GROWTH * query.limit, limits.MAX_MATCHES));
  const hasMore = cells.length < Math.min(total, limits.MAX_MATCHES);
  return html`<div class="row">${groups.map((group) => refine(group.name, `×${count(group.count)}`))}</div>
    <p class="dim">
      ${selected ? t("inspect.selected", { selected: count(selected) }) : ""}
      ${t("inspect.listed", { listed: count(cells.length), total: count(total) })}
    </p>
    <div id="found" class="row">
      ${cells.map((cell) => cellButton(cell, cell.body))}
      ${hasMore ? html`<button id="more" @click=${showMore}>${t("inspect.more")}</button>` : nothing}
    </div>`;
}

/** The matches make way once another cell has been chosen. */
export function search(live) {
  const isOpen = query.text.trim() && query.whileInspecting === inspected && wiringOf(live);
  const found = isOpen && matches([query.text, wiringOf(live)], query.limit);
  return html`<form role="search" @submit=${openFirst}>
      <input
        id="search"
        type="search"
        maxlength=${limits.MAX_SELECTION}
        placeholder="DNa02 L, LC*, 10001"
        autocomplete="off"
        aria-label=${t("inspect.title")}
        @input=${({ target }) => (query = { text: target.value, limit: FIRST, whileInspecting: inspected })}
      />
    </form>
    <div id="matches" class="stack">${remade([found], () => (found ? matchList(found) : nothing))}</div>`;
}
