// The owner's dialog for a named room: its description, password and hosts, its kicks, and deleting it.

import { errorText, t } from "../i18n.js";
import { api } from "../net/api.js";
import { form } from "../screens/account/form.js";
import { iconButton } from "../ui/controls.js";
import { confirmAction, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { patch } from "../ui/patch.js";
import { toast } from "../ui/toast.js";
import { descriptionField, personName, rethrow, roomPasswordField } from "./parts.js";

/**
 * @import { NamedRoomReply } from "../types/api.js"
 * @typedef {{ id?: string | null, name: string, bot?: boolean }} Candidate
 */

const MAX_HOSTS = 20;
const CANDIDATES_SHOWN = 8;

/**
 * @param {NamedRoomReply} room
 * @param {{ present?: Candidate[], onDelete: () => unknown }} options `present` are offered as hosts
 */
export function editRoom(room, { present = [], onDelete }) {
  const path = `named-rooms/${encodeURIComponent(room.name)}`;
  const more = h("div", { class: "stack room-edit" });
  let candidates = present;
  /** In the dialog, since a toast would lie behind it. */
  let news = "";

  /** @param {object} body */
  const save = async (body) => {
    room = await api(path, { method: "PUT", body }).catch(rethrow);
  };
  /** @param {() => Promise<string | void>} work gives what to say */
  const attempt = async (work) => {
    news = (await work().catch(errorText)) ?? "";
    draw();
  };
  /** @type {(body: object, done: string) => Promise<void>} */
  const change = (body, done) => attempt(() => save(body).then(() => done));

  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const search = (event) => {
    event.preventDefault();
    const name = String(new FormData(event.target).get("who"));
    attempt(async () => {
      candidates = (await api(`players?${new URLSearchParams({ name })}`)).players;
      if (candidates.length === 0) return t("error.no_such_player");
    });
  };
  const remove = async () => {
    const action = t("named.delete");
    const title = t("named.delete.question", { name: room.name });
    if (!(await confirmAction({ title, text: t("named.delete.text"), action }))) return;
    attempt(async () => {
      await api(path, { method: "DELETE" });
      dialog.close();
      onDelete();
    });
  };

  function draw() {
    /** @type {(key: string, onclick: () => unknown, classes?: string) => HTMLElement} */
    const button = (key, onclick, classes = "") =>
      h(
        "button",
        { class: `button small ${classes}`, "data-key": key, onclick },
        t(`named.${key}`),
      );
    patch(
      more,
      hostsEditor(room, candidates, change, search),
      h(
        "div",
        { class: "row" },
        room.locked && button("unlock", () => change({ password: "" }, t("named.unlocked"))),
        button("lift_kicks", () => change({ lift_kicks: true }, t("named.lifted"))),
        button("delete", remove, "danger"),
      ),
      h("p", { class: "hint", role: "status" }, news),
    );
  }

  /** @param {Record<string, string>} fields */
  const submit = async ({ description, password }) => {
    await save({ description, password: password || undefined });
    dialog.close();
    toast(t("named.saved"));
  };
  draw();
  const dialog = openDialog(
    { title: room.name, class: "room-dialog" },
    form(
      { action: t("common.save"), style: "primary", submit },
      descriptionField(room.description),
      roomPasswordField(room.locked),
    ),
    more,
  );
  return dialog;
}

/**
 * @param {NamedRoomReply} room
 * @param {Candidate[]} candidates
 * @param {(body: object, done: string) => unknown} change
 * @param {(event: any) => unknown} onsubmit searches for a name
 */
function hostsEditor({ owner, hosts }, candidates, change, onsubmit) {
  const ids = hosts.map(({ player }) => player);
  const rows = hosts.map((host) => {
    const { player, name } = host;
    const remove = () =>
      change({ hosts: ids.filter((id) => id !== player) }, t("named.host_removed", { name }));
    return h(
      "li",
      { "data-key": player },
      personName(host),
      iconButton("close", t("named.remove_host", { name }), remove),
    );
  });
  const distinct = new Map(candidates.map((one) => [one.id, one]));
  const offers = [...distinct.values()]
    .filter(({ id, bot }) => id && !bot && id !== owner.player && !ids.includes(id))
    .slice(0, CANDIDATES_SHOWN)
    .map(({ id, name }) => {
      const onclick = () => change({ hosts: [...ids, id] }, t("named.host_added", { name }));
      const label = t("named.add_host", { name });
      return h(
        "button",
        { class: "button small", "aria-label": label, onclick },
        icon("plus"),
        h("bdi", null, name),
      );
    });
  const label = t("named.find_host");
  const who = {
    name: "who",
    required: true,
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
  };
  return h(
    "section",
    { class: "stack" },
    h(
      "div",
      null,
      h("h3", null, t("named.hosts")),
      h("p", { class: "hint" }, t("named.hosts_hint")),
    ),
    rows.length > 0 && h("ul", null, rows),
    ids.length < MAX_HOSTS && [
      offers.length > 0 && h("div", { class: "row" }, offers),
      h("form", { onsubmit }, h("input", who), h("button", { class: "button" }, t("named.find"))),
    ],
  );
}
