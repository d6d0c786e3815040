// An entry of the moderators' log, in words, with the way to undo it.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { ask, send } from "./act.js";
import { smallButton } from "./parts.js";
import { duration, moment } from "./time.js";

/** @import { LogEntry } from "../types/api.js" */

/**
 * @param {LogEntry} entry
 * @param {() => unknown} after follows an undoing
 */
export function entryRow(entry, after) {
  const { id, at, command_line, moderator, reason, is_undo, can_undo } = entry;
  const by = command_line ? t("admin.log.command_line") : (moderator?.name ?? t("admin.deleted"));
  const [text, action] = [describe(entry), t("admin.undo")];
  /** @param {Record<string, string>} values */
  const run = (values) => send("POST", `log/${id}/undo`, values);
  const undo = () => ask({ title: action, action, text, reasons: ["mistake", "over"], run, after });
  return h(
    "li",
    { "data-key": id },
    h(
      "div",
      null,
      h("p", null, is_undo && [h("span", { class: "badge" }, action), " "], text),
      h(
        "p",
        { class: "hint" },
        h("bdi", null, by),
        ` · ${moment(at)}`,
        reason && [" · ", h("q", { dir: "auto" }, reason)],
      ),
    ),
    can_undo && smallButton(action, undo),
  );
}

/** @param {LogEntry} entry */
function describe({ action, player, detail }) {
  const gone = t("admin.deleted");
  const when = detail.until ? moment(detail.until) : "";
  const values = { from: gone, to: gone, ...detail, name: player?.name ?? gone, when };
  if (action !== "set_policies") {
    return t(action === "ban" && when ? "admin.did.ban_address" : `admin.did.${action}`, values);
  }
  const changes = Object.entries(detail).map(
    ([name, value]) => `${t(`admin.policy.${name}`)}: ${policyValue(name, value)}`,
  );
  return changes.join(" · ");
}

/**
 * @param {string} name
 * @param {string | number | boolean} value
 */
export function policyValue(name, value) {
  if (typeof value === "string") return t(`admin.policy.${name}.${value}`);
  if (typeof value === "boolean") return t(value ? "admin.yes" : "admin.no");
  if (name === "words") return t("admin.policy.words.count", { count: value });
  return value ? duration(value * 24 * 60) : t("admin.no");
}
