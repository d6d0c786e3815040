// The podium of a match among more than two sides.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { podiumOf } from "../ui/podium.js";
import { useStrings } from "../ui/resources.js";
import { teamLabel } from "../ui/team-mark.js";
import { hasTeams, sidesOf } from "./sides.js";

useStrings("moments");

const CROWN = "O..O..O OO.O.OO OOOOOOO";
/** Of a team, or of those who share a place. The table below has everyone. */
const MOST_FACES = 3;

/** @param {import("../types/room.js").GameResult} game */
export function resultPodium({ standings }) {
  const sides = sidesOf(standings).map((side) => side.map((index) => standings[index]));
  if (sides.length < 3) return null;
  /** @param {typeof standings} side */
  const face = (side) =>
    h(
      "div",
      { class: "face" },
      h(
        "div",
        { class: "huddle" },
        side.slice(0, MOST_FACES).map(({ id, name }) => emblem(id, name)),
      ),
      hasTeams(standings) ? teamLabel(side[0].team ?? 0) : h("bdi", null, playerName(side[0])),
    );
  const steps = [1, 2, 3].map((place) => ({
    faces: sides
      .filter(([first]) => first.place === place)
      .slice(0, MOST_FACES)
      .map(face),
    text: String(place),
  }));
  return podiumOf(steps, t("moment.podium"), CROWN);
}
