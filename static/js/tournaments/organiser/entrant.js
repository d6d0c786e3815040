// What an organiser can do about one entrant: their seed, and removing them.

import { t } from "../../i18n.js";
import { field, iconButton, select } from "../../ui/controls.js";
import { confirmAction } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { button } from "../parts.js";
import { nameOf } from "../words.js";

/** @import { Page } from "../page.js" */

/**
 * @param {Page} page
 * @param {import("../../types/api.js").TournamentEntrant} entrant
 */
export function entrantControls(page, { player, status }) {
  const { cup } = page;
  if (cup.state === "finished" || status === "out") return null;
  const seed = select({
    label: t("cup.seed_label"),
    options: cup.entrants.map((_, index) => [index, String(index + 1)]),
    value: cup.entrants.findIndex((entrant) => entrant.player === player),
    onChange: (index) => moveTo(page, player, index),
  });
  const words = {
    title: t("cup.remove_title", { name: nameOf(cup, player) }),
    text: t(cup.state === "open" ? "cup.remove_text_open" : "cup.remove_text"),
    action: t("cup.remove"),
  };
  const remove = async () =>
    (await confirmAction(words)) && page.act("DELETE", `entrants/${player}`);
  const readmit = () => page.act("POST", "entrants", { player });
  if (status === "removed") return cup.format === "arena" && button(t("cup.readmit"), readmit);
  return h(
    "section",
    { class: "controls stack" },
    h("h3", { class: "eyebrow" }, t("cup.organiser")),
    cup.state === "open" && field(t("cup.seed_label"), seed),
    button(words.action, remove, "danger"),
  );
}

/**
 * Beside a name, while seeds are set by hand.
 * @param {Page} page
 * @param {string} player
 */
export function seedArrows(page, player) {
  const { cup } = page;
  if (!page.organises || cup.state !== "open" || cup.seeding !== "manual") return null;
  const index = cup.entrants.findIndex((entrant) => entrant.player === player);
  const arrows = /** @type {const} */ ([
    ["up", index - 1],
    ["down", index + 1],
  ]).map(([way, to]) => {
    const label = t(`cup.move_${way}`, { name: nameOf(cup, player) });
    const arrow = iconButton(way, label, () => cup.entrants[to] && moveTo(page, player, to));
    arrow.dataset.key = `${way} ${player}`;
    arrow.ariaDisabled = String(!cup.entrants[to]);
    return arrow;
  });
  return h("span", { class: "arrows pager" }, arrows);
}

/**
 * @param {Page} page
 * @param {string} player
 * @param {number} index
 */
function moveTo(page, player, index) {
  const others = page.cup.entrants.map((entrant) => entrant.player).filter((id) => id !== player);
  return page.act("PUT", "seeds", { players: others.toSpliced(index, 0, player) });
}
