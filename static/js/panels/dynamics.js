// Sliders for the dynamics of the line "pure".

import { control } from "../api.js";
import { $, onChange, setText } from "../dom.js";
import { chooseLine } from "../toolbar.js";

const sliders = [...$("sliders").querySelectorAll("input")];
const label = (slider) => setText(slider.previousElementSibling, slider.value);

for (const slider of sliders) {
  slider.oninput = () => label(slider);
  slider.onchange = () => control({ [slider.id]: Number(slider.value) });
}
$("go-pure").onclick = () => chooseLine("pure");
$("reset-dynamics").onclick = () =>
  control(Object.fromEntries(sliders.map((slider) => [slider.id, Number(slider.defaultValue)])));

const showValues = onChange((dynamics) =>
  sliders.forEach((slider) => label(Object.assign(slider, { value: dynamics[slider.id] }))),
);

export function show({ line, dynamics }) {
  $("sliders").disabled = line !== "pure";
  $("go-pure").hidden = line === "pure";
  showValues(dynamics);
}
