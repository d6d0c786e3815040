// Changing one's emblem, a part at a time.

import { errorText, t } from "../../i18n.js";
import { blocks } from "../../ui/blocks.js";
import { iconButton } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { fill, h } from "../../ui/dom.js";
import { chooseEmblem, emblemNumber } from "../../ui/emblem.js";
import { EMBLEM_COUNT, PARTS, pictureOf, stepPart } from "../../ui/emblem-art.js";
import { icon } from "../../ui/icons.js";

/** @import { Part } from "../../ui/emblem-art.js" */

/** @param {string} id the player's own */
export function emblemButton(id) {
  const attributes = { class: "button", "aria-haspopup": "dialog", onclick: () => openPicker(id) };
  return h("button", attributes, icon("pencil"), t("emblem.change"));
}

/** @param {string} id */
function openPicker(id) {
  let number = emblemNumber(id);
  const preview = h("span", { class: "avatar" });
  const failure = h("p", { class: "bad", role: "alert" });
  /** @param {number} next */
  const show = (next) => {
    number = next;
    fill(preview, blocks(pictureOf(number)));
  };
  show(number);

  const rows = /** @type {Part[]} */ (Object.keys(PARTS)).map((part) => {
    const name = t(`emblem.${part}`);
    /** @type {(picture: "left" | "right", key: string, step: number) => HTMLElement} */
    const arrow = (picture, key, step) =>
      iconButton(picture, t(key, { part: name }), () => show(stepPart(number, part, step)));
    return h(
      "li",
      null,
      arrow("left", "emblem.previous", -1),
      name,
      arrow("right", "emblem.next", 1),
    );
  });
  const shuffle = () => show(Math.floor(Math.random() * EMBLEM_COUNT));
  const save = () =>
    chooseEmblem(id, number).then(
      () => dialog.close(),
      (error) => fill(failure, errorText(error)),
    );
  const dialog = openDialog(
    { title: t("emblem.title") },
    h("div", { class: "emblem-picker" }, preview, h("ul", null, rows)),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button primary", onclick: save }, t("common.save")),
      h("button", { class: "button", onclick: shuffle }, t("emblem.shuffle")),
      failure,
    ),
  );
}
