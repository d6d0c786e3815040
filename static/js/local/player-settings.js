// One local player's bindings and handling, beside a well to try them in.

import { errorText, t } from "../i18n.js";
import { keyLabel } from "../input/labels.js";
import { loadCode } from "../router.js";
import { KEY_PRESETS } from "../settings/schema.js";
import { openDialog } from "../ui/dialog.js";
import { toast } from "../ui/toast.js";
import { DEFAULT_KEYS, OWN_ACTIONS } from "./keys.js";
import { keyAreaOf } from "./stations.js";

/**
 * @import { Party } from "./party.js"
 * @import { Station } from "./stations.js"
 */

/**
 * @param {Party} party
 * @param {Station} station
 */
export async function openPlayerSettings(party, { number, device }) {
  const { arena } = party;
  arena.pause();
  const load = () => import("../settings-panel/panel.js");
  const code = await loadCode(load, arena.signal).catch((error) => void toast(errorText(error)));
  if (!code || arena.signal.aborted) return;
  const area = keyAreaOf(device);
  const life = new AbortController();
  const panel = code.settingsPanel(AbortSignal.any([life.signal, arena.signal]), {
    profile: party.profiles[number],
    tabs: device.kind === "touch" ? ["handling"] : [area ? "keyboard" : "gamepad", "handling"],
    keys: area && {
      actions: OWN_ACTIONS,
      presets: area === "keyboard" ? KEY_PRESETS : { half: DEFAULT_KEYS[area] },
      warnings: (key) => clashText(party, number, key),
    },
  });
  const title = t("local.settings_of", { name: party.name(number) });
  openDialog({ title, class: "wide" }, panel).addEventListener("close", () => {
    life.abort();
    party.redraw();
  });
}

/**
 * @param {Party} party
 * @param {number} number
 * @param {string} code
 */
export function clashText(party, number, code) {
  return party
    .clashes(number, code)
    .map(({ kind, name }) => t(`local.clash_${kind}`, { key: keyLabel(code), name }));
}
