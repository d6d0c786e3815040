// One player's file: what holds for them now, what can be done to them, and what has been.

import { formatDate } from "../format.js";
import { errorText, language, t } from "../i18n.js";
import { formatRecord, modeName } from "../modes.js";
import { api } from "../net/api.js";
import { field } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { toast } from "../ui/toast.js";
import { ask, durationField, send, showSecret } from "./act.js";
import { entryRow } from "./entries.js";
import { chatLines, list, smallButton } from "./parts.js";
import { DAY, HOUR, moment } from "./time.js";

/**
 * @import { LoggedChat, ModerationLog, PlayerFile, Profile } from "../types/api.js"
 * @typedef {[PlayerFile, Profile, ModerationLog, LoggedChat]} Papers
 */

/**
 * @param {string} id
 * @param {import("./index.js").Desk} desk
 */
export async function openPlayer(id, { get, reload }) {
  const body = h("div", { class: "stack" });
  /** @type {HTMLDialogElement | undefined} */
  let dialog;
  const after = () => Promise.all([load(), reload()]);
  async function load() {
    try {
      const paths = [`log?player=${id}`, `chat?player=${id}`];
      const asked = [get(`players/${id}`), api(`players/${id}`), ...paths.map(get)];
      const papers = /** @type {Papers} */ (await Promise.all(asked));
      const title = papers[0].player.name;
      patch(body, view(papers, after));
      dialog ??= openDialog({ title, class: "admin-player" }, body);
      setText(dialog.querySelector("h2") ?? body, title);
    } catch (error) {
      toast(errorText(error));
    }
  }
  await load();
}

/**
 * @param {string} replay
 * @param {() => unknown} after
 */
export function askToRemoveScore(replay, after) {
  const action = t("admin.remove_score");
  ask({
    title: action,
    action,
    text: t("admin.remove_score.text"),
    danger: true,
    reasons: ["cheating"],
    run: (values) => send("DELETE", `scores/${replay}`, values),
    after,
  });
}

/**
 * @param {Papers} papers
 * @param {() => unknown} after follows each action
 */
function view([file, { bests, goal_bests }, { entries }, { lines }], after) {
  const { player, moderator, muted_until, name_locked, address } = file;
  /** @param {string | false | null | 0 | undefined} text */
  const badge = (text) => text && h("span", { class: "badge accent" }, text);
  /** @type {((typeof bests)[number] & { goal?: number })[]} */
  const allBests = [...bests, ...goal_bests];
  const scores = allBests.map((best) =>
    h(
      "li",
      { "data-key": best.replay },
      h(
        "a",
        { href: `replay/${best.replay}` },
        `${modeName(best.mode, best.goal)} ${formatRecord(best.mode, best)}`,
      ),
      smallButton(t("admin.remove"), () => askToRemoveScore(best.replay, after), "danger"),
    ),
  );
  return [
    h(
      "p",
      { class: "row hint" },
      h("span", { class: "badge" }, t(player.claimed ? "admin.account" : "admin.guest")),
      badge(moderator && t("admin.moderator")),
      badge(player.banned && t("admin.banned")),
      badge(muted_until > Date.now() && t("admin.muted_until", { when: moment(muted_until) })),
      badge(name_locked && t("admin.name_locked")),
      badge(
        address?.banned_until && t("admin.address_until", { when: moment(address.banned_until) }),
      ),
      h(
        "a",
        { href: `player/${player.id}` },
        t("admin.since", { date: formatDate(player.created_at) }),
      ),
    ),
    h("div", { class: "admin-measures" }, measures(file, after)),
    moderator && h("p", { class: "hint" }, t("error.is_moderator")),
    scores.length > 0 && [h("h3", null, t("admin.scores")), list(scores, "")],
    lines.length > 0 && [h("h3", null, t("admin.chat")), chatLines(lines.toReversed())],
    entries.length > 0 && [
      h("h3", null, t("admin.tab.log")),
      list(
        entries.map((entry) => entryRow(entry, after)),
        "",
      ),
    ],
  ];
}

