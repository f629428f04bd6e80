// Where the visitor is: a place, and in Operate and Lab a tab. It is the address's fragment, so Back only goes back.

export const PLACES = ["watch", "operate", "lab"];
const lastTabs = {};

export function where() {
  const [name, tab] = location.hash.slice(1).split("/");
  const place = PLACES.includes(name) ? name : PLACES[0];
  if (tab) lastTabs[place] = tab;
  return { place, tab: lastTabs[place] };
}

export function goTo(place, tab = lastTabs[place]) {
  const hash = `#${place}${tab ? `/${tab}` : ""}`;
  if (hash !== location.hash) history.pushState(history.state, "", hash);
}

/** The cell that Inspect shows, by its body id, which holds in any brain that has it. */
export let inspected = new URLSearchParams(location.search).get("cell");

export function inspect(body) {
  inspected = body;
  if (body) goTo("operate", "inspect");
}
