// Players' reports with the server's copy of the chat, and the games that look machine-made.

import { formatNumber, formatTime } from "../format.js";
import { errorText, t } from "../i18n.js";
import { formatRecord, RANKED_MODES } from "../modes.js";
import { segmented } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { notice } from "../ui/page.js";
import { toast } from "../ui/toast.js";
import { askToDeleteLine, send } from "./act.js";
import { chatLines, Pages, smallButton } from "./parts.js";
import { askToRemoveScore, openPlayer } from "./player.js";
import { moment } from "./time.js";

/**
 * @import { Evidence, Report } from "../types/api.js"
 * @import { Desk } from "./index.js"
 */

const PAGE = 50;

/**
 * @param {Desk} desk
 * @returns {import("./index.js").Tab}
 */
export function reportsTab(desk) {
  let resolved = false;
  const lists = ["reports", "marked-games"].map(
    (path) =>
      new Pages(PAGE, async (/** @type {Report | undefined} */ last) => {
        const before = last ? `&before=${last.at}` : "";
        return /** @type {Report[]} */ (
          (await desk.get(`${path}?resolved=${resolved}${before}`)).reports
        );
      }),
  );
  const [reports, marked] = lists;
  const choice = () =>
    segmented({
      label: t("admin.tab.reports"),
      options: [
        [false, t("admin.reports.open")],
        [true, t("admin.reports.resolved")],
      ],
      value: resolved,
      onChange(value) {
        resolved = value;
        desk.reload();
      },
    });
  /** @param {Pages<Report>} pages */
  const cards = (pages) =>
    pages.items.length > 0 && [
      h(
        "div",
        { class: "admin-cards" },
        pages.items.map((report) => card(report, desk)),
      ),
      pages.moreButton(desk.draw),
    ];
  return {
    load: () => Promise.all(lists.map((pages) => pages.load())),
    view: () => [
      h("div", null, choice()),
      lists.every(({ items }) => items.length === 0) &&
        notice({ title: t("admin.reports.none"), text: t("admin.reports.none.text") }),
      cards(reports),
      marked.items.length > 0 && [
        h("h2", null, t("admin.marked")),
        h("p", { class: "muted" }, t("admin.marked.text")),
      ],
      cards(marked),
    ],
  };
}

/**
 * @param {Report} report
 * @param {Desk} desk
 */
function card(report, desk) {
  const { id, at, about, player, name, name_now, banned, reporter, reason, game, chat, evidence } =
    report;
  const line = chat.find((line) => line.id === report.line);
  /** @type {(resolved: boolean, label: string) => HTMLElement} */
  const settle = (resolved, label) =>
    smallButton(label, () =>
      send("PUT", `reports/${id}`, { resolved, reason: label }).then(desk.reload, (error) =>
        toast(errorText(error)),
      ),
    );
  return h(
    "article",
    { class: "panel stack", "data-key": id },
    h(
      "header",
      null,
      h(
        "span",
        { class: "badge accent" },
        t(evidence ? "admin.about.machine" : `admin.about.${about}`),
      ),
      h("h2", null, h("bdi", null, name)),
      h("time", { class: "hint" }, moment(at)),
    ),
    (banned || name_now !== name) &&
      h(
        "p",
        { class: "row hint" },
        name_now !== name && t("admin.now_called", { name: name_now }),
        banned && h("span", { class: "badge accent" }, t("admin.banned")),
      ),
    line && h("blockquote", { dir: "auto" }, line.text),
    !evidence &&
      h(
        "p",
        { class: "muted" },
        t("admin.reported_by", { name: reporter?.name ?? t("admin.deleted") }),
        reason && [": ", h("q", { dir: "auto" }, reason)],
      ),
    game && gameRow(game, desk),
    game &&
      evidence &&
      h(
        "ul",
        { class: "admin-list" },
        evidence.map((sign) => signRow(sign, game.replay)),
      ),
    chat.length > 0 && chatLines(chat, report),
    h(
      "footer",
      { class: "row" },
      smallButton(t("admin.act"), () => openPlayer(player, desk), "primary"),
      line && smallButton(t("admin.delete_line"), () => askToDeleteLine(line)),
      report.resolved
        ? settle(false, t("admin.reports.reopen"))
        : [settle(true, t("admin.reports.dealt_with")), settle(true, t("admin.reports.dismiss"))],
    ),
  );
}

/**
 * @param {NonNullable<Report["game"]>} game
 * @param {Desk} desk
 */
function gameRow(game, desk) {
  const { replay, ranked } = game;
  // A game with another goal than its mode's is stored as, say, "sprint-20".
  const [mode, goal] = game.mode.split("-");
  const hasTable = RANKED_MODES.includes(mode);
  return h(
    "div",
    { class: "row" },
    h(
      "b",
      null,
      t(`mode.${mode}`),
      goal && ` (${goal})`,
      hasTable && ` ${formatRecord(mode, game)}`,
    ),
    h("a", { class: "button small", href: `replay/${replay}` }, icon("play"), t("admin.watch")),
    ranked
      ? smallButton(t("admin.remove_score"), () => askToRemoveScore(replay, desk.reload), "danger")
      : hasTable && h("span", { class: "badge" }, t("admin.off_tables")),
  );
}

/**
 * @param {Evidence} evidence
 * @param {string} replay
 */
function signRow({ sign, value, bound, round, from_ms }, replay) {
  const href = `replay/${replay}?round=${round + 1}&t=${from_ms / 1000}`;
  return h(
    "li",
    null,
    h("span", null, t(`admin.sign.${sign}`, { value: formatNumber(value, 1), bound })),
    h("a", { href }, t("admin.sign.from", { time: formatTime(from_ms, 0) })),
  );
}
