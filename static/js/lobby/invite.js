// The ways into a room: its link, its code and a QR code.

import { t } from "../i18n.js";
import { absolute } from "../router.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStrings } from "../ui/resources.js";
import { copyText } from "../ui/share.js";

useStrings("lobby");

/** @param {{ code: string, name?: string }} room */
export function invitePanel({ code, name }) {
  const link = absolute(name ? `room/${encodeURIComponent(name)}` : `r/${code}`);
  const address = h("input", {
    readonly: true,
    value: link,
    "aria-label": t("invite.link"),
    onfocus: ({ target }) => target.select(),
  });
  const projector = {
    class: "button quiet small",
    href: `${link}?view=projector`,
    target: "_blank",
  };
  return h(
    "section",
    { class: "invite panel" },
    h(
      "div",
      { class: "stack" },
      h(
        "div",
        { class: "row spread" },
        h("div", null, h("h2", { class: "eyebrow" }, t("invite.title")), roomCode(code)),
        h("a", projector, icon("projector"), t("invite.projector")),
      ),
      h(
        "div",
        { class: "joined" },
        address,
        h(
          "button",
          { class: "button", onclick: () => copyText(link) },
          icon("link"),
          t("common.copy_link"),
        ),
      ),
      localHint(),
    ),
    qrCode(code),
  );
}

export function siteAddress() {
  return absolute(".").replace(/^https?:\/\/|\/$/g, "");
}

/**
 * In two halves, to read out.
 * @param {string} code
 */
export function roomCode(code) {
  const halves = [code.slice(0, -4), code.slice(-4)].map((half) => h("span", null, half));
  return h("p", { class: "room-code", "--letters": code.length }, halves);
}

/** @param {string} code */
export function qrCode(code) {
  const src = `api/v1/qr?${new URLSearchParams({ url: absolute(`r/${code}`) })}`;
  return h("img", { class: "qr", src, alt: t("invite.qr") });
}

/** Says so if nobody else can open this page's address. */
export function localHint() {
  const local = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return local && h("p", { class: "hint" }, t("invite.local"));
}
