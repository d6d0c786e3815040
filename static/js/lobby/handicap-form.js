// Where the host gives one player handicaps.

import { EVEN, HANDICAP_NAMES, handicapValue } from "../game/handicaps.js";
import { t } from "../i18n.js";
import { field, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Member } from "../types/room.js"
 */

/** What the form offers. Auto handicap also takes the steps between. */
const MENUS = {
  attack: [10, 25, 50, 75, 100, 125, 150, 200, 300, 400],
  gravity: [10, 25, 50, 75, 100],
  lock_delay: [0, 15, 30, 60, 120],
  garbage: [10, 25, 50, 75, 100],
  rows: [0, 2, 4, 6, 8, 10, 12],
};

/**
 * @param {Member} who
 * @param {Arena} arena
 */
export function handicapForm({ member, handicaps = EVEN }, { send }) {
  /** @param {Partial<typeof EVEN>} change */
  const set = (change) => send({ type: "set_handicaps", member, ...change });
  const fields = HANDICAP_NAMES.map((name) => {
    const [label, value] = [t(`member.handicap_${name}`), handicaps[name]];
    const offered = [...new Set([...MENUS[name], value])].sort((a, b) => a - b);
    /** @type {[number, string][]} */
    const options = offered.map((option) => [
      option,
      option === EVEN[name] ? t("member.handicap_none") : handicapValue(name, option),
    ]);
    const onChange = (/** @type {number} */ chosen) => set({ [name]: chosen });
    return field(label, select({ label, options, value, onChange }));
  });
  const clear = h("button", { class: "button", onclick: () => set(EVEN) }, t("member.even"));
  return h(
    "section",
    { class: "handicaps" },
    h("h3", null, t("member.handicap")),
    h("p", { class: "hint" }, t("member.handicap_hint")),
    h("div", { class: "rule-grid" }, fields, clear),
  );
}
