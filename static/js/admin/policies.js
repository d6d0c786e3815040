// The site's policies, changed together and for one reason, and its invitations to sign up.

import { t } from "../i18n.js";
import { absolute } from "../router.js";
import { field, select, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { embed } from "../ui/patch.js";
import { ask, durationField, send, showSecret } from "./act.js";
import { policyValue } from "./entries.js";
import { list, panel, smallButton } from "./parts.js";
import { DAY, moment } from "./time.js";

/**
 * @import { Invitation, Policies, PolicySheet } from "../types/api.js"
 * @import { Desk } from "./index.js"
 */

const LOG_DAYS = [0, 1, 7, 30, 90, 365];
const MAX_USES = 10_000;

/**
 * @param {Desk} desk
 * @returns {import("./index.js").Tab}
 */
export function policiesTab(desk) {
  /** @type {PolicySheet} */
  let sheet;
  /** What has been changed here, and not yet saved. @type {Partial<Policies> & { words?: string[] }} */
  let draft = {};
  /** @type {(name: keyof typeof draft, value: unknown, saved: unknown) => void} */
  const change = (name, value, saved) => {
    draft = { ...draft, [name]: value };
    if (JSON.stringify(value) === JSON.stringify(saved)) delete draft[name];
    desk.draw();
  };
  /** @type {HTMLTextAreaElement} */
  const words = h("textarea", {
    rows: 6,
    autocapitalize: "off",
    spellcheck: "false",
    oninput: () => change("words", words.value.split("\n").filter(Boolean), sheet.words),
  });

  /** @type {(name: keyof Policies, values?: (string | number)[]) => HTMLElement} */
  const control = (name, values) => {
    const fixed = sheet.fixed.includes(name);
    const label = t(`admin.policy.${name}`);
    const flag = `--${name.replaceAll("_", "-")}`;
    const hint = fixed ? t("admin.policy.fixed", { flag }) : t(`admin.policy.${name}.text`);
    const value = draft[name] ?? sheet.policies[name];
    /** @param {unknown} value */
    const onChange = (value) => change(name, value, sheet.policies[name]);
    /** @type {[typeof value, string][]} */
    const options = [...new Set([...(values ?? []), value])].map((one) => [
      /** @type {typeof value} */ (one),
      policyValue(name, one),
    ]);
    const element =
      typeof value === "boolean"
        ? toggle({ label, hint, value, onChange })
        : field(label, select({ label, options, value, onChange }), hint);
    element.querySelector("input, select")?.toggleAttribute("disabled", fixed);
    return element;
  };

  const save = () =>
    ask({
      title: t("admin.policies.save"),
      action: t("common.save"),
      text: draft.accounts_only ? t("admin.policy.accounts_only.warning") : undefined,
      reasons: ["rules", "over"],
      run: (values) => send("PUT", "policies", { ...values, ...draft }),
      after: discard,
    });
  const discard = () => {
    draft = {};
    words.blur();
    desk.reload();
  };

  return {
    async load() {
      sheet = await desk.get("policies");
      if (!draft.words && !words.matches(":focus")) words.value = sheet.words.join("\n");
    },
    view: () => [
      panel(
        t("admin.chat"),
        control("chat", ["on", "phrases", "off"]),
        control("chat_log_days", LOG_DAYS),
      ),
      panel(
        t("admin.policies.words"),
        h(
          "label",
          { class: "field" },
          h("span", null, t("admin.policy.words")),
          embed(words),
          h("span", { class: "hint" }, t("admin.policy.words.text")),
        ),
        sheet.words_in_file > 0 &&
          h("p", { class: "hint" }, t("admin.policy.words.file", { number: sheet.words_in_file })),
        control("generated_names"),
      ),
      panel(
        t("admin.policies.entry"),
        control("accounts_only"),
        control("sign_up", ["open", "invitation", "closed"]),
      ),
      panel(
        t("admin.invitations"),
        list(
          sheet.invitations.map((invitation) => invitationRow(invitation, desk)),
          t("admin.invitations.none"),
        ),
        h(
          "div",
          null,
          smallButton(t("admin.invite"), () => invite(desk)),
        ),
      ),
      Object.keys(draft).length > 0 &&
        h(
          "div",
          { class: "admin-unsaved panel row" },
          h("button", { class: "button primary", onclick: save }, t("admin.policies.save")),
          h("button", { class: "button", onclick: discard }, t("common.cancel")),
        ),
    ],
  };
}

/**
 * @param {Invitation} invitation
 * @param {Desk} desk
 */
function invitationRow({ id, uses_left, ends_at }, { reload }) {
  const action = t("admin.invite.withdraw");
  const text = `${t("admin.invite.left", { count: uses_left })} · ${t("admin.until", { when: moment(ends_at) })}`;
  /** @param {Record<string, string>} values */
  const run = (values) => send("DELETE", `invitations/${id}`, values);
  const withdraw = () =>
    ask({ title: action, action, text, reasons: ["over", "mistake"], run, after: reload });
  return h("li", { "data-key": id }, h("span", null, text), smallButton(action, withdraw));
}

/** @param {Desk} desk */
function invite({ reload }) {
  const action = t("admin.invite");
  /** @param {Record<string, string>} values */
  const run = async ({ uses, minutes, reason }) => {
    const { secret } = await send("POST", "invitations", {
      uses: Number(uses),
      days: Number(minutes) / DAY,
      reason,
    });
    showSecret(action, t("admin.invite.shown"), absolute(`account#invitation=${secret}`));
  };
  const uses = h("input", {
    type: "number",
    name: "uses",
    value: 30,
    min: 1,
    max: MAX_USES,
    required: true,
  });
  ask(
    { title: action, action, reasons: ["members"], run, after: reload },
    field(t("admin.invite.uses"), uses),
    durationField("minutes", t("admin.how_long"), [DAY, 7 * DAY, 30 * DAY, 365 * DAY], 7 * DAY),
  );
}
