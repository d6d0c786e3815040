// Small things that several of a tournament's views draw: its emblems, faces and links.

import { t } from "../i18n.js";
import { blocks } from "../ui/blocks.js";
import { h } from "../ui/dom.js";
import { emblem as playerEmblem } from "../ui/emblem.js";
import { icon } from "../ui/icons.js";
import { useStyles } from "../ui/resources.js";
import { nameOf, sideName } from "./words.js";

/**
 * @import { Tournament, TournamentMatch as Match } from "../types/api.js"
 * @import { Cup } from "./cup.js"
 */

useStyles("records");
useStyles("medals");
useStyles("cup");

export const TROPHY = "oOOOOOo o.OOO.o ooOOOoo ..OOO.. ...L... ..LLL..";

/** @type {Record<Tournament["format"], string>} */
export const EMBLEMS = {
  single: "III.. ..I.. ..IOO ..I.. III..",
  double: "III.. ..IOO III.O ....O ZZZZO",
  round_robin: "SSSSJ T...J T.O.J T...J TLLLL",
  swiss: "LLLLL ..... JJJJ. ..... SS...",
  arena: "TTTTT .T.T. ..O.. .OOO. ttttt",
};

/** @param {Tournament["format"]} format */
export function emblem(format) {
  return h("span", { class: "cup-emblem" }, blocks(EMBLEMS[format]));
}

/**
 * Where a match is played or watched. With `t`, the page finds its way back when the room has gone.
 * @param {string} tournament
 * @param {string} code
 */
export function roomAddress(tournament, code) {
  return `r/${code}?t=${tournament}`;
}

/**
 * Where to see a match: in its room while it is on, and afterwards in its replay.
 * @param {Cup} cup
 * @param {Match} match
 */
export function sightOf(cup, { code, replay }) {
  if (code)
    return { href: `${roomAddress(cup.id, code)}&watch`, label: t("cup.watch"), face: icon("eye") };
  return replay ? { href: `replay/${replay}`, label: t("result.watch"), face: icon("play") } : null;
}

/**
 * @param {Cup} cup
 * @param {Match} match
 */
export function sightButton(cup, match) {
  const sight = sightOf(cup, match);
  return sight && h("a", { class: "button", href: sight.href }, sight.face, sight.label);
}

/**
 * @param {Cup} cup
 * @param {string} player
 */
export function entrantEmblem(cup, player) {
  return playerEmblem(player, cup.entrant(player)?.name);
}

/**
 * A picture over a name.
 * @param {Cup} cup
 * @param {string} player
 */
export function face(cup, player) {
  return h(
    "div",
    { class: "face" },
    entrantEmblem(cup, player),
    h("bdi", null, nameOf(cup, player)),
  );
}

/**
 * A match's two players, face to face.
 * @param {Cup} cup
 * @param {Match} match
 * @param {number} [first] the side that stands on the left
 */
export function faceOff(cup, match, first = 0) {
  const { players, score, seats, state, winner } = match;
  const order = [first, 1 - first];
  const [left, right] = order.map((side) => {
    const player = players[side];
    const unknown = h("div", { class: "avatar" }, blocks("**** **** **** ****"));
    const seat = state === "called" && seats?.[side];
    const badge = { class: seat === "ready" ? "badge good" : "badge" };
    return h(
      "div",
      { class: winner && winner !== player ? "corner beaten" : "corner" },
      player
        ? face(cup, player)
        : h("div", { class: "face muted" }, unknown, h("bdi", null, sideName(cup, match, side))),
      seat && h("span", badge, t(`cup.seat.${seat}`)),
    );
  });
  const between =
    score && state !== "called" ? order.map((side) => score[side]).join("–") : t("round.versus");
  return h("div", { class: "face-off" }, left, h("b", null, between), right);
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [look] classes
 * @param {import("../ui/icons.js").IconName} [picture]
 */
export function button(label, onclick, look = "", picture) {
  const attributes = { type: "button", class: `button ${look}`, "data-key": label, onclick };
  return h("button", attributes, picture && icon(picture), label);
}
