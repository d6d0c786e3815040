// Who one plays as: a guest's name and the way to an account, or an account's password and sessions.

import { errorText, t } from "../../i18n.js";
import { api, checkSession, openSession } from "../../net/api.js";
import { changeIdentity, identity, onIdentity, replaceSession } from "../../net/identity.js";
import { refresh } from "../../router.js";
import { confirmAction, openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { emblem } from "../../ui/emblem.js";
import { page } from "../../ui/page.js";
import { useStrings, useStyles } from "../../ui/resources.js";
import { toast } from "../../ui/toast.js";
import { emblemButton } from "./emblem-picker.js";
import { form, nameField, passwordField } from "./form.js";
import { signInForm, whySignedOut } from "./sign-in.js";
import { signUpUnder } from "./sign-up.js";

useStyles("records");
useStrings("account");

/** @import { Identity } from "../../net/identity-state.js" */

/** @param {import("../../router.js").Visit} visit */
export async function mount({ root, signal }) {
  const session = checkSession(signal).catch((error) => {
    if (error.code !== "signed_out") throw error;
  });
  const [me, { policies }] = await Promise.all([session, api("server", { signal })]);
  // The forms act as whoever the browser is, so they must never show anyone else.
  onIdentity(refresh, signal);
  const who = identity();
  root.append(
    page(
      { title: t("nav.account"), class: "narrow stack" },
      banner(who, me?.moderator),
      sections(who, policies),
    ),
  );
}

/** @param {Identity} who */
function isByProxy({ token }) {
  return token?.startsWith("proxy-");
}

/**
 * @param {Identity} who
 * @param {import("../../types/api.js").Policies} policies
 */
function sections(who, policies) {
  const naming = !policies.generated_names && rename(who);
  if (isByProxy(who)) return [naming, deletion(who)];
  if (who.claimed) return [naming, changePassword(who), signOut(), deletion(who)];
  const signIn = section("sign_in", signInForm(who));
  const claim = section("claim", signUpUnder(policies));
  if (who.token) return [naming, claim, signIn, deletion(who)];
  return who.ended?.claimed ? [signIn, claim] : [claim, signIn];
}

/**
 * @param {Identity} who
 * @param {boolean} [moderator]
 */
function banner(who, moderator) {
  const { id, name, claimed, ended } = who;
  const account = isByProxy(who) ? "account.is_by_proxy" : "account.is_claimed";
  const standing = t(claimed ? account : id ? "account.is_guest" : "account.is_new");
  return h(
    "header",
    { class: "player-banner" },
    id && emblem(id),
    h(
      "div",
      { class: "stack" },
      h("h1", null, h("bdi", null, name ?? t("nav.account"))),
      ended && h("p", null, h("b", null, t("signed_out.title"))),
      h("p", { class: "muted" }, ended ? whySignedOut(who) : standing),
    ),
    h(
      "div",
      { class: "row" },
      id && emblemButton(id),
      id && h("a", { href: `player/${id}`, class: "button" }, t("account.profile")),
      claimed && h("a", { href: "rooms", class: "button" }, t("home.own_rooms")),
      moderator && h("a", { href: "admin", class: "button" }, t("account.moderation")),
    ),
  );
}

/**
 * @param {string} name names the strings for its title and its line of explanation
 * @param {Element} content
 * @param {string} [more] follows the explanation
 */
function section(name, content, more) {
  const title = t(`account.${name}`);
  const heading = h(
    "div",
    null,
    h("h2", null, title),
    h("p", { class: "muted" }, t(`account.${name}.text`), more && ` ${more}`),
  );
  return h("section", { class: "panel stack", "aria-label": title }, heading, content);
}

/** @param {Identity} who */
function rename(who) {
  const { token = "", name } = who;
  const signsInByName = who.claimed && !isByProxy(who);
  /** @param {Record<string, string>} body */
  const submit = async (body) => {
    /** @type {import("../../types/api.js").Renamed} */
    const { player } = await api("me/name", { method: "PUT", body });
    changeIdentity({ type: "described", token, player });
    toast(
      signsInByName ? t("account.renamed_account", { name: player.name }) : t("account.renamed"),
    );
  };
  return section(
    "rename",
    form({ action: t("common.save"), submit }, nameField(name, "nickname")),
    signsInByName ? t("account.rename.sign_in") : undefined,
  );
}

/** @param {Identity} player */
function changePassword(player) {
  /** @param {Record<string, string>} body */
  const submit = async (body) => {
    await openSession("me/password", { method: "PUT", body });
    toast(t("account.password_changed"));
  };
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

/**
 * Ends this browser's session with a `DELETE`.
 * @param {string} path
 * @param {object} [body]
 */
function leave(path, body) {
  return replaceSession(api(path, { method: "DELETE", body }).then(() => ({ type: "left" })));
}

function signOut() {
  /** @param {string} path */
  const end = (path) =>
    leave(path).then(
      () => toast(t("account.signed_out")),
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

/** @param {Identity} player */
function deletion(player) {
  /** @param {object} body */
  const submit = async (body) => {
    await leave("me", body);
    toast(t("account.deleted"));
  };
  const ask = () =>
    openDialog(
      { title: t("account.delete.question", { name: player.name ?? "" }) },
      h("p", { class: "muted" }, t("account.delete.text")),
      form(
        { action: t("account.delete.confirm"), style: "danger", submit },
        player.claimed &&
          !isByProxy(player) &&
          passwordField("password", t("account.password"), "current-password"),
      ),
    );
  const button = h("button", { class: "button danger", onclick: ask }, t("account.delete.action"));
  return section("delete", h("div", null, button));
}
