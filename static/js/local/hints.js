// A local player's controls, spelled out: on the join screen, and under the boards.

import { keyHints } from "../game/key-hints.js";
import { t } from "../i18n.js";
import { gamepadLabel, keyLabel } from "../input/labels.js";
import { iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { ownKeys } from "./keys.js";
import { clashText, openPlayerSettings } from "./player-settings.js";
import { OWNER } from "./stations.js";

/**
 * @import { Action } from "../settings/schema.js"
 * @import { RoundState } from "../types/room.js"
 * @import { Party } from "./party.js"
 * @import { Station } from "./stations.js"
 */

/**
 * @param {Party} party
 * @param {Station} station
 * @param {(action: Action) => boolean} [isHeld]
 * @returns {(action: Action) => HTMLElement | null} gives the first key or button of an action
 */
export function capsOf(party, { number, device }, isHeld) {
  const { keyboard, gamepad } = party.profiles[number].settings();
  const [bindings, label] = device.kind === "pad" ? [gamepad, gamepadLabel] : [keyboard, keyLabel];
  return (action) => {
    const [input] = bindings[action];
    return input ? h("kbd", { class: isHeld?.(action) && "held" }, label(input)) : null;
  };
}

/**
 * @param {Party} party
 * @param {number} number
 */
export function keyWarnings(party, number) {
  const keys = new Set(ownKeys(party.profiles[number].settings().keyboard));
  return [...keys].flatMap((code) => clashText(party, number, code));
}

/**
 * @param {Party} party
 * @param {RoundState} round
 */
export function footHints(party, { local, layout, start }) {
  const columns = local.flatMap((seat) => {
    const station = party.stations.find(
      ({ number }) => party.member(number)?.member === start.seats[seat].member,
    );
    if (!station) return [];
    const { number } = station;
    const cap = capsOf(party, station);
    const rule =
      number === OWNER ? party.arena.state.targeting : party.guests.get(number)?.targeting;
    const hints = keyHints(start.rules, cap);
    // Under narrow boards there is room only for what differs from one player to the next.
    if (local.length > 2 && station.device.kind === "pad") hints.replaceChildren();
    if (layout === "crowd") {
      hints.append(h("li", null, cap("target"), h("span", null, t(`target.${rule}`))));
    }
    const label = t("local.settings_of", { name: party.name(number) });
    const change = iconButton("settings", label, () => openPlayerSettings(party, station));
    return [h("div", { "data-key": number }, hints, change)];
  });
  return h("div", { class: "foot local-hints" }, columns);
}
