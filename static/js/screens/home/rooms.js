// Public rooms, and a field for the code of any other.

import { errorText, t } from "../../i18n.js";
import { api } from "../../net/api.js";
import { navigate } from "../../router.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";

/** @import { RoomListing } from "../../types/engine.js" */

const REFRESH_MS = 10_000;

/** @param {AbortSignal} signal */
export function openRooms(signal) {
  const list = h("div", { class: "listing" });
  const load = async () => {
    try {
      /** @type {import("../../types/api.js").PublicRooms} */
      const { rooms } = await api("rooms", { signal });
      const none = h("p", { class: "hint" }, t("home.no_rooms"));
      fill(list, rooms.length > 0 ? h("ul", null, rooms.map(row)) : none);
    } catch (error) {
      fill(list, h("p", { class: "hint" }, errorText(error)));
    }
  };
  load();
  const timer = setInterval(() => document.hidden || load(), REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));

  const open = { class: "button quiet small", href: "new?public=true&seats=8" };
  return h(
    "section",
    { class: "panel brief" },
    h(
      "div",
      { class: "row spread" },
      h("h2", { class: "eyebrow" }, t("home.rooms")),
      h("a", open, icon("plus"), t("home.new_room")),
    ),
    list,
    codeForm(),
    h("a", { class: "hint", href: "rooms" }, t("home.own_rooms")),
  );
}

/** @param {RoomListing} room */
function row({ code, host, state, preset, players, seats }) {
  return h(
    "li",
    null,
    h(
      "a",
      { href: `r/${code}`, "data-key": code },
      h("b", null, host),
      preset !== "modern" && h("span", { class: "badge" }, t(`mode.${preset}`)),
      state === "playing" && h("span", { class: "badge accent" }, t("home.playing")),
      h("span", { class: "muted" }, `${players}/${seats}`),
    ),
  );
}

function codeForm() {
  const label = t("invite.title");
  const input = h("input", {
    placeholder: label,
    "aria-label": label,
    required: true,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const name = input.value.match(/\/room\/([^/?#]+)/)?.[1];
    if (name) return navigate(`room/${name}`);
    // People paste the whole link, type the code in its two halves, or type it full-width.
    const code = input.value.normalize("NFKC").replace(/^.*\/r\/|[?#].*$|[\s/-]/g, "");
    if (code) navigate(`r/${encodeURIComponent(code.toUpperCase())}`);
  };
  return h("form", { onsubmit }, input, h("button", { class: "button small" }, t("home.join")));
}
