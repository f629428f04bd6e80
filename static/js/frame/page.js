// The whole page. A `view` has the `live` state, and the `frame` on show with its `state`: in a replay those differ.

import { linkTo } from "../address.js";
import { controlLive, pauseForPerson } from "../actions.js";
import { catalogue, flyOf, taskOf, taskTitle } from "../catalogue.js";
import { clipButton } from "../clip.js";
import { connection, isMeasured } from "../connection.js";
import { describeLine, describeWiring } from "../describe.js";
import { $ } from "../dom.js";
import { html, nothing, pane } from "../html.js";
import { language, switchLanguage, t } from "../i18n.js";
import { lab } from "../lab/index.js";
import { operate } from "../operate/index.js";
import { path } from "../path/index.js";
import { PLACES, goTo, where } from "../place.js";
import { replay } from "../replay.js";
import { prose, say } from "../terms.js";
import { toast, toastView } from "../toast.js";
import { aboutDialog } from "./about.js";
import { brainDialog, playerDialog } from "./choosers.js";
import { dock } from "./dock.js";
import { notices } from "./notices.js";
import { startTour } from "./tour.js";

async function copyLink(live) {
  try {
    await navigator.clipboard.writeText(linkTo(live));
    toast(() => t("link.copied"));
  } catch {
    toast(() => t("link.inAddress")); // only a secure page may use the clipboard
  }
}

function header(view, place) {
  const link = (name) =>
    html`<a
      id="to-${name}"
      href="#${name}"
      aria-current=${name === place ? "page" : "false"}
      @click=${(event) => {
        event.preventDefault();
        if (view && name === "lab") pauseForPerson(view.live);
        goTo(name);
      }}
      >${t(`place.${name}`)}</a
    >`;
  const tools = (live) => html`
    <button id="tour-start" class="plain" @click=${startTour}>${t("tour.start")}</button>
    <button id="copy-link" class="plain" @click=${() => copyLink(live)}>${t("link.copy")}</button>
    ${place === "lab" ? nothing : clipButton()}
  `;
  return html`<header>
    <h1><img src="/static/icon.svg" alt="" />FruitFly</h1>
    <nav id="places" aria-label=${t("places")}>${PLACES.map(link)}</nav>
    <div id="tools">
      ${view ? tools(view.live) : nothing}
      <button id="language" class="plain" lang=${language === "en" ? "zh-CN" : "en"} @click=${switchLanguage}>
        ${language === "en" ? "中文" : "English"}
      </button>
    </div>
  </header>`;
}

function games(live) {
  const tab = (task) =>
    html`<button
      data-task=${task.name}
      aria-pressed=${task.name === live.task}
      @click=${() => task.name === live.task || controlLive({ task: task.name, paused: false })}
    >
      <b>${taskTitle(task)}</b><small>${task.t("goal", {}, "")}</small>
    </button>`;
  const fly = flyOf(live);
  const lead = !fly.needs ? "lead.noBrain" : fly.needs === "whole" ? "lead.whole" : "lead.circuit";
  return html`<div id="top">
    <div id="games" role="group" aria-label=${t("games")}>${catalogue.tasks.map(tab)}</div>
    <p id="lead">${say(lead)}</p>
  </div>`;
}

/** What is measured and what is ours, in every place. */
function provenance(live) {
  const source = html`<button
    id="brain-kind"
    class=${isMeasured(live) ? "measured" : ""}
    @click=${() => $("brains").showModal()}
  >
    ${describeWiring(live)}
  </button>`;
  return html`<aside id="provenance" aria-label=${t("about.title")}>
    ${flyOf(live).needs ? source : nothing}
    <p id="who">
      ${prose(describeLine(taskOf(live), flyOf(live), live.options))}
      <span id="credit">${flyOf(live).needs ? live.brain.credit : ""}</span>
    </p>
    <button id="about-open" class="plain" @click=${() => $("about").showModal()}>${t("about.title")}</button>
  </aside>`;
}

function places(view, place) {
  return html`<main>
      ${games(view.live)} ${notices(view.live)}
      <div id="bench" ?hidden=${place === "lab"}>
        ${path(view, place)} ${pane("operate", place === "operate", () => operate(view))}
      </div>
      ${pane("lab", place === "lab", () => lab(view))}
    </main>
    ${provenance(view.live)} ${dock(view, place)} ${playerDialog(view.live)} ${brainDialog(view.live)}
    ${aboutDialog(view.live)}`;
}

export function page(view) {
  const { place } = where();
  Object.assign(document.body.dataset, { place, task: view?.state.task ?? "" });
  document.body.classList.toggle("offline", connection.online === false);
  document.body.classList.toggle("replaying", Boolean(replay));
  return html`${header(view, place)} ${view ? places(view, place) : html`<main>${notices(null)}</main>`} ${toastView()}`;
}
