// The frame around every screen outside a game, and the notices that stand in for content.

import { errorText, t } from "../i18n.js";
import { identity, onIdentity } from "../net/identity.js";
import { serverInfo } from "../server-info.js";
import { blocks, wordmark } from "./blocks.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Children } from "./dom.js" */

const tab = { title: "", alert: "" };

/** @param {string} [title] */
export function setTitle(title = "") {
  tab.title = title;
  document.title = [tab.alert, title, serverInfo.name].filter(Boolean).join(" · ");
}

/** @param {string} alert stands first in the tab's title, on every screen, until it is emptied */
export function setTitleAlert(alert) {
  tab.alert = alert;
  setTitle(tab.title);
}

/**
 * The site's header over a `main` that holds `children`. Also names the tab.
 * @param {{ title?: string, class?: string }} options
 * @param {Children[]} children
 */
export function page({ title, class: classes = "" }, ...children) {
  setTitle(title);
  return h("div", null, header(), h("main", { class: `page ${classes}` }, ...children));
}

onIdentity(() => {
  document.querySelector('.site-header [href="account"] .label')?.replaceChildren(accountLabel());
});

function accountLabel() {
  const { name, ended } = identity();
  return name ?? t(ended ? "account.sign_in" : "nav.account");
}

function header() {
  return h(
    "header",
    { class: "site-header" },
    h("a", { href: ".", class: "home-link", "aria-label": t("nav.home") }, wordmark()),
    h(
      "nav",
      { class: "places", "aria-label": t("nav.places") },
      navLink(".", "play", t("nav.play")),
      navLink("learn", "book", t("nav.learn"), /^(learn|puzzles)/),
      navLink("watch", "eye", t("nav.watch"), /^(watch|replay|people)/),
      navLink("tournaments", "bracket", t("nav.tournaments"), /^t\//),
      navLink("scores", "trophy", t("nav.scores"), /^ladder/),
    ),
    h(
      "nav",
      { class: "utilities" },
      toolLink("help"),
      toolLink("settings"),
      navLink("account", "user", accountLabel()),
    ),
  );
}

/**
 * @param {string} href
 * @param {import("./icons.js").IconName} picture
 * @param {string} label
 * @param {RegExp} [below] the other addresses that belong to it
 */
function navLink(href, picture, label, below) {
  const path = location.pathname.slice(new URL(document.baseURI).pathname.length);
  const current = (path || ".") === href ? "page" : below?.test(path) || null;
  return h(
    "a",
    { href, class: "button quiet", "aria-current": current },
    icon(picture),
    h("span", { class: "label" }, label),
  );
}

/** @param {"help" | "settings"} name */
function toolLink(name) {
  const link = navLink(name, name, t(`nav.${name}`));
  link.title = link.textContent;
  link.lastElementChild?.classList.add("visually-hidden");
  return link;
}

/** @typedef {{ title: string, text?: string, picture?: string, actions?: Children }} Notice */

/**
 * An empty, missing or failed state.
 * @param {Notice} content `picture` as for `blocks`
 * @param {"h1" | "h2" | "h3"} [heading]
 */
export function notice({ title, text, picture, actions }, heading = "h2") {
  return h(
    "div",
    { class: "notice" },
    blocks(picture ?? "..... G***G GG*GG"),
    h(heading, null, title),
    text && h("p", { class: "muted" }, text),
    actions && h("div", { class: "row" }, actions),
  );
}

/**
 * A notice as a whole page, with a way home.
 * @param {Notice} content
 */
export function noticePage(content) {
  const style = content.actions ? "button" : "button primary";
  const home = h("a", { href: ".", class: style }, t("nav.home"));
  const actions = [content.actions, home].flat(2);
  return page({ title: content.title }, notice({ ...content, actions }, "h1"));
}

/** @param {unknown} error */
export function errorPage(error) {
  // What has no code is no refusal but a fault of ours.
  if (!(error instanceof Object && "code" in error)) console.error(error);
  const retry = () => location.reload();
  return noticePage({
    title: t("error.title"),
    text: errorText(error),
    picture: "..ZZ. G..ZZ GG.GG",
    actions: h("button", { class: "button primary", onclick: retry }, t("common.retry")),
  });
}
