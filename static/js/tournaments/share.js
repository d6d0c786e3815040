// The ways to a tournament from elsewhere: its link and QR code, the wall, and its results as files.

import { errorText, t } from "../i18n.js";
import { localHint } from "../lobby/invite.js";
import { api } from "../net/api.js";
import { absolute } from "../router.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { copyText, download } from "../ui/share.js";
import { toast } from "../ui/toast.js";
import { button } from "./parts.js";

/** @import { Cup } from "./cup.js" */

/** @param {Cup} cup */
export function linkOf({ id }) {
  return absolute(`t/${id}`);
}

/** @param {Cup} cup */
export function qrCode(cup) {
  const src = `api/v1/qr?${new URLSearchParams({ url: linkOf(cup) })}`;
  return h("img", { class: "cup-qr", src, alt: t("cup.qr") });
}

/** @param {Cup} cup */
export function invitation(cup) {
  const link = linkOf(cup);
  const address = h("input", {
    readonly: true,
    value: link,
    "aria-label": t("cup.link"),
    onfocus: ({ target }) => target.select(),
  });
  /** @type {(view: string, label: string) => HTMLElement} */
  const screen = (view, label) =>
    h(
      "a",
      { class: "button", href: `${link}?view=${view}`, target: "_blank" },
      icon("projector"),
      label,
    );
  return h(
    "div",
    { class: "invitation stack" },
    qrCode(cup),
    address,
    h(
      "div",
      { class: "row even" },
      button(t("common.copy_link"), () => copyText(link), "", "link"),
      screen("projector", t("cup.projector")),
      screen("overlay", t("cup.overlay")),
    ),
    localHint(),
  );
}

/** @param {Cup} cup */
export function exportButtons({ id, name }) {
  const files = [
    ["results.csv", t("cup.export.standings")],
    ["matches.csv", t("cup.export.matches")],
    ["results.json", t("cup.export.all")],
  ];
  /** @param {string} file */
  const save = async (file) => {
    try {
      const text = await api(`tournaments/${id}/${file}`, { text: true });
      // Reading it as text drops the mark by which a spreadsheet knows UTF-8.
      if (file.endsWith(".csv")) download(`${name} ${file}`, `\uFEFF${text}`, "text/csv");
      else download(`${name} ${file}`, text, "application/json");
    } catch (error) {
      toast(errorText(error));
    }
  };
  const buttons = files.map(([file, label]) =>
    button(label, () => save(file), "small", "download"),
  );
  return h("div", { class: "row even" }, buttons);
}
