// `/room/<name>`: finds the room of that name, and then shows it as any other.

import { t } from "../i18n.js";
import { ApiError, api } from "../net/api.js";
import { mount as mountRoom } from "../screens/room.js";
import { h } from "../ui/dom.js";
import { noticePage } from "../ui/page.js";
import { useStrings } from "../ui/resources.js";

useStrings("named");

/** @param {import("../router.js").Visit} visit */
export async function mount(visit) {
  const { root, params, signal } = visit;
  /** @type {import("../types/api.js").NamedRoomReply} */
  let room;
  try {
    room = await api(`named-rooms/${params.name}`, { signal });
  } catch (error) {
    if (!(error instanceof ApiError) || error.status !== 404) throw error;
    const href = `rooms?name=${params.name}`;
    const actions = h("a", { class: "button primary", href }, t("named.found"));
    const words = { title: t("link.not_found"), text: t("named.missing") };
    return root.append(noticePage({ ...words, actions }));
  }
  return mountRoom({ ...visit, params: { code: room.code } });
}
