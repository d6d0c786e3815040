// Loaded when a gamepad appears. Polls the pads, and sends each press and release to the window as
// a `gamepadinput` event. A press that no listener cancels goes to the menus.

import { GAME_KEYS } from "../settings/schema.js";
import { settings } from "../settings/store.js";
import { offerSound } from "../sound/offer.js";
import { useStyles } from "../ui/resources.js";
import { GamepadReader } from "./gamepad-reader.js";
import { pressInMenus } from "./menu-gamepad.js";
import { keepScreenAwake } from "./wake-lock.js";

useStyles("gamepad");

const POLL_MS = 4;
/** After play, the menus take no press until the pad has been left alone for this long. */
const REST_MS = 600;

/** By the pad's slot and name. @type {Map<string, GamepadReader>} */
let readers = new Map();
/** @type {Set<string>} */
let held = new Set();
let timer = 0;
let playedAt = -Infinity;

addEventListener("gamepadconnected", start);
start();

function start() {
  timer ||= setInterval(poll, POLL_MS);
  poll();
}

function poll() {
  const now = performance.now();
  const [known, before] = [readers, held];
  [readers, held] = [new Map(), new Set()];
  for (const [slot, pad] of navigator.getGamepads().entries()) {
    if (!pad) continue;
    const key = `${slot} ${pad.id}`;
    const reader = known.get(key) ?? new GamepadReader();
    readers.set(key, reader);
    for (const input of reader.read(pad, now)) held.add(input);
  }
  if (readers.size === 0) {
    clearInterval(timer);
    timer = 0;
  }
  for (const input of before) if (!held.has(input)) send(input, false, now);
  // Browsers give a pad's state to every visible window, and not only to the one in use.
  for (const input of held) if (!before.has(input) && document.hasFocus()) press(input, now);
}

/**
 * @param {string} input
 * @param {number} at
 */
function press(input, at) {
  offerSound();
  keepScreenAwake();
  const bindings = settings().gamepad;
  if (send(input, true, at)) {
    if (bindings.pause.includes(input)) playedAt = -Infinity;
    else if (GAME_KEYS.some((key) => bindings[key].includes(input))) playedAt = at;
  } else if (at - playedAt < REST_MS) playedAt = at;
  else pressInMenus(input);
}

/**
 * @param {string} input
 * @param {boolean} down
 * @param {number} at
 * @returns {boolean} whether a listener took it
 */
function send(input, down, at) {
  const detail = { input, down, at };
  return !dispatchEvent(new CustomEvent("gamepadinput", { detail, cancelable: true }));
}
