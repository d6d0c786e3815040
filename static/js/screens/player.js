// A player's profile: rating, bests, recent games, and how the visitor has done against them.

import { formatDate, formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { formatRecord, modeName, RANKED_MODES } from "../modes.js";
import { ApiError, api } from "../net/api.js";
import { identity, onIdentity } from "../net/identity.js";
import { profileActions } from "../people/buttons.js";
import { progressSection } from "../progress/graphs.js";
import { historySection } from "../progress/history.js";
import { loadCode, refresh } from "../router.js";
import { lineChart } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { noticePage, page } from "../ui/page.js";
import { expiredNote, formatRating, replayLink } from "../ui/records.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { rowAddress } from "./scores/address.js";

useStyles("records");
useStrings("records");

/** @import { Best, Profile } from "../types/api.js" */

/** @param {import("../router.js").Visit} visit */
export async function mount({ root, params, query, signal }) {
  onIdentity((now, before) => now.id !== before.id && refresh(), signal);
  /** @type {Profile} */
  let profile;
  try {
    profile = await api(`players/${params.id}`, { signal });
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 404)) throw error;
    root.append(noticePage({ title: t("error.no_such_player"), text: t("profile.missing") }));
    return;
  }
  const { player, ratings, against, goal_bests = [], expired = [] } = profile;
  const bests = [...profile.bests, ...goal_bests];
  const { placings = [] } = profile;
  const cups =
    placings.length > 0 && (await loadCode(() => import("../tournaments/listing.js"), signal));
  if (signal.aborted) return;
  const met = against && against.wins + against.losses + against.draws > 0 && against;
  const games = await historySection(player.id, query, signal);
  root.append(
    page(
      { title: player.name, class: "profile stack" },
      banner(profile),
      profileActions(player, signal),
      met && section(t("profile.against", { name: player.name }), rivalry(met)),
      cups && section(t("nav.tournaments"), cups.placingRows(placings)),
      ratings.length > 1 && section(t("profile.rating_chart"), ratingChart(ratings)),
      bests.length > 0 && section(t("profile.bests"), bestCards(bests, expired)),
      progressSection(profile, signal),
      games,
    ),
  );
}

/**
 * @param {string} title
 * @param {Element} content
 */
function section(title, content) {
  return h("section", { class: "panel stack" }, h("h2", null, title), content);
}

/** @param {Profile} profile */
function banner({ player, ladder_rank }) {
  /** @type {(label: string, value: string | Node) => HTMLElement} */
  const figure = (label, value) =>
    h("div", null, h("dt", { class: "eyebrow" }, label), h("dd", null, value));
  const kind = player.bot ? "common.bot" : player.claimed ? "profile.claimed" : "profile.guest";
  return h(
    "header",
    { class: "player-banner" },
    emblem(player.id),
    h(
      "div",
      { class: "stack" },
      h("h1", null, h("bdi", null, player.name)),
      h(
        "p",
        { class: "row muted" },
        h("span", { class: player.claimed ? "badge good" : "badge" }, t(kind)),
        player.banned && h("span", { class: "badge accent" }, t("profile.banned")),
        t("profile.since", { date: formatDate(player.created_at) }),
        player.id === identity().id && h("a", { href: "account" }, t("nav.account")),
      ),
    ),
    ladder_rank !== null &&
      h(
        "dl",
        { class: "headline-figures" },
        figure(t("ladder.rating"), formatRating(player)),
        figure(t("scores.rank"), h("a", { href: "ladder" }, `#${formatNumber(ladder_rank)}`)),
        figure(
          t("ladder.wins"),
          `${formatNumber(player.rated_wins)} / ${formatNumber(player.rated_games)}`,
        ),
      ),
  );
}

/** @param {NonNullable<Profile["against"]>} record */
function rivalry(record) {
  const parts = /** @type {const} */ (["wins", "draws", "losses"]);
  const shown = parts.filter((part) => part !== "draws" || record.draws > 0);
  const share = (/** @type {typeof parts[number]} */ part) =>
    record[part] > 0 && h("span", { class: part, "--share": record[part] });
  return h(
    "div",
    { class: "rivalry" },
    h(
      "p",
      { class: "row spread" },
      shown.map((part) => h("b", { class: part }, t(`profile.${part}`, { count: record[part] }))),
    ),
    h("div", { class: "bar" }, parts.map(share)),
  );
}

/** @param {Profile["ratings"]} ratings */
function ratingChart(ratings) {
  // By game, not by date: an evening of play would otherwise be one vertical line.
  /** @type {[number, number][]} */
  const points = ratings.map(({ rating }, index) => [index, rating]);
  return lineChart({
    label: t("profile.rated_games", { count: ratings.length }),
    series: [{ name: t("ladder.rating"), points }],
    fromZero: false,
    formatX: (index) => formatDate(ratings[Math.min(Math.round(index), ratings.length - 1)].at),
    formatY: (rating) => String(Math.round(rating)),
  });
}

/**
 * @param {(Best & { goal?: number })[]} bests
 * @param {string[]} expired the replays that are no longer kept
 */
function bestCards(bests, expired) {
  const ordered = RANKED_MODES.flatMap((mode) => bests.filter((best) => best.mode === mode));
  const cards = ordered.map((best) => {
    const mode = modeName(best.mode, best.goal);
    return h(
      "li",
      null,
      h("span", { class: "eyebrow" }, mode),
      h("b", null, formatRecord(best.mode, best)),
      h(
        "a",
        { href: rowAddress(best.mode, best.rank, best.goal), class: "muted" },
        `#${formatNumber(best.rank)}`,
      ),
      expired.includes(best.replay)
        ? expiredNote()
        : replayLink(best.replay, t("replay.watch_of", { name: mode })),
    );
  });
  return h("ul", { class: "bests" }, cards);
}
