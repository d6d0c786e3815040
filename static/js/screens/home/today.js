// The top of today's tables.

import { errorText, t } from "../../i18n.js";
import { formatRecord } from "../../modes.js";
import { api } from "../../net/api.js";
import { segmented } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";

/** @import { Scores } from "../../types/api.js" */

const MODES = ["marathon", "sprint", "daily"];
const ROWS = 3;

/** @param {AbortSignal} signal */
export function todaysBest(signal) {
  const list = h("div", { class: "listing" });
  let shown = "";
  /** @param {string} mode */
  const load = async (mode) => {
    shown = mode;
    const content = await api(`scores?mode=${mode}&period=today&limit=${ROWS}`, { signal })
      .then(table)
      .catch((error) => h("p", { class: "hint" }, errorText(error)));
    if (shown === mode) fill(list, content);
  };
  load(MODES[0]);

  const modes = segmented({
    label: t("home.today"),
    options: MODES.map((mode) => [mode, t(`mode.${mode}`)]),
    value: MODES[0],
    onChange: load,
  });
  const heading = h("h2", { class: "eyebrow" }, t("home.today"));
  return h(
    "section",
    { class: "panel brief" },
    h("div", { class: "row spread" }, heading, modes),
    list,
  );
}

/** @param {Scores} page */
async function table({ mode, scores, expired }) {
  if (scores.length === 0) return h("p", { class: "hint" }, t("home.no_scores"));
  const { emblem } = await import("../../ui/emblem.js");
  const rows = scores.map((row) =>
    h(
      "li",
      null,
      h(
        "a",
        { href: expired.includes(row.replay) ? `player/${row.player}` : `replay/${row.replay}` },
        h("span", { class: "muted" }, row.rank),
        emblem(row.player),
        h("b", null, row.name),
        formatRecord(mode, row),
      ),
    ),
  );
  return h("ol", null, rows);
}
