// A named room's weekly tournament and its season's table, as a panel that draws itself.

import { errorText, t } from "../i18n.js";
import { api } from "../net/api.js";
import { loadCode } from "../router.js";
import { select } from "../ui/controls.js";
import { confirmAction, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { playerLink } from "../ui/records.js";
import { toast } from "../ui/toast.js";
import { tournamentRows } from "./listing.js";
import { button } from "./parts.js";
import { rank } from "./standings.js";
import { weekdayName } from "./words.js";

/** @import { Weekly } from "../types/api.js" */

const REFRESH_MS = 30_000;
const LATEST_SHOWN = 3;

/**
 * @param {{ name: string, may_host: boolean }} room
 * @param {AbortSignal} signal
 */
export function weeklyPanel(room, signal) {
  const element = h("section", { class: "weekly panel stack", hidden: true });
  const path = `named-rooms/${encodeURIComponent(room.name)}/weekly`;
  let query = "";

  /** @param {Weekly} weekly */
  const draw = (weekly) => {
    const { schedule, tournaments, table, seasons } = weekly;
    element.hidden = !schedule && tournaments.length === 0 && seasons < 2 && !room.may_host;
    const shown = tournaments.slice(0, LATEST_SHOWN);
    const earlier = tournaments.slice(LATEST_SHOWN);
    patch(
      element,
      h("h2", { class: "eyebrow" }, t("cup.weekly.title")),
      h("p", { class: "muted" }, schedule ? scheduleText(schedule) : t("cup.weekly.none")),
      shown.length > 0 && tournamentRows(shown),
      earlier.length > 0 &&
        h("details", null, h("summary", null, t("cup.weekly.earlier")), tournamentRows(earlier)),
      (table.length > 0 || seasons > 1) && season(weekly, pick),
      room.may_host &&
        h(
          "div",
          { class: "row even" },
          button(
            t(schedule ? "cup.weekly.change" : "cup.weekly.set_up"),
            () => edit(schedule),
            "small",
          ),
          table.length > 0 &&
            button(
              t("cup.weekly.new_season"),
              () => ask("new_season", "POST", "/seasons"),
              "small",
            ),
          schedule && button(t("cup.weekly.end"), () => ask("end", "DELETE", ""), "small danger"),
        ),
    );
  };
  // The next attempt is soon, and the room works without this panel.
  const load = () => api(path + query, { signal }).then(draw, () => {});
  /** @param {number} number */
  const pick = (number) => {
    query = `?season=${number}`;
    return load();
  };
  /** @type {(method: string, below: string, body: object) => Promise<void>} */
  const change = async (method, below, body) => {
    draw(await api(path + below, { method, body }));
    query = "";
  };
  /** @param {unknown} error */
  const refuse = (error) => void toast(errorText(error));
  /** @type {(name: string, method: string, below: string) => Promise<void>} */
  const ask = async (name, method, below) => {
    const action = t(`cup.weekly.${name}`);
    if (!(await confirmAction({ title: action, text: t(`cup.weekly.${name}_text`), action })))
      return;
    await change(method, below, {}).catch(refuse);
  };
  /** @param {Weekly["schedule"]} schedule */
  const edit = async (schedule) => {
    const code = await loadCode(() => import("./plan-form.js")).catch(refuse);
    if (!code) return;
    const form = code.planForm({
      plan: schedule
        ? { ...schedule, ...schedule.plan }
        : { name: t("cup.form.default_name", { day: room.name }) },
      purpose: "weekly",
      submit: (fields) => change("PUT", "", fields).then(() => dialog.close()),
    });
    const dialog = openDialog(
      { title: t("cup.weekly.title"), class: "cup-dialog", keepOpen: true },
      form,
    );
  };

  load();
  const timer = setInterval(() => document.hidden || !element.isConnected || load(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  return element;
}

/** @param {NonNullable<Weekly["schedule"]>} schedule */
function scheduleText({ weekday, time, zone }) {
  return t("cup.weekly.every", {
    day: weekdayName(weekday),
    time,
    zone: zone.replaceAll("_", " "),
  });
}

/**
 * @param {Weekly} weekly
 * @param {(season: number) => unknown} onChange
 */
function season({ season, seasons, table }, onChange) {
  /** @param {number} number */
  const name = (number) => t("cup.weekly.season", { number });
  /** @type {[number, string][]} */
  const options = Array.from({ length: seasons }, (_, back) => [
    seasons - back,
    name(seasons - back),
  ]);
  const head = h(
    "tr",
    null,
    h("th", { class: "rank" }, "#"),
    h("th", null, t("common.player")),
    ["cup.weekly.played", "cup.weekly.wins"].map((key) =>
      h("th", { class: "number minor" }, t(key)),
    ),
    h("th", { class: "number" }, t("cup.points")),
  );
  const rows = table.map((row) =>
    h(
      "tr",
      null,
      h("td", { class: "rank" }, rank(row.place)),
      h("td", { class: "who" }, playerLink(row)),
      [row.played, row.wins].map((count) => h("td", { class: "number minor" }, count)),
      h("td", { class: "number record" }, row.points),
    ),
  );
  return h(
    "div",
    { class: "cup-table stack" },
    seasons > 1
      ? select({ label: t("cup.weekly.seasons"), options, value: season, onChange })
      : h("h3", null, name(season)),
    rows.length > 0 &&
      h("table", { class: "table standings" }, h("thead", null, head), h("tbody", null, rows)),
    h("p", { class: "hint" }, t("cup.weekly.scoring")),
  );
}
