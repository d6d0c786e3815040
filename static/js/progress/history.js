// On a profile: all of the player's games, a page at a time. The address holds the mode and the page.

import { errorText, t } from "../i18n.js";
import { api } from "../net/api.js";
import { remember, remembered, rewriteAddress } from "../router.js";
import { select } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notice } from "../ui/page.js";
import { useStrings } from "../ui/resources.js";
import { allCourses, courseOf, everyCourse } from "./courses.js";
import { gameRow } from "./game-row.js";

/**
 * @import { Games } from "../types/api.js"
 * @import { Course } from "./courses.js"
 */

useStrings("progress");
useStrings("records");

/**
 * Settles when the first page is in it.
 * @param {string} player
 * @param {URLSearchParams} query
 * @param {AbortSignal} signal
 */
export async function historySection(player, query, signal) {
  const body = h("div", { class: "stack" });
  let latest = 0;

  /**
   * @param {Course} course
   * @param {string[]} trail the `before` of each page after the first, up to this one
   */
  async function show(course, trail) {
    const request = ++latest;
    const wanted = new URLSearchParams(course.query);
    if (trail.length > 0) wanted.set("before", trail[trail.length - 1]);
    const search = String(wanted) && `?${wanted}`;
    rewriteAddress(`player/${player}${search}`);
    remember(trail);
    body.ariaBusy = "true";
    const content = await api(`players/${player}/games${search}`, { signal }).then(
      (page) => [list(page, player), pager(trail, page.next, (trail) => show(course, trail))],
      (error) => failure(error, () => show(course, error.status === 400 ? [] : trail)),
    );
    if (request !== latest) return;
    fill(body, content);
    body.ariaBusy = "false";
  }

  const courses = [everyCourse(), ...allCourses()];
  const mode = courses.find(({ mode }) => mode === query.get("mode"))?.mode;
  const named = mode && courseOf(mode, Number(query.get("goal")) || null).query;
  const value = courses.find(({ query }) => query === named) ?? courses[0];
  const before = query.get("before");
  // A link that was passed on has no trail, so its way back leads to the first page.
  const trail = before && remembered()?.at?.(-1) === before ? remembered() : before ? [before] : [];
  if (!signal.aborted) await show(value, trail);
  const choice = select({
    label: t("progress.games_of"),
    options: courses.map((course) => [course, course.name]),
    value,
    onChange: (course) => show(course, []),
  });
  const heading = h("div", { class: "row spread" }, h("h2", null, t("profile.recent")), choice);
  return h("section", { class: "panel stack progress-panel" }, heading, body);
}

/**
 * @param {Games} page
 * @param {string} player
 */
function list({ games, teams, details }, player) {
  if (games.length === 0) return notice({ title: t("profile.no_games") }, "h3");
  const rows = games.map((game) => gameRow(game, player, teams[game.id], details[game.id]?.goal));
  return h("ul", { class: "games" }, rows);
}

/**
 * @param {string[]} trail
 * @param {string | null} next
 * @param {(trail: string[]) => unknown} turnTo
 */
function pager(trail, next, turnTo) {
  if (trail.length === 0 && !next) return null;
  /** @type {(key: string, to: string[] | null, ...face: (string | Node)[]) => HTMLElement} */
  const step = (key, to, ...face) => {
    // Not `disabled`, which would drop the keyboard's focus on reaching the last page.
    const state = { "aria-disabled": !to, "data-key": key };
    return h("button", { class: "button", ...state, onclick: () => to && turnTo(to) }, face);
  };
  return h(
    "div",
    { class: "row spread" },
    step("newer", trail.length > 0 ? trail.slice(0, -1) : null, icon("left"), t("progress.newer")),
    step("older", next ? [...trail, next] : null, t("progress.older"), icon("right")),
  );
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
function failure(error, retry) {
  const actions = h("button", { class: "button", onclick: retry }, t("common.retry"));
  return notice({ title: t("error.title"), text: errorText(error), actions }, "h3");
}
