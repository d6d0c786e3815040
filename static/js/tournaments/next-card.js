// The one place that says what happens next for the visitor, with the button that does it.

import { t } from "../i18n.js";
import { identity } from "../net/identity.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { countdown, serverTime } from "./clock.js";
import { medallists } from "./cup.js";
import { matchCard } from "./match-card.js";
import { ownNameField, takeName } from "./naming.js";
import { button, faceOff, roomAddress, sightButton } from "./parts.js";
import { situationOf } from "./situation.js";
import {
  eventClock,
  listText,
  nameOf,
  pairName,
  placeText,
  refusalText,
  roundName,
  sideName,
  startText,
  stateText,
} from "./words.js";

/**
 * @import { Children } from "../ui/dom.js"
 * @import { Cup } from "./cup.js"
 * @import { Page } from "./page.js"
 * @import { Kind, Situation } from "./situation.js"
 */

/** Those in which an entrant has time on their hands. @type {Kind[]} */
const WAITING = ["entered", "paused", "opponent", "undecided", "bye", "next_round", "pairing"];
/** @type {Kind[]} */
const CAN_LEAVE = [...WAITING, "check_in", "called", "held"];

/** @param {Page} page */
export function nextCard(page) {
  const { cup, me } = page;
  const situation = situationOf(cup, me, serverTime());
  const { kind, match, side, awaited } = situation;
  const waiting = WAITING.includes(kind);
  const series =
    match && `${roundName(cup, match)} · ${t("cup.first_to", { count: match.first_to })}`;
  return h(
    "section",
    { class: "next-card panel", "data-next": kind, "aria-label": t("cup.next") },
    h(
      "div",
      { class: "says", role: "status" },
      series && h("p", { class: "eyebrow" }, series),
      h("h2", null, headline(cup, situation)),
      h("p", { class: "muted" }, explanation(cup, situation)),
      unplayedNote(cup, me),
    ),
    match && faceOff(cup, match, side),
    clockLine(cup, situation),
    mainAction(page, situation),
    awaited &&
      h(
        "div",
        { class: "awaited" },
        h("p", { class: "eyebrow" }, t("cup.awaited")),
        matchCard(page, awaited),
        sightButton(cup, awaited),
      ),
    CAN_LEAVE.includes(kind) &&
      h(
        "div",
        { class: "row even" },
        waiting &&
          h("a", { class: "button", href: "play/practice" }, icon("play"), t("cup.warm_up")),
        leaveButton(page),
      ),
    waiting && h("p", { class: "hint" }, t("cup.you_are_called")),
  );
}

/**
 * @param {Cup} cup
 * @param {Situation} situation
 */
function headline(cup, { kind, match, side = 0, place }) {
  if (kind === "placed" && !place) return t("cup.next.out");
  const champions = medallists(cup)[0].map(({ player }) => nameOf(cup, player));
  if (kind === "over" && champions.length > 0 && cup.ended !== "stopped") {
    return t("result.winner", { name: listText(champions) });
  }
  const name = match ? sideName(cup, match, 1 - side) : "";
  return t(`cup.next.${kind}`, { name, place: placeText(place ?? 0) });
}

/**
 * @param {Cup} cup
 * @param {Situation} situation
 */
function explanation(cup, { kind, match, side = 0 }) {
  if (cup.state === "finished") {
    return cup.ended
      ? t(`cup.ended.${cup.ended}`)
      : t("cup.ended.played", { count: cup.matches_total });
  }
  if (kind === "entered" || (kind === "join" && cup.state === "open")) return startText(cup);
  const source = match?.sources[1 - side];
  const earlier = cup.match(source?.match);
  if (kind === "undecided" && source && earlier && !earlier.players.includes(null)) {
    return t(`cup.next.undecided_${source.takes}`, { pair: pairName(cup, earlier) });
  }
  return t(`cup.next.${kind}_text`);
}

/**
 * How the player's last match ended, if they saw no result of it, as with a walkover.
 * @param {Cup} cup
 * @param {string | undefined} me
 */
function unplayedNote(cup, me) {
  const last = cup.matches.findLast(
    ({ state, players }) => state === "done" && players.some((player) => player === me),
  );
  if (!last || last.ending === "played") return null;
  return h("p", { class: "hint" }, `${pairName(cup, last)} · ${stateText(cup, last)}`);
}

/**
 * @param {Cup} cup
 * @param {Situation} situation
 */
function clockLine(cup, { kind, match }) {
  const clock = match?.deadline
    ? { label: t(`cup.clock.${kind}`), until: match.deadline }
    : eventClock(cup);
  return (
    clock && h("p", { class: "clock-line" }, h("span", null, clock.label), countdown(clock.until))
  );
}

/**
 * @param {Page} page
 * @param {Situation} situation
 * @returns {Children}
 */
function mainAction(page, { kind, match }) {
  const enter = () => page.act("POST", "entrants");
  if (kind === "join") return joinForm(page);
  if (kind === "check_in") return button(t("cup.check_in"), enter, "primary large", "check");
  if (kind === "break") return button(t("cup.come_back"), enter, "primary large", "play");
  if (kind === "entered" && page.cup.organisers.length === 0) {
    return button(t("cup.start"), () => page.act("POST", "start"), "primary large", "play");
  }
  if (!match?.code) return null;
  const href = roomAddress(page.cup.id, match.code);
  const seat = { class: "button primary large", "data-key": href, "data-focus": true, href };
  return h("a", seat, t(kind === "playing" ? "cup.return" : "cup.take_seat"));
}

/** @param {Page} page */
function joinForm(page) {
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (page.looking.joining) return;
    page.look({ joining: true, refusal: undefined });
    try {
      await takeName(event.target);
      await page.send("POST", "entrants");
      page.look({ joining: false });
    } catch (error) {
      page.look({ joining: false, refusal: refusalText(error) });
    }
  };
  const { claimed, name = "", ended } = identity();
  const { refusal, joining = false } = page.looking;
  return h(
    "form",
    { class: "stack", onsubmit, "aria-busy": joining },
    ownNameField(),
    refusal && h("p", { class: "bad", role: "alert" }, refusal),
    h(
      "button",
      { class: "button primary large" },
      claimed ? t("cup.join_as", { name }) : t("cup.join"),
    ),
    ended?.claimed && h("a", { class: "button quiet", href: "account" }, t("account.sign_in")),
  );
}

/** @param {Page} page */
function leaveButton(page) {
  const { cup, me } = page;
  const leave = () => page.act("DELETE", `entrants/${me}`);
  if (cup.state === "open") return button(t("cup.withdraw"), leave, "quiet");
  if (cup.format === "arena") return button(t("cup.take_break"), leave, "quiet");
  const words = {
    title: t("cup.withdraw_title"),
    text: t("cup.withdraw_text"),
    action: t("cup.withdraw"),
  };
  return button(t("cup.withdraw"), async () => (await confirmAction(words)) && leave(), "quiet");
}
