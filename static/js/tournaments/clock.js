// The server's time, and countdowns to a moment of it.

import { formatTime } from "../format.js";
import { language } from "../i18n.js";
import { h, setText } from "../ui/dom.js";

const TICK_MS = 250;
const HOUR_MS = 3_600_000;
const URGENT_MS = 30_000;

/** How far the server's clock is ahead of this device's. */
let ahead = 0;

/** @param {number} now as the server has just given it */
export function setServerTime(now) {
  if (now > 0) ahead = now - Date.now();
}

export function serverTime() {
  return Date.now() + ahead;
}

/**
 * The time left, as an element. It moves while `runCountdowns` runs.
 * @param {number} until
 */
export function countdown(until) {
  const element = h("b", { class: "countdown", role: "timer", "data-until": until });
  tick(element);
  return element;
}

/** @param {AbortSignal} signal */
export function runCountdowns(signal) {
  const timer = setInterval(() => document.querySelectorAll("[data-until]").forEach(tick), TICK_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Element} element */
function tick(element) {
  const left = Number(element.getAttribute("data-until")) - serverTime();
  setText(element, timeLeft(left));
  element.classList.toggle("urgent", left < URGENT_MS);
}

/** @param {number} ms */
export function timeLeft(ms) {
  const whole = Math.ceil(ms / 1000) * 1000;
  if (whole < HOUR_MS) return formatTime(whole, 0);
  return `${Math.floor(whole / HOUR_MS)}:${formatTime(whole % HOUR_MS, 0).padStart(5, "0")}`;
}

/**
 * Whether a countdown says more than the date does.
 * @param {number} moment
 */
export function isSoon(moment) {
  return moment - serverTime() < 12 * HOUR_MS;
}

/**
 * Such as "Fri 8 Jan, 19:30", in this device's time zone.
 * @param {number} moment
 */
export function formatMoment(moment) {
  return new Intl.DateTimeFormat(language(), {
    weekday: "short",
    day: "numeric",
    month: "short",
    hour: "numeric",
    minute: "2-digit",
  }).format(moment);
}
