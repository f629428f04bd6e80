// The control experiments.

import { $ } from "../dom.js";
import { episodeResults, jobPanel } from "./job.js";

function settings() {
  if (!$("controls-form").reportValidity()) return null;
  const form = new FormData($("controls-form"));
  const numbers = { episodes: Number(form.get("episodes")), max_pieces: Number(form.get("max_pieces")) };
  return { controls: ["intact", ...form.getAll("controls")], pieces: form.get("pieces") ?? "bag", ...numbers };
}

$("controls-form").onsubmit = (event) => event.preventDefault();

export const show = jobPanel("controls", settings, episodeResults);
