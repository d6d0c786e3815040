// One page of a table, with the player's own row beside it when that is on another page.

import { formatDate, formatNumber, formatTime } from "../../format.js";
import { t } from "../../i18n.js";
import { formatRecord, rankedByTime } from "../../modes.js";
import { identity } from "../../net/identity.js";
import { reportButton } from "../../report/open.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { notice } from "../../ui/page.js";
import { expiredNote, formatRating, playerLink, replayLink } from "../../ui/records.js";
import { useStrings } from "../../ui/resources.js";
import { LADDER, PAGE_ROWS } from "./address.js";

useStrings("records");

/**
 * @import { LadderRow, ScoreRow, Scores } from "../../types/api.js"
 * @typedef {ScoreRow & LadderRow} Row of a mode's table or of the ladder; only its own columns read it
 * @typedef {[title: string, classes: string, cell: (row: Row) => import("../../ui/dom.js").Children]} Column
 */

/**
 * @param {import("./address.js").Choice} choice
 * @param {Pick<Scores, "total" | "expired"> & { you: Row | null, scores?: Row[], players?: Row[] }} answer
 * @param {(page: number) => unknown} turnTo
 */
export function standings({ table, period, page }, answer, turnTo) {
  const { total, you, scores, players, expired = [] } = answer;
  if (total === 0) {
    const text = t(table === LADDER ? "ladder.empty" : `scores.empty.${period}`);
    return notice({ title: t("scores.empty"), text, picture: "..O.. .OOL. JJJLL" }, "h3");
  }
  const rows = scores ?? players ?? [];
  const columns = table === LADDER ? ladderColumns() : scoreColumns(table, expired);
  /** @param {Row} row */
  const line = (row) =>
    h(
      "tr",
      { class: row.player === you?.player ? "own" : null },
      h("td", { class: "rank" }, h("span", { "data-rank": row.rank }, formatNumber(row.rank))),
      h("th", { scope: "row", class: "who" }, playerLink(row)),
      columns.map(([, classes, cell]) => h("td", { class: classes }, cell(row))),
    );
  const head = h(
    "tr",
    null,
    h("th", { class: "rank" }, t("scores.rank")),
    h("th", null, t("common.player")),
    columns.map(([title, classes]) => h("th", { class: classes }, h("span", null, title))),
  );
  const elsewhere = you && !rows.some((row) => row.player === you.player) && you;
  const toOwnPage = elsewhere && {
    class: "button quiet small",
    onclick: () => turnTo(Math.ceil(elsewhere.rank / PAGE_ROWS)),
  };
  return [
    h(
      "table",
      { class: "table standings" },
      h("thead", null, head),
      h("tbody", null, rows.map(line)),
      elsewhere && h("tfoot", null, line(elsewhere)),
    ),
    h(
      "div",
      { class: "row spread" },
      h(
        "p",
        { class: "muted" },
        t("scores.players", { count: total, number: formatNumber(total) }),
      ),
      toOwnPage && h("button", toOwnPage, t("scores.find_me")),
      pager(page, Math.ceil(total / PAGE_ROWS), turnTo),
    ),
    table === "daily" && period !== "today" && h("p", { class: "hint" }, t("scores.daily_hint")),
    rows.some((row) => row.provisional) && h("p", { class: "hint" }, t("ladder.provisional_hint")),
  ];
}

/**
 * @param {string} mode
 * @param {string[]} expired the replays that are no longer kept
 * @returns {Column[]}
 */
function scoreColumns(mode, expired) {
  const timed = rankedByTime(mode);
  /** @type {Column[]} */
  const details = [
    [t("stat.lines"), "number minor", (row) => formatNumber(row.lines)],
    timed
      ? [t("stat.score"), "number minor", (row) => formatNumber(row.score)]
      : [t("stat.time"), "number minor", (row) => formatTime(row.ms, 0)],
  ];
  return [
    [t(timed ? "stat.time" : "stat.score"), "number record", (row) => formatRecord(mode, row)],
    ...details,
    [t("scores.date"), "number minor date", (row) => formatDate(row.finished_at)],
    [
      t("replay.title"),
      "action",
      (row) =>
        expired.includes(row.replay)
          ? expiredNote()
          : replayLink(row.replay, t("replay.watch_of", { name: row.name })),
    ],
    [t("report.action"), "action flag", (row) => row.player !== identity().id && flag(mode, row)],
  ];
}

/**
 * @param {string} mode
 * @param {Row} row
 */
function flag(mode, row) {
  const { player, name, replay } = row;
  const quote = `${t(`mode.${mode}`)} ${formatRecord(mode, row)}`;
  return reportButton(t("report.score", { name }), { about: "score", player, name, replay, quote });
}

/** @returns {Column[]} */
function ladderColumns() {
  return [
    [t("ladder.rating"), "number record", formatRating],
    [t("ladder.games"), "number minor", (row) => formatNumber(row.games)],
    [t("ladder.wins"), "number minor", (row) => formatNumber(row.wins)],
  ];
}

/**
 * @param {number} page
 * @param {number} pages
 * @param {(page: number) => unknown} turnTo
 */
function pager(page, pages, turnTo) {
  if (page === 1 && pages === 1) return null;
  /** @type {(to: number, picture: "left" | "right", label: string) => HTMLElement} */
  const step = (to, picture, label) => {
    const possible = to >= 1 && to <= pages;
    // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
    const state = { "aria-label": label, "aria-disabled": !possible, "data-key": picture };
    return h(
      "button",
      { class: "button square", ...state, onclick: () => possible && turnTo(to) },
      icon(picture),
    );
  };
  return h(
    "div",
    { class: "row pager" },
    step(Math.min(page - 1, pages), "left", t("scores.previous")),
    h("span", null, t("scores.page", { page, pages })),
    step(page + 1, "right", t("scores.next")),
  );
}
