// The bar above the boards in practice and in the replay viewer.

import { t } from "../i18n.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStyles } from "../ui/resources.js";
import { Bar } from "./bar.js";

/** @import { Children } from "../ui/dom.js" */

useStyles("arena");
useStyles("study");

/**
 * @param {{ title: string, detail: Children, back?: string, beforeDialog: () => void }} options
 *   `back` is where the way out leads, if not home
 * @param {Children[]} tools
 */
export function studyBar({ title, detail, back, beforeDialog }, ...tools) {
  const bar = new Bar(beforeDialog);
  bar.element.classList.add("study-bar");
  bar.title.append(title);
  if (back)
    Object.assign(bar.home, { href: back, title: t("goal.back"), ariaLabel: t("goal.back") });
  const details = h("p", { class: "detail muted" }, detail);
  bar.title.after(details);
  bar.middle.append(h("div", { class: "study-tools" }, ...tools));

  // Whether the labels fit beside their icons depends on the language, so it is measured.
  const fit = () => {
    bar.element.classList.remove("terse");
    const parts = [bar.element, details, ...details.children];
    bar.element.classList.toggle(
      "terse",
      parts.some((part) => part.scrollWidth > part.clientWidth),
    );
  };
  // In the next frame: changing the bar's height from inside its observer would loop.
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(bar.element);
  return bar.element;
}

/**
 * A button with an icon, and its label beside it or, where room is short, under it.
 * @param {import("../ui/icons.js").IconName} picture
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {string} [keys] as for `aria-keyshortcuts`
 */
export function tool(picture, label, onclick, keys) {
  const title = keys ? `${label} (${keys.replace("Control", "Ctrl").replace(" ", ", ")})` : label;
  const attributes = {
    type: "button",
    class: "button quiet small",
    title,
    "aria-keyshortcuts": keys,
    onclick,
  };
  return h("button", attributes, icon(picture), h("span", { class: "label" }, label));
}