/**
 * @param {PlayerFile} file
 * @param {() => unknown} after
 */
function measures({ player, moderator, muted_until, name_locked, address }, after) {
  const { id, name, claimed, banned } = player;
  /** @type {(what: string, body: object) => Promise<unknown>} */
  const put = (what, body) => send("PUT", `players/${id}/${what}`, body);
  /**
   * @param {string} measure names its strings
   * @param {string[]} reasons
   * @param {(values: Record<string, string>) => Promise<unknown>} run
   * @param {() => import("../ui/dom.js").Child[]} [fields]
   */
  const button = (measure, reasons, run, fields = () => []) => {
    const [action, text] = [t(`admin.${measure}`), t(`admin.${measure}.text`)];
    const danger = ["ban", "revoke"].includes(measure);
    const onclick = () =>
      ask({ title: `${action}: ${name}`, action, text, danger, reasons, run, after }, ...fields());
    return h(
      "button",
      { class: danger ? "button danger" : "button", "data-key": measure, onclick },
      action,
    );
  };
  const lifting = ["over", "mistake"];
  if (moderator)
    return [
      button("revoke", lifting, (values) => put("moderator", { ...values, moderator: false })),
    ];

  /** @param {Record<string, string>} values */
  const rename = async ({ name, lock, reason }) => {
    await put("name", { name: name.trim() || undefined, language: language(), reason });
    if (lock) await put("name-lock", { locked: true, reason });
  };
  /** @param {Record<string, string>} values */
  const resetPassword = async (values) => {
    const { secret } = await send("POST", `players/${id}/password`, values);
    showSecret(name, t("admin.reset_password.shown"), secret ?? "");
  };
  return [
    muted_until > Date.now()
      ? button("unmute", lifting, (values) => put("mute", { ...values, minutes: 0 }))
      : button(
          "mute",
          ["abuse", "spam"],
          (values) => put("mute", { ...values, minutes: Number(values.minutes) }),
          () => [
            durationField("minutes", t("admin.how_long"), [10, HOUR, DAY, 7 * DAY, 30 * DAY], HOUR),
          ],
        ),
    button("rename", ["rude_name", "asked"], rename, () => renameFields(name_locked)),
    button(
      name_locked ? "unlock_name" : "lock_name",
      name_locked ? lifting : ["rude_name"],
      (values) => put("name-lock", { ...values, locked: !name_locked }),
    ),
    banned
      ? button("unban", lifting, (values) => put("ban", { ...values, banned: false }))
      : button(
          "ban",
          ["abuse", "cheating", "spam"],
          ({ minutes = "0", reason }) =>
            put("ban", { banned: true, address_hours: Number(minutes) / HOUR, reason }),
          () => addressFields(address),
        ),
    claimed && button("reset_password", ["asked"], resetPassword),
    claimed &&
      !banned &&
      button("grant", ["helper"], (values) => put("moderator", { ...values, moderator: true })),
  ];
}

/** @param {boolean} locked */
function renameFields(locked) {
  const lock = h("input", { type: "checkbox", role: "switch", name: "lock", checked: true });
  return [
    field(
      t("admin.rename.name"),
      h("input", { name: "name", autocomplete: "off" }),
      t("admin.rename.hint"),
    ),
    !locked && h("label", { class: "switch" }, t("admin.lock_name"), lock),
  ];
}

/** @param {PlayerFile["address"]} address */
function addressFields(address) {
  if (!address) return [h("p", { class: "hint" }, t("admin.ban.no_address"))];
  const count = address.shared_with;
  return [
    durationField("minutes", t("admin.ban.address"), [0, HOUR, DAY, 7 * DAY, 30 * DAY], 0),
    count > 0 && h("p", { class: "admin-warning" }, t("admin.ban.shared", { count })),
  ];
}
