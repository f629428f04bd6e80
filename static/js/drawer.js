// Opens one panel of depth at a time.

import { $ } from "./dom.js";

export let openedTab = null;

export function openTab(name) {
  openedTab = name;
  $("drawer").hidden = !name;
  for (const button of $("tabs").children) {
    button.ariaExpanded = button.dataset.tab === name;
    $(`tab-${button.dataset.tab}`).hidden = button.dataset.tab !== name;
  }
  if (name) $("drawer").scrollIntoView({ block: "nearest" });
  if (name === "inspect") $("search").focus();
}

for (const button of $("tabs").children)
  button.onclick = () => openTab(openedTab === button.dataset.tab ? null : button.dataset.tab);
$("close-drawer").onclick = () => openTab(null);
