// What the arena says over or in place of a game: the state of the connection, a pause, a question
// before something is lost, and why there is no place in the room.

import { errorText, t } from "../i18n.js";
import { tryRoomPassword } from "../net/room-link.js";
import { navigate, refresh } from "../router.js";
import { h } from "../ui/dom.js";
import { notice, noticePage } from "../ui/page.js";
import { useStyles } from "../ui/resources.js";
import { keyCap } from "./key-hints.js";

/**
 * @import { Arena } from "./arena.js"
 * @import { DialogView, State } from "../types/room.js"
 */

useStyles("pause");

/** @param {State} state */
export function banner({ connection, inside, draining, room, shutOut, codeMissing, play }) {
  const { trouble } = connection;
  const reason = draining ? t("link.restarting") : trouble && errorText(trouble);
  const reconnecting = room &&
    !inside &&
    !shutOut && [h("span", { class: "spinner" }), h("b", null, t("link.reconnecting")), reason];
  return h(
    "p",
    { class: "banner", role: "status" },
    reconnecting ||
      (inside && play.stalled && t("link.stalled")) ||
      (inside && draining && t("link.draining")) ||
      (codeMissing && t("error.not_loaded")),
  );
}

/** @param {State} state */
export function connecting({ connection: { trouble }, room }) {
  if (!trouble || room) return notice({ title: t("link.connecting") }, "h1");
  const text = `${errorText(trouble)} ${t("link.keeps_trying")}`;
  return notice({ title: t("link.cannot_connect"), text, picture: "II.II" }, "h1");
}

/**
 * @param {State} state
 * @param {Arena} arena
 */
export function pauseMenu({ room }, arena) {
  const solo = room?.mode !== "versus";
  /** @type {(classes: string, onclick: () => unknown, ...face: (string | Node | null)[]) => Node} */
  const button = (classes, onclick, ...face) =>
    h("button", { class: `button ${classes}`, onclick }, face);
  const restart = () => arena.send({ type: "restart" });
  return h(
    "section",
    { class: "pause-menu", tabindex: -1, "data-focus": true, "aria-label": t("pause.title") },
    h("h2", null, t("pause.title")),
    button("primary large", () => arena.togglePause(), t("pause.resume"), keyCap("pause")),
    solo && button("", restart, t("action.restart"), keyCap("restart")),
    button("", () => arena.bar.openSettings(), t("nav.settings")),
    button("quiet", () => navigate("."), t("pause.quit")),
  );
}

/**
 * @param {State} state
 * @param {Arena} arena
 * @returns {DialogView | undefined}
 */
export function question({ dialog, room, round, play }, { dispatch, send }) {
  if (dialog?.kind !== "leave" && dialog?.kind !== "restart") return;
  const begun = round && (round.start.round > 1 || play.phase !== "countdown");
  const match = room?.rated && !begun ? "dodge" : "leave";
  const words = dialog.kind === "restart" ? "restart" : room?.mode === "versus" ? match : "quit";
  const cancel = () => dispatch({ type: "dialog" });
  const confirm = () => {
    cancel();
    if (dialog.kind === "leave") navigate(dialog.to);
    else send({ type: "restart" });
  };
  const content = [
    h("p", { class: "muted" }, t(`${words}.text`)),
    h(
      "div",
      { class: "row" },
      h("button", { class: "button danger", onclick: confirm }, t(`${words}.action`)),
      h("button", { class: "button", autofocus: true, onclick: cancel }, t("common.cancel")),
    ),
  ];
  return { title: t(`${words}.title`), content };
}

/** @param {State} state */
export function shutOutPage({ shutOut, room, terms }) {
  const { code = "unknown", message } = shutOut ?? {};
  if (code === "room_locked" || code === "room_password") return passwordPage(code);
  /** @type {(label: string, onclick: () => void) => HTMLElement} */
  const button = (label, onclick) => h("button", { class: "button primary", onclick }, label);
  /** @type {(label: string, href: string) => HTMLElement} */
  const link = (label, href) => h("a", { class: "button primary", href }, label);

  let title = t(room || code === "room_gone" ? "link.left" : "link.cannot_join");
  let text = errorText(shutOut);
  let actions = button(t("common.retry"), refresh);
  if (code === "outdated") {
    title = t("link.outdated");
    actions = button(t("link.reload"), () => location.reload());
  } else if (code === "sign_in_again") {
    // The proxy takes the page to its sign-in, and back to this address.
    title = t("signed_out.title");
    actions = button(t("account.sign_in"), () => location.reload());
  } else if (room && room.mode !== "versus") actions = button(t("result.again"), refresh);
  else if (room ? room.rated : terms?.rated) {
    if (code === "room_gone" || code === "no_such_room") text = t("quick.gone");
    actions = link(t("home.quick"), "quick");
  } else if (room?.name && code !== "kicked") {
    if (code === "room_gone" || code === "no_such_room") {
      [text, actions] = [t("link.room_removed"), link(t("home.new_room"), nextRoom(room))];
    }
  } else if (["no_such_room", "room_gone", "room_idle", "kicked", "bad_settings"].includes(code)) {
    if (code === "no_such_room") title = t("link.not_found");
    // This refusal's own words name the setting at fault.
    if (code === "bad_settings") text += ` (${message})`;
    actions = link(t("home.new_room"), code === "kicked" ? "new" : nextRoom(room));
  }
  return noticePage({ title, text, actions });
}

/**
 * The address of a new room in place of one that has closed. Its key follows from the old code, so
 * all who had that code meet again, under the old settings.
 * @param {State["room"]} room
 */
export function nextRoom(room) {
  const code = room?.code ?? location.pathname.match(/\/r\/(\w{8,19})$/)?.[1];
  if (!code) return "new";
  // Without the node's name, which changes when a room is taken over.
  const query = new URLSearchParams({ key: `after-the-room-${code.slice(-7).toUpperCase()}` });
  for (const [name, value] of Object.entries(room?.settings ?? {})) query.set(name, String(value));
  return `new?${query}`;
}

/** @param {string} code */
function passwordPage(code) {
  const title = t("link.room_password");
  const input = h("input", {
    type: "password",
    required: true,
    autocomplete: "off",
    "aria-label": title,
  });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    tryRoomPassword(input.value);
    refresh();
  };
  const enter = h("button", { class: "button primary" }, t("home.join"));
  queueMicrotask(() => input.focus());
  const actions = h("form", { class: "room-door", onsubmit }, input, enter);
  return noticePage({ title, text: errorText({ code }), picture: ".LLL. .L.L. OOOOO", actions });
}
