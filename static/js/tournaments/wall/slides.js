// What the wall shows when it shows no match. Names keep their size, so what is too much for one
// screen is cut into slides.

import { t } from "../../i18n.js";
import { localHint } from "../../lobby/invite.js";
import { h } from "../../ui/dom.js";
import { notice } from "../../ui/page.js";
import { countdown, serverTime } from "../clock.js";
import { isCheckingIn } from "../cup.js";
import { halves, partsOf } from "../layout.js";
import { entrantEmblem, TROPHY } from "../parts.js";
import { hasPodium, podium } from "../podium.js";
import { linkOf, qrCode } from "../share.js";
import { hasDraws, hasPlayed, rank, recordText, streakMark } from "../standings.js";
import { treeView } from "../tree.js";
import { formatPoints, nameOf, roundName, sideName } from "../words.js";

/**
 * @import { TournamentMatch as Match } from "../../types/api.js"
 * @import { Cup } from "../cup.js"
 * @import { Tree } from "../layout.js"
 * @typedef {{ title: string, draw(): Element }} Slide
 */

/** What fits on a screen with names at 4% of its height. */
const BRACKET = { columns: 4, rows: 8 };
const BOTH_HALVES_ROWS = 7;
const ENTRANTS = 20;
const STANDINGS = 10;
const MAX_STANDINGS = 40;
const CONFETTI = 36;

/**
 * @param {Cup} cup
 * @returns {Slide[]} at least one
 */
export function slidesOf(cup) {
  if (cup.state === "open") return entrantSlides(cup);
  if (cup.state === "finished")
    return [{ title: t("cup.state.finished"), draw: () => finale(cup) }];
  return cup.knockout ? bracketSlides(cup) : standingSlides(cup);
}

/**
 * @template Item
 * @param {Item[]} items
 * @param {number} size
 */
export function chunks(items, size) {
  const length = Math.max(1, Math.ceil(items.length / size));
  return Array.from({ length }, (_, index) => items.slice(index * size, (index + 1) * size));
}

/** @param {Cup} cup */
function joinCode(cup) {
  const address = linkOf(cup).replace(/^https?:\/\//, "");
  const action = t(isCheckingIn(cup, serverTime()) ? "cup.wall.check_in" : "cup.wall.join");
  return h(
    "div",
    { class: "join-code" },
    h("h2", null, action),
    qrCode(cup),
    h("p", null, address),
    localHint(),
  );
}

/** @param {Cup} cup */
function entrantSlides(cup) {
  const checking = isCheckingIn(cup, serverTime());
  return chunks(cup.entrants, ENTRANTS).map((entrants) => ({
    title: t("cup.players", { count: cup.entrants.length }),
    draw() {
      const names = entrants.map(({ player, checked_in }) =>
        h(
          "li",
          { "data-key": player, class: checking && (checked_in ? "good" : "muted") },
          entrantEmblem(cup, player),
          h("bdi", null, nameOf(cup, player)),
          checking && checked_in && "✓",
        ),
      );
      const nobody = notice({ title: t("cup.wall.nobody"), picture: TROPHY });
      return h(
        "div",
        { class: "gathering" },
        joinCode(cup),
        names.length > 0 ? h("ol", null, names) : nobody,
      );
    },
  }));
}

/** @param {Cup} cup */
function bracketSlides(cup) {
  const parts = halves(cup.matches).flatMap((half) => partsOf(half, BRACKET));
  /** @param {Tree} tree */
  const matchesOf = ({ columns }) => columns.flat().map(({ match }) => match);
  /** @param {Match} match */
  const isCurrent = ({ state, players }) => state !== "done" && players.some(Boolean);
  const current = parts.filter((tree) => matchesOf(tree).some(isCurrent));
  /** @param {Tree[]} trees */
  const rowsOf = (trees) => trees.reduce((sum, { rows }) => sum + rows, 0);
  const together = [parts, current].find(
    (trees) => trees.length === 2 && rowsOf(trees) <= BOTH_HALVES_ROWS,
  );
  const slides = together
    ? [together]
    : (current.length > 0 ? current : parts).map((tree) => [tree]);
  return slides.map((trees) => {
    const half =
      matchesOf(trees[0])[0].bracket === "losers" ? "cup.wall.losers" : "cup.wall.winners";
    const sizes = {
      "--widest": Math.max(...trees.map(({ columns }) => columns.length)),
      "--all-rows": rowsOf(trees),
      "--trees": trees.length,
    };
    return {
      title: t(cup.format === "double" && !together ? half : "cup.tab.bracket"),
      draw: () =>
        h(
          "div",
          { class: "bracket", ...sizes },
          trees.map((tree) => treeView({ cup }, tree)),
        ),
    };
  });
}

/** @param {Cup} cup */
function standingSlides(cup) {
  const draws = hasDraws(cup);
  const latest = cup.format === "swiss" && cup.matches.at(-1);
  return chunks(cup.standings.slice(0, MAX_STANDINGS), STANDINGS).map((standings) => ({
    title: latest ? roundName(cup, latest) : t("cup.tab.standings"),
    draw() {
      const rows = standings.map((standing) =>
        h(
          "li",
          { "data-key": standing.player },
          rank(standing.place, hasPlayed(standing)),
          entrantEmblem(cup, standing.player),
          h("bdi", null, nameOf(cup, standing.player)),
          streakMark(cup, standing),
          h("span", { class: "muted" }, recordText(standing, draws)),
          h("b", null, formatPoints(standing.points)),
        ),
      );
      return h(
        "div",
        { class: "leaderboard standings" },
        cup.format === "arena" && joinCode(cup),
        h("ol", null, rows),
      );
    },
  }));
}

/** @param {Cup} cup */
function finale(cup) {
  if (!hasPodium(cup))
    return notice({ title: t(`cup.ended.${cup.ended ?? "too_few"}`), picture: TROPHY });
  // Steps that share no factor with the count scatter the pieces, the same way at each drawing.
  const bits = Array.from({ length: CONFETTI }, (_, index) =>
    h("i", {
      "--colour": `var(--piece-${"iotljsz"[index % 7]})`,
      "--across": index / CONFETTI,
      "--late": ((index * 17) % CONFETTI) / CONFETTI,
    }),
  );
  return h("div", { class: "finale" }, h("div", { class: "shower" }, bits), podium(cup));
}

/**
 * A match that is due or next, on one line.
 * @param {Cup} cup
 * @param {Match} match
 */
export function upNextItem(cup, match) {
  const { id, state, seats, deadline } = match;
  const [first, second] = [0, 1].map((side) =>
    h(
      "bdi",
      { class: state === "called" && seats?.[side] === "ready" && "good" },
      sideName(cup, match, side),
    ),
  );
  const clock = state === "called" && deadline && countdown(deadline);
  return h(
    "li",
    { "data-key": id },
    state === "held" && "★",
    first,
    h("i", null, t("round.versus")),
    second,
    clock,
  );
}
