// Calls that reach the player on any screen, such as a challenge. A call never takes the focus. In
// a game it lies over the top bar, and only the first is shown.

import { t } from "../i18n.js";
import { navigate } from "../router.js";
import { settings } from "../settings/store.js";
import { cues } from "../sound/cues.js";
import { h } from "./dom.js";
import { setTitleAlert } from "./page.js";
import { patch } from "./patch.js";
import { useStrings, useStyles } from "./resources.js";
import { announce } from "./toast.js";

useStyles("calls");
useStrings("calls");

/**
 * @typedef {object} Call
 * @property {string} key a call with the same one is replaced in place
 * @property {string} text
 * @property {string} [detail]
 * @property {{ label: string, primary?: boolean, run(): unknown }[]} actions each also closes it
 * @property {number} [ms] until it closes by itself
 * @property {boolean} [quiet] makes no sound, leaves the tab's title, and comes after the others
 */

const MAX_SHOWN = 3;
/** These move the focus to the first call, unless the player has bound them. */
const [REACH_KEY, REACH_BUTTON] = ["F2", "Button11"];
/** A press this soon after a call has come to the front was meant for what was there before. */
const SETTLE_MS = 400;

/** @type {Map<string, Call & { timer: number }>} */
const calls = new Map();
const element = h("aside", { class: "calls" });
let front = { key: "", since: 0 };

addEventListener("keydown", (event) => {
  if (event.code === REACH_KEY && isFree("keyboard", REACH_KEY)) reach();
});
element.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  // The same key would go on to pause the game.
  event.stopPropagation();
  focusedButton()?.blur();
});
addEventListener("gamepadinput", steerByGamepad, { capture: true });

/** @param {Call} call */
export function showCall(call) {
  const known = calls.get(call.key);
  clearTimeout(known?.timer);
  const timer = call.ms ? setTimeout(closeCall, call.ms, call.key) : 0;
  calls.set(call.key, { ...call, timer });
  if (!call.quiet && (!known || known.quiet)) {
    cues.notice();
    announce(call.text);
  }
  draw();
}

/**
 * @param {string} key
 * @returns {boolean} whether there was such a call
 */
export function closeCall(key) {
  clearTimeout(calls.get(key)?.timer);
  const known = calls.delete(key);
  if (known) draw();
  return known;
}

/** Whether leaving the screen would forfeit a match against people. */
export function isInContest() {
  return document.querySelector(".arena[data-contest]") !== null;
}

/**
 * Leaves the screen without asking. A solo game is saved as it stands.
 * @param {string} code
 */
export function goToRoom(code) {
  navigate(`r/${code}`, { replace: location.pathname.endsWith("/quick") });
}

function draw() {
  const all = [...calls.values()].sort((a, b) => Number(!!a.quiet) - Number(!!b.quiet));
  const [first] = all;
  setTitleAlert(first && !first.quiet ? `● ${first.text}` : "");
  if (front.key !== first?.key) front = { key: first?.key, since: performance.now() };
  patch(element, all.slice(0, MAX_SHOWN).map(view));
  element.ariaLabel = t("calls.label");
  if (!first) element.remove();
  else if (!element.isConnected) document.body.prepend(element);
}

/** @param {Call} call */
function view({ key, text, detail, actions, ms, quiet }) {
  const buttons = actions.map(({ label, primary, run }) => {
    /** @param {PointerEvent} click */
    const onclick = (click) => {
      if (click.pointerType === "touch" && click.timeStamp - front.since < SETTLE_MS) return;
      closeCall(key);
      run();
    };
    return h("button", { class: `button small ${primary ? "primary" : ""}`, onclick }, label);
  });
  return h(
    "div",
    { class: quiet ? "call quiet" : "call", "data-key": key },
    h("p", null, h("b", null, text), detail && h("span", { class: "hint" }, detail)),
    isFree("keyboard", REACH_KEY) && h("kbd", { class: "by-key" }, REACH_KEY),
    isFree("gamepad", REACH_BUTTON) && h("kbd", { class: "by-pad" }, t("calls.stick")),
    buttons,
    !!ms && h("span", { class: "time-left", "--ms": `${ms}ms` }),
  );
}

/**
 * @param {"keyboard" | "gamepad"} device
 * @param {string} input
 */
function isFree(device, input) {
  return !Object.values(settings()[device]).flat().includes(input);
}

function focusedButton() {
  return /** @type {HTMLElement | null} */ (element.querySelector("button:focus"));
}

/** Focuses the first call's first button, or its next. */
function reach() {
  if (calls.size === 0) return;
  // Nothing outside an open dialog can have the focus.
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  step(1);
}

/** @param {number} by */
function step(by) {
  const buttons = [...(element.firstElementChild?.querySelectorAll("button") ?? [])];
  const at = buttons.findIndex((button) => button.matches(":focus"));
  buttons.at((at + by) % buttons.length)?.focus();
}

/**
 * In a game the pad's buttons are the board's, until the player asks for the call.
 * @param {WindowEventMap["gamepadinput"]} event
 */
function steerByGamepad(event) {
  const { input, down } = event.detail;
  if (!down || calls.size === 0) return;
  const focused = focusedButton();
  if (input === REACH_BUTTON && isFree("gamepad", input)) reach();
  else if (!focused || !document.querySelector(".arena")) return;
  else if (input === "Button0") focused.click();
  else if (["Button14", "Axis0-"].includes(input)) step(-1);
  else if (["Button15", "Axis0+"].includes(input)) step(1);
  else focused.blur();
  document.documentElement.dataset.gamepad = "";
  event.preventDefault();
  event.stopImmediatePropagation();
}
