// Moments and lengths of time, in the moderator's language and time zone.

import { language } from "../i18n.js";

export const HOUR = 60;
export const DAY = 24 * HOUR;

/** @param {number} minutes is shown in whole days or hours once it reaches one */
export function duration(minutes) {
  const [unit, size] =
    minutes >= DAY ? ["day", DAY] : minutes >= HOUR ? ["hour", HOUR] : ["minute", 1];
  const format = new Intl.NumberFormat(language(), { style: "unit", unit, unitDisplay: "long" });
  return format.format(Math.floor(minutes / size));
}

/** @param {number} ms is shown with its date unless that is today's */
export function moment(ms) {
  const today = new Date(ms).toDateString() === new Date().toDateString();
  const dateStyle = today ? undefined : "medium";
  return new Intl.DateTimeFormat(language(), { dateStyle, timeStyle: "short" }).format(ms);
}
