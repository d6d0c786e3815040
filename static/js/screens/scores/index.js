// The high-score tables and the rating ladder. The address holds the table, the period and the page.

import { errorText, language, t } from "../../i18n.js";
import {
  CLASSIC_MODES,
  lacksGoal,
  MODERN_MODES,
  modeName,
  otherGoal,
  playAddress,
  RANKED_MODES,
} from "../../modes.js";
import { api } from "../../net/api.js";
import { onIdentity } from "../../net/identity.js";
import { offerChallenges } from "../../people/buttons.js";
import { goalChoice } from "../../progress/goal-choice.js";
import { refresh, rewriteAddress } from "../../router.js";
import { segmented } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { notice, noticePage, page, setTitle } from "../../ui/page.js";
import { useStrings, useStyles } from "../../ui/resources.js";
import { addressOf, LADDER, PAGE_ROWS, usualPeriod } from "./address.js";
import { standings } from "./standings.js";

useStyles("records");
useStrings("records");

const PERIODS = ["all", "week", "today"];

/** @import { Choice } from "./address.js" */

/** @param {import("../../router.js").Visit} visit */
export async function mount({ root, query, signal }) {
  onIdentity((now, before) => now.id !== before.id && refresh(), signal);
  const table = /\/ladder\/?$/.test(location.pathname) ? LADDER : (query.get("mode") ?? "marathon");
  if ((table !== LADDER && !RANKED_MODES.includes(table)) || lacksGoal(table, query.get("goal"))) {
    const actions = h("a", { href: "scores", class: "button primary" }, t("nav.scores"));
    root.append(noticePage({ title: t("scores.no_table"), actions }));
    return;
  }
  const tables = h("nav", { class: "table-list", "aria-label": t("scores.tables") });
  const heading = h("div", { class: "row spread" });
  const body = h("div", { class: "stack" });
  const panel = h("section", { class: "panel stack" }, heading, body);
  root.append(page({ class: "scores" }, h("h1", null, t("nav.scores")), tables, panel));

  let latest = 0;

  /** @param {Choice} choice */
  async function show(choice) {
    const request = ++latest;
    rewriteAddress(addressOf(choice));
    setTitle(`${titleOf(choice.table, choice.goal)} · ${t("nav.scores")}`);
    fill(
      tables,
      tableList(choice.table, (table) => show({ table, period: usualPeriod(table), page: 1 })),
    );
    fill(
      heading,
      tableHeading(choice, (change) => show({ ...choice, ...change, page: 1 })),
    );
    body.ariaBusy = "true";
    const content = await api(requestFor(choice), { signal }).then(
      (answer) => [standings(choice, answer, (page) => show({ ...choice, page })), turning(answer)],
      (error) => failure(error, () => show(choice)),
    );
    if (request !== latest) return;
    fill(body, content);
    body.ariaBusy = "false";
    offerChallenges(body, signal);
  }

  const period = PERIODS.find((period) => period === query.get("period")) ?? usualPeriod(table);
  const wanted = Math.trunc(Number(query.get("page"))) || 1;
  const goal = otherGoal(table, query.get("goal"));
  const shown = show({ table, goal, period, page: Math.min(Math.max(wanted, 1), 1e6) });
  // On a phone the list is one row that scrolls.
  tables.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "center" });
  await shown;
}

/**
 * @param {string} table
 * @param {number} [goal]
 */
function titleOf(table, goal) {
  return table === LADDER ? t("ladder.title") : modeName(table, goal);
}

/**
 * Says when a day's or a week's table starts afresh, by the reader's own clock.
 * @param {Partial<import("../../types/api.js").Scores>} table
 */
function turning({ turns_at, time_zone = "" }) {
  if (!turns_at) return null;
  const format = new Intl.DateTimeFormat(language(), {
    weekday: "long",
    hour: "numeric",
    minute: "2-digit",
  });
  const values = { when: format.format(turns_at), zone: time_zone.replaceAll("_", " ") };
  return h("p", { class: "hint turning" }, t("scores.turns", values));
}

/** @param {Choice} choice */
function requestFor({ table, goal, period, page }) {
  const rows = `offset=${(page - 1) * PAGE_ROWS}&limit=${PAGE_ROWS}`;
  const which = `mode=${table}${goal ? `&goal=${goal}` : ""}&period=${period}`;
  return table === LADDER ? `ladder?${rows}` : `scores?${which}&${rows}`;
}

/**
 * @param {string} current
 * @param {(table: string) => unknown} choose
 */
function tableList(current, choose) {
  /** @type {(title: string, tables: string[]) => HTMLElement[]} */
  const group = (title, tables) => [
    h("p", { class: "eyebrow" }, title),
    ...tables.map((table) => {
      const state = { "aria-current": table === current || null, "data-key": table };
      return h(
        "button",
        { class: "button quiet", ...state, onclick: () => choose(table) },
        titleOf(table),
      );
    }),
  ];
  return [
    group(t("mode.versus"), [LADDER]),
    group(t("scores.solo"), MODERN_MODES),
    group(t("scores.classic"), CLASSIC_MODES),
    h("a", { href: "replay", class: "button quiet" }, t("replay.open")),
  ];
}

/**
 * @param {Choice} choice
 * @param {(change: Partial<Choice>) => unknown} onChange
 */
function tableHeading({ table, goal, period }, onChange) {
  const ladder = table === LADDER;
  /** @type {[string, string][]} */
  const options = PERIODS.map((period) => [period, t(`scores.period.${period}`)]);
  const href = ladder ? "quick" : playAddress(table, goal);
  return [
    h("h2", null, titleOf(table, goal)),
    goalChoice(table, goal, (goal) => onChange({ goal })),
    !ladder &&
      segmented({
        label: t("scores.period"),
        options,
        value: period,
        onChange: (period) => onChange({ period }),
      }),
    h("a", { href, class: "button primary" }, t(ladder ? "ladder.play" : "common.play")),
  ];
}

/**
 * @param {unknown} error
 * @param {() => unknown} retry
 */
function failure(error, retry) {
  const actions = h("button", { class: "button", onclick: retry }, t("common.retry"));
  return notice({ title: t("error.title"), text: errorText(error), actions }, "h3");
}
