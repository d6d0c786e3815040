// All of a tournament's matches: a whole bracket where there is room, and else one round at a time.

import { t } from "../i18n.js";
import { iconButton, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { isUnderWay } from "./cup.js";
import { byRound, halves, layOut, roundKey } from "./layout.js";
import { matchCard } from "./match-card.js";
import { treeView } from "./tree.js";
import { listText, nameOf, roundName } from "./words.js";

/**
 * @import { TournamentMatch as Match } from "../types/api.js"
 * @import { Page } from "./page.js"
 */

export const narrow = matchMedia("(width < 760px)");

const ARENA_MATCHES_SHOWN = 60;

/** @param {Page} page */
export function matchesView(page) {
  const { cup } = page;
  if (cup.matches.length === 0) return h("p", { class: "muted" }, t("cup.no_matches"));
  const partial = cup.matches_total > cup.matches.length;
  if (cup.format === "arena") {
    const latest = cup.matches
      .toReversed()
      .sort((a, b) => Number(isUnderWay(b)) - Number(isUnderWay(a)));
    const cut = partial || latest.length > ARENA_MATCHES_SHOWN;
    return [matchList(page, latest.slice(0, ARENA_MATCHES_SHOWN)), cut && partialHint()];
  }
  return cup.knockout && !narrow.matches
    ? bracket(page)
    : [oneRound(page), partial && partialHint()];
}

function partialHint() {
  return h("p", { class: "hint" }, t("cup.partial"));
}

/** @param {Page} page */
function bracket(page) {
  const trees = halves(page.cup.matches).map((half) => layOut(half));
  const widest = Math.max(...trees.map(({ columns }) => columns.length));
  const frame = { role: "group", tabindex: 0, "aria-label": t("cup.tab.bracket") };
  return h(
    "div",
    { class: "bracket", "--widest": widest, ...frame },
    trees.map((tree) => treeView(page, tree)),
  );
}

/**
 * The match that a view of the bracket opens at: one's own, or else where play has got to.
 * @param {Page} page
 */
export function focalMatch({ cup, me }) {
  const { matches } = cup;
  return (
    cup.match(cup.entrant(me)?.next) ??
    matches.find(isUnderWay) ??
    matches.find(({ state }) => state !== "done") ??
    matches.at(-1)
  );
}

/** @param {Page} page */
function oneRound(page) {
  const { cup, me } = page;
  const rounds = byRound(cup.matches);
  const keys = rounds.map(([first]) => roundKey(first));
  const focal = roundKey(focalMatch(page) ?? cup.matches[0]);
  const index = keys.indexOf(keys.find((key) => key === page.looking.round) ?? focal);
  /** @param {number} to */
  const turn = (to) => keys[to] && page.look({ round: keys[to] === focal ? undefined : keys[to] });
  /** @type {(picture: "left" | "right", label: string, to: number) => HTMLElement} */
  const arrow = (picture, label, to) =>
    Object.assign(
      iconButton(picture, label, () => turn(to)),
      { ariaDisabled: String(!keys[to]) },
    );

  /** @param {Match} match */
  const own = ({ players }) => Number(players.some((player) => player === me));
  const byes = cup.byes.filter(({ round }) => round === rounds[index][0].round);
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "round-picker pager" },
      arrow("left", t("cup.round.previous"), index - 1),
      select({
        label: t("cup.round.pick"),
        options: rounds.map(([first], at) => [at, roundName(cup, first)]),
        value: index,
        onChange: turn,
      }),
      arrow("right", t("cup.round.next"), index + 1),
    ),
    matchList(
      page,
      rounds[index].toSorted((a, b) => own(b) - own(a)),
    ),
    byes.length > 0 &&
      h(
        "p",
        { class: "hint" },
        t("cup.bye", { names: listText(byes.map(({ player }) => nameOf(cup, player))) }),
      ),
  );
}

/**
 * @param {import("./match-card.js").Viewer} viewer
 * @param {Match[]} matches
 */
export function matchList(viewer, matches) {
  const items = matches.map((match) =>
    h("li", { "data-key": match.id }, matchCard(viewer, match, true)),
  );
  return h("ol", { class: "match-list" }, items);
}
