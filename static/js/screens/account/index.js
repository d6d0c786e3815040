// Who one plays as: a guest's name and the way to an account, or an account's password and sessions.

import { errorText, t } from "../../i18n.js";
import { ApiError, api } from "../../net/api.js";
import { forgetIdentity, identity, updateIdentity } from "../../net/identity.js";
import { refresh } from "../../router.js";
import { confirmAction, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { avatar } from "../../ui/records.js";
import { useStyles } from "../../ui/styles.js";
import { toast } from "../../ui/toast.js";
import { form, nameField, passwordField } from "./form.js";

useStyles("records");

/** @typedef {import("../../ui/records.js").Player} Player */

/** @param {import("../../router.js").Visit} visit */
export async function mount({ root, signal }) {
  const player = await whoAmI(signal);
  const sections = player?.claimed
    ? [rename(player), changePassword(player), signOut(), deletion(player)]
    : [player && rename(player), claim(player), signIn(player), player && deletion(player)];
  root.append(page({ title: t("nav.account"), class: "narrow stack" }, banner(player), sections));
}

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Player | null>} null before the first game
 */
async function whoAmI(signal) {
  if (!identity().token) return null;
  try {
    const { player } = await api("me", { signal });
    updateIdentity({ id: player.id, name: player.name });
    return player;
  } catch (error) {
    if (!(error instanceof ApiError && error.code === "signed_out")) throw error;
    forgetIdentity();
    toast(errorText(error));
    return null;
  }
}

/**
 * @param {{ player: Player, token?: string } | null} answer null once this browser is no one
 * @param {string} message
 */
function become(answer, message) {
  if (answer) {
    updateIdentity({
      token: answer.token ?? identity().token,
      id: answer.player.id,
      name: answer.player.name,
    });
  } else {
    forgetIdentity();
  }
  toast(message);
  refresh();
}

/** @param {Player | null} player */
function banner(player) {
  return h(
    "header",
    { class: "player-banner" },
    player && avatar(player.id),
    h(
      "div",
      { class: "stack" },
      h("h1", null, h("bdi", null, player?.name ?? t("nav.account"))),
      h(
        "p",
        { class: "muted" },
        t(player?.claimed ? "account.is_claimed" : player ? "account.is_guest" : "account.is_new"),
      ),
    ),
    player && h("a", { href: `player/${player.id}`, class: "button" }, t("account.profile")),
  );
}

/**
 * @param {string} name names the strings for its title and its line of explanation
 * @param {Element} content
 */
function section(name, content) {
  const title = t(`account.${name}`);
  const heading = h(
    "div",
    null,
    h("h2", null, title),
    h("p", { class: "muted" }, t(`account.${name}.text`)),
  );
  return h("section", { class: "panel stack", "aria-label": title }, heading, content);
}

/** @param {Player} player */
function rename(player) {
  const submit = async (/** @type {object} */ body) =>
    become(await api("me/name", { method: "PUT", body }), t("account.renamed"));
  return section(
    "rename",
    form({ action: t("common.save"), submit }, nameField(player.name, "nickname")),
  );
}

/** @param {Player | null} player */
function claim(player) {
  const submit = async (/** @type {object} */ body) =>
    become(await api("me/claim", { body }), t("account.claimed"));
  return section(
    "claim",
    form(
      { action: t("account.claim.action"), style: "primary", submit },
      nameField(player?.name, "username"),
      passwordField("password", t("account.password"), "new-password"),
    ),
  );
}

/** @param {Player | null} guest */
function signIn(guest) {
  const submit = async (/** @type {object} */ body) =>
    become(await api("sessions", { body }), t("account.signed_in"));
  return section(
    "sign_in",
    form(
      {
        action: t("account.sign_in"),
        note: guest ? t("account.sign_in.leaves_guest") : undefined,
        submit,
      },
      nameField("", "username"),
      passwordField("password", t("account.password"), "current-password"),
    ),
  );
}

/** @param {Player} player */
function changePassword(player) {
  const submit = async (/** @type {object} */ body) =>
    become(await api("me/password", { method: "PUT", body }), t("account.password_changed"));
  return section(
    "change_password",
    form(
      { action: t("account.change_password"), submit },
      // Tells a password manager which entry to update.
      h("input", { hidden: true, autocomplete: "username", value: player.name }),
      passwordField("password", t("account.current_password"), "current-password"),
      passwordField("new_password", t("account.new_password"), "new-password"),
    ),
  );
}

function signOut() {
  /** @param {string} path */
  const end = (path) =>
    api(path, { method: "DELETE" }).then(
      () => become(null, t("account.signed_out")),
      (error) => toast(errorText(error)),
    );
  const action = t("account.sign_out_everywhere");
  const everywhere = async () =>
    (await confirmAction({ title: action, text: t("account.sign_out_everywhere.text"), action })) &&
    end("sessions");
  return section(
    "sign_out",
    h(
      "div",
      { class: "row" },
      h(
        "button",
        { class: "button", onclick: () => end("sessions/current") },
        t("account.sign_out"),
      ),
      h("button", { class: "button", onclick: everywhere }, action),
    ),
  );
}

/** @param {Player} player */
function deletion(player) {
  /** @param {object} body */
  const submit = async (body) => {
    await api("me", { method: "DELETE", body });
    become(null, t("account.deleted"));
  };
  const ask = () =>
    openDialog(
      { title: t("account.delete.question", { name: player.name }) },
      h("p", { class: "muted" }, t("account.delete.text")),
      form(
        { action: t("account.delete.confirm"), style: "danger", submit },
        player.claimed && passwordField("password", t("account.password"), "current-password"),
      ),
    );
  const button = h("button", { class: "button danger", onclick: ask }, t("account.delete.action"));
  return section("delete", h("div", null, button));
}
