// What stands in for the page until one is a moderator: signing in, and the link that makes the first.

import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { refresh } from "../router.js";
import { form } from "../screens/account/form.js";
import { signInForm } from "../screens/account/sign-in.js";
import { signUpForm } from "../screens/account/sign-up.js";
import { tabStorage } from "../storage.js";
import { h } from "../ui/dom.js";
import { noticePage, page } from "../ui/page.js";

/** @param {string | undefined} key of the link that the server printed, if that opened this tab */
export function entrance(key) {
  const who = identity();
  if (who.claimed && !key) {
    return noticePage({ title: t("admin.title"), text: t("admin.entrance.not_moderator") });
  }
  const forget = () => tabStorage.set("key", null);
  const submit = async () => {
    await api("me/moderator", { body: { key } });
    forget();
    refresh();
  };
  /** @type {(heading: "h1" | "h2", title: string, text: string, content: Node) => HTMLElement} */
  const panel = (heading, title, text, content) =>
    h(
      "section",
      { class: "panel stack" },
      h(heading, null, title),
      h("p", { class: "muted" }, text),
      content,
    );
  const first = t("admin.entrance.first");
  const become = form({ action: t("admin.entrance.become"), style: "primary", submit });
  const signIn = t("account.sign_in");

  let panels = [panel("h1", t("admin.title"), t("admin.entrance.sign_in"), signInForm(who))];
  if (who.claimed) {
    panels = [panel("h1", first, t("admin.entrance.as", { name: who.name ?? "" }), become)];
  } else if (key) {
    const signUp = signUpForm({
      invitation: key,
      action: t("admin.entrance.become"),
      onDone: forget,
    });
    panels = [
      panel("h1", first, t("admin.entrance.sign_up"), signUp),
      panel("h2", signIn, t("account.sign_in.text"), signInForm(who)),
    ];
  }
  return page({ title: t("admin.title"), class: "narrow stack" }, panels);
}
