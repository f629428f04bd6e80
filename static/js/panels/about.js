// What is measured and what is engineered, from the same lists as the run manifest.

import { get } from "../api.js";
import { taskNamed } from "../catalogue.js";
import { $, h, onChange, setText, table } from "../dom.js";
import { t } from "../i18n.js";

const refresh = onChange(async (name, { measured, notes }) => {
  const about = await get("about");
  if (!about) return;
  for (const list of ["measured", "engineered"]) {
    $(list).replaceChildren(
      ...Object.entries(about[list]).map(([key, text]) => h("li", {}, taskNamed(name).t(`${list}.${key}`, {}, text))),
    );
  }
  const rows = about.counts.map(([what, ...counts]) => [
    t(`count.${what}`),
    ...counts.map((count) => count.toLocaleString("en")),
  ]);
  $("counts").replaceChildren(rows.length ? table(null, ["", t("about.ours"), t("about.published")], rows) : "");
  const differences = about.circuit_differences;
  const check = differences?.length
    ? t("about.cutDiffers", { differences: differences.join("; ") })
    : t("about.cutEqual");
  setText($("circuit-check"), differences ? check : "");
  setText($("brain-notes"), notes.join(" "));
  $("about-caveat").hidden = measured;
});

export const show = ({ task, brain }) => refresh(task, brain);
