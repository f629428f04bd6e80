// What is measured and what is engineered, from the same lists as the run manifest.

import { get } from "../api.js";
import { $, h, onChange, table } from "../dom.js";
import { t } from "../i18n.js";

const refresh = onChange(async (measured) => {
  const about = await get("about");
  if (!about) return;
  for (const list of ["measured", "engineered"]) {
    $(list).replaceChildren(
      ...Object.entries(about[list]).map(([key, text]) => h("li", {}, t(`${list}.${key}`, {}, text))),
    );
  }
  const rows = about.counts.map(([what, ...counts]) => [
    t(`count.${what}`),
    ...counts.map((count) => count.toLocaleString("en")),
  ]);
  $("counts").replaceChildren(rows.length ? table(null, ["", t("about.ours"), t("about.published")], rows) : "");
  $("about-caveat").hidden = measured;
});

export const show = ({ brain }) => refresh(brain.measured, brain.fingerprint);
