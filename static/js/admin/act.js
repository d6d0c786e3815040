// The dialog that every action goes through. It asks for the reason that goes into the log.

import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { form } from "../screens/account/form.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { copyText } from "../ui/share.js";
import { toast } from "../ui/toast.js";
import { duration } from "./time.js";

useStyles("admin");
useStrings("admin");

/** @import { ActionDone } from "../types/api.js" */

const MAX_REASON = 500;

/**
 * @param {"PUT" | "POST" | "DELETE"} method
 * @param {string} path below `api/v1/admin/`
 * @param {object} body
 * @returns {Promise<ActionDone>}
 */
export function send(method, path, body) {
  return api(`admin/${path}`, { method, body });
}

/**
 * @param {object} options
 * @param {string} options.title
 * @param {string} options.action the button's text
 * @param {string} [options.text] what will happen
 * @param {boolean} [options.danger]
 * @param {string[]} options.reasons those of `admin.reason.*` that are offered for one tap
 * @param {(values: Record<string, string>) => Promise<unknown>} options.run is given `reason` too
 * @param {() => unknown} [options.after]
 * @param {import("../ui/dom.js").Child[]} fields
 */
export function ask({ title, action, text, danger, reasons, run, after }, ...fields) {
  const reason = h("input", {
    name: "reason",
    required: true,
    maxlength: MAX_REASON,
    autocomplete: "off",
  });
  const offers = reasons.map((name) => {
    const words = t(`admin.reason.${name}`);
    const onclick = () => {
      reason.value = words;
    };
    return h("button", { type: "button", class: "button small", onclick }, words);
  });
  /** @param {Record<string, string>} values */
  const submit = async (values) => {
    await run(values);
    dialog.close();
    toast(t("admin.done"));
    after?.();
  };
  const dialog = openDialog(
    { title, class: "admin-ask", keepOpen: true },
    text && h("p", { class: "muted" }, text),
    form(
      { action, style: danger ? "danger" : "primary", submit },
      ...fields,
      field(t("admin.reason"), reason),
      h("div", { class: "row offers" }, offers),
    ),
  );
}

/**
 * @param {string} name
 * @param {string} label
 * @param {number[]} minutes the choices; 0 reads as "No"
 * @param {number} chosen
 */
export function durationField(name, label, minutes, chosen) {
  const options = minutes.map((value) =>
    h("option", { value, selected: value === chosen }, value ? duration(value) : t("admin.no")),
  );
  return field(label, h("select", { name }, options));
}

/**
 * Shows what the server gives only once.
 * @param {string} title
 * @param {string} text
 * @param {string} secret
 */
export function showSecret(title, text, secret) {
  openDialog(
    { title, keepOpen: true },
    h("p", { class: "muted" }, text),
    h("code", { class: "secret" }, secret),
    h("button", { class: "button primary", onclick: () => copyText(secret) }, t("admin.copy")),
  );
}

/**
 * @param {{ room: string, id: number, text: string }} line
 * @param {() => unknown} [after]
 */
export function askToDeleteLine({ room, id, text }, after) {
  const action = t("admin.delete_line");
  ask({
    title: action,
    action,
    text,
    danger: true,
    reasons: ["abuse", "spam"],
    run: (values) => send("DELETE", `rooms/${room}/chat`, { ...values, line: id }),
    after,
  });
}
