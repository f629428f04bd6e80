// The rules of the game and the options of the line, as they declare them.

import { control } from "../api.js";
import { lineOf, taskOf } from "../catalogue.js";
import { $, h, onChange, setText } from "../dom.js";
import { t } from "../i18n.js";
import { optionField } from "./fields.js";

let fields = [];
let refusals = 0;

async function send(values) {
  if (!(await control(values))) refusals++; // which shows the server's values again
}

const layOut = onChange((task, line) => {
  const [declared, { options }] = [taskOf({ task }), lineOf({ task, line })];
  const group = (title, some) => {
    const made = some.map((option) => optionField(declared, option, (value) => send({ [option.name]: value })));
    fields.push(...made);
    return some.length ? [h("h3", {}, title), ...made.map(({ element }) => element)] : [];
  };
  fields = [];
  $("options").replaceChildren(
    ...group(t("settings.game"), declared.rules),
    ...group(t("settings.line", { line }), options),
  );
  $("reset-options").hidden = !options.length;
  $("reset-options").onclick = () => send(Object.fromEntries(options.map((option) => [option.name, option.default])));
  const adjustable = declared.lines.filter((other) => other.options.length && other.name !== line && !other.rival);
  setText(
    $("other-options"),
    adjustable.length ? t("settings.others", { lines: adjustable.map(({ name }) => name).join(", ") }) : "",
  );
});

const showValues = onChange((values) => fields.forEach((field) => field.set(values[field.name])));

export function show({ task, line, options }) {
  layOut(task, line);
  showValues(options, task, line, refusals);
}
