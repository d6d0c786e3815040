// The screen on which people at one device join a room: a card for each, and a free one for the next.

import { keyHints } from "../game/key-hints.js";
import { t } from "../i18n.js";
import { connectedPads } from "../input/gamepad.js";
import { gamepadLabel, keyLabel } from "../input/labels.js";
import { colourOf } from "../lobby/members.js";
import { teamChoice } from "../lobby/teams.js";
import { GAMEPAD_DEFAULTS } from "../settings/schema.js";
import { iconButton, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { capsOf, keyWarnings } from "./hints.js";
import { hasTouchScreen } from "./joining.js";
import { openPlayerSettings } from "./player-settings.js";
import { deviceChoices, holderOf, NUMBERS, OWNER } from "./stations.js";

/**
 * @import { Joining } from "./joining.js"
 * @import { Party } from "./party.js"
 * @import { Device, Station } from "./stations.js"
 */

/** The keys that picture each half. */
const CLUSTERS = /** @type {const} */ ([
  ["left", ["KeyW", "KeyA", "KeyS", "KeyD"]],
  ["right", ["ArrowUp", "ArrowLeft", "ArrowDown", "ArrowRight"]],
]);

/**
 * @param {Party} party
 * @param {Joining} joining
 */
export function joinScreen(party, joining) {
  const { stations } = party;
  const { secondsLeft, canStart, isAllHere } = joining;
  const names = stations.map(({ number }) => party.name(number));
  const byPadsAlone = canStart && stations.every(({ device }) => device.kind === "pad");
  const free = NUMBERS.length - stations.length;
  const start = { class: "button primary large", "data-key": "start", disabled: !canStart };
  /** @type {(key: string, onclick: () => void) => HTMLElement} */
  const button = (key, onclick) =>
    h("button", { class: "button large", "data-key": "back", onclick }, t(key));
  return h(
    "section",
    { class: "join-screen", tabindex: -1, "data-focus": true, "aria-label": t("local.title") },
    h("header", null, h("h2", null, t("local.title")), h("p", { class: "muted" }, t("local.text"))),
    h(
      "ul",
      { class: "stations", onfocusin: () => joining.wait() },
      stations.map((station) => card(party, joining, station)),
      free > 0 && freeCard(party, joining),
    ),
    h(
      "footer",
      null,
      h(
        "div",
        { class: "row" },
        h(
          "button",
          { ...start, onclick: () => joining.start() },
          t(isAllHere ? "local.start" : "local.ready"),
          h("kbd", null, byPadsAlone ? gamepadLabel(GAMEPAD_DEFAULTS.pause[0]) : "Enter"),
        ),
        secondsLeft === undefined
          ? button("local.to_lobby", () => joining.close())
          : button("local.wait", () => joining.wait()),
      ),
      h(
        "p",
        { class: "starts", role: "timer" },
        secondsLeft !== undefined && t("local.starts_in", { count: secondsLeft }),
      ),
      h(
        "p",
        { class: "visually-hidden", role: "status" },
        names.length > 0 && t("local.joined", { names: names.join(", ") }),
      ),
    ),
  );
}

/**
 * @param {Party} party
 * @param {Joining} joining
 * @param {Station} station
 */
function card(party, joining, station) {
  const { number, device } = station;
  const name = party.name(number);
  const member = party.member(number);
  const choices = deviceChoices(party.stations, station, connectedPads(), hasTouchScreen());
  const devices = select({
    label: t("local.device_of", { name }),
    options: choices.map((choice) => [choice, deviceName(choice)]),
    value: device,
    onChange: (choice) => party.assign(number, choice),
  });
  const cap = capsOf(party, station, (action) => joining.isHeld(number, action));
  const onclick = () => openPlayerSettings(party, station);
  const colour = colourOf(member?.member ?? number + 1);
  return h(
    "li",
    { class: "station panel", "data-key": number, "--colour": colour },
    h(
      "div",
      { class: "who" },
      h(
        "span",
        { class: "device-mark" },
        icon(device.kind === "pad" ? "gamepad" : device.kind === "touch" ? "user" : "keyboard"),
      ),
      nameField(party, number),
      number !== OWNER &&
        iconButton("close", t("local.remove", { name }), () => party.remove(number)),
    ),
    devices,
    member && teamChoice(party.arena.state, party.arena, member),
    device.kind !== "touch" && keyHints({}, cap),
    keyWarnings(party, number).map((text) => h("p", { class: "bad" }, text)),
    seatLine(party, number),
    h(
      "button",
      { class: "button", "data-key": `settings ${number}`, onclick },
      icon("settings"),
      t("local.settings"),
    ),
  );
}

/**
 * @param {Party} party
 * @param {number} number
 */
function nameField(party, number) {
  const member = party.member(number);
  return h("input", {
    value: party.name(number),
    readonly: !member || member.claimed || member.muted,
    autocomplete: "off",
    enterkeyhint: "done",
    "aria-label": t("local.name_of", { number: number + 1 }),
    onfocus: ({ target }) => target.select(),
    onchange: ({ target }) => party.send(number, { type: "rename", name: target.value }),
    // The keys go back to joining.
    onkeydown: (event) => {
      if (event.key === "Enter" && !event.isComposing) event.target.closest("section").focus();
    },
  });
}

/**
 * Says so while a player has no seat.
 * @param {Party} party
 * @param {number} number
 */
function seatLine(party, number) {
  const member = party.member(number);
  const queue = party.arena.state.room?.queue ?? [];
  if (!member?.connected) {
    return h("p", { class: "hint row" }, h("span", { class: "spinner" }), t("link.connecting"));
  }
  if (party.seated.includes(number)) return null;
  if (queue.includes(member)) {
    return h("p", { class: "hint" }, t("lobby.queue_place", { place: queue.indexOf(member) + 1 }));
  }
  const onclick = () => party.send(number, { type: "sit" });
  return h("button", { class: "button", onclick }, t("lobby.sit"));
}

/**
 * @param {Party} party
 * @param {Joining} joining
 */
function freeCard({ stations }, joining) {
  const halves = CLUSTERS.filter(([kind]) => !holderOf(stations, { kind })).map(([kind, codes]) =>
    h(
      "div",
      { class: "way", "data-key": kind },
      h(
        "span",
        { class: "cluster" },
        codes.map((code) => h("kbd", null, keyLabel(code))),
      ),
      t(`local.press_${kind}`),
    ),
  );
  const touch = stations.length === 0 && hasTouchScreen();
  const onclick = () => joining.join({ kind: "touch" });
  return h(
    "li",
    { class: "station free", "data-key": "free" },
    h("h3", null, t("local.next", { number: stations.length + 1 })),
    halves,
    h("div", { class: "way" }, icon("gamepad"), t("local.press_pad")),
    touch && h("button", { class: "button", onclick }, t("local.by_touch")),
  );
}

/** @param {Device} device */
function deviceName(device) {
  if (device.kind !== "pad") return t(`local.device_${device.kind}`);
  return device.missing
    ? t("local.device_missing")
    : t("local.device_pad", { number: device.slot + 1 });
}
