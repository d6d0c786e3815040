// `/rooms`: the named rooms that one owns or hosts, and a form to found another.

import { errorText, t } from "../i18n.js";
import { api, checkSession } from "../net/api.js";
import { identity, onIdentity } from "../net/identity.js";
import { navigate, refresh } from "../router.js";
import { form } from "../screens/account/form.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { page } from "../ui/page.js";
import { patch } from "../ui/patch.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { toast } from "../ui/toast.js";
import { editRoom } from "./edit.js";
import { descriptionField, rethrow, roomBadges, roomPasswordField } from "./parts.js";

/** @import { NamedRoomReply, OwnRooms, RoomSummary } from "../types/api.js" */

useStyles("named");
useStrings("named");

/** @param {import("../router.js").Visit} visit */
export async function mount({ root, query, signal }) {
  await checkSession(signal).catch((error) => {
    if (error.code !== "signed_out") throw error;
  });
  /** @returns {Promise<OwnRooms>} */
  const load = async () =>
    identity().token ? api("me/rooms", { signal }) : { rooms: [], most: 0 };
  const { rooms, most } = await load();
  onIdentity((now, before) => now.claimed !== before.claimed && refresh(), signal);

  const list = h("ul", { class: "own-rooms" });
  /** @param {unknown} error */
  const fail = (error) => signal.aborted || toast(errorText(error));
  /** @param {RoomSummary[]} rooms */
  const draw = (rooms) =>
    patch(
      list,
      rooms.map((room) => row(room, () => edit(room).catch(fail))),
    );
  /** @param {RoomSummary} room */
  const edit = async ({ name }) => {
    const room = await api(`named-rooms/${encodeURIComponent(name)}`, { signal });
    const redraw = () => load().then(({ rooms }) => draw(rooms), fail);
    editRoom(room, { onDelete: refresh }).addEventListener("close", redraw);
  };
  draw(rooms);

  const isFull = rooms.filter(({ owned }) => owned).length >= most;
  const account = h("a", { class: "button primary", href: "account" }, t("named.get_account"));
  const founding = !identity().claimed
    ? [h("p", { class: "muted" }, t("error.room_needs_account")), h("div", null, account)]
    : isFull
      ? h("p", { class: "muted" }, t("error.too_many_named_rooms"))
      : foundingForm(query.get("name"));
  const title = t("home.own_rooms");
  root.append(
    page(
      { title, class: "narrow stack" },
      h("h1", null, title),
      h("p", { class: "muted" }, t("named.about")),
      list,
      h("section", { class: "panel stack" }, h("h2", null, t("named.found")), founding),
    ),
  );
}

/**
 * @param {RoomSummary} room
 * @param {() => unknown} onclick edits it
 */
function row(room, onclick) {
  const { name, description, owned } = room;
  const edit = { class: "button", "aria-label": t("named.edit_this", { name }), onclick };
  return h(
    "li",
    { class: "panel", "data-key": name },
    h(
      "a",
      { href: `room/${encodeURIComponent(name)}` },
      h("span", { class: "row" }, h("b", null, h("bdi", null, name)), roomBadges(room)),
      description && h("span", { class: "muted", dir: "auto" }, description),
    ),
    owned && h("button", edit, icon("pencil"), t("named.edit")),
  );
}

/** @param {string | null} value a name to begin with */
function foundingForm(value) {
  /** @param {Record<string, string>} body */
  const submit = async (body) => {
    /** @type {NamedRoomReply} */
    const { name } = await api("named-rooms", { body }).catch(rethrow);
    navigate(`room/${encodeURIComponent(name)}`);
  };
  const name = { name: "name", value, required: true, autocomplete: "off", autocapitalize: "off" };
  return form(
    { action: t("named.found.action"), style: "primary", submit },
    field(t("named.name"), h("input", name), t("named.name_hint")),
    roomPasswordField(),
    descriptionField(),
  );
}
