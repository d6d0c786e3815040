// Numbers, times, dates and names in the player's language.

import { language, t } from "./i18n.js";

/** Making a formatter is slow, and live figures are formatted many times a second. */
const formatters = /** @type {Map<string, Intl.NumberFormat>} */ (new Map());

/**
 * @param {number} value
 * @param {number} [decimals]
 */
export function formatNumber(value, decimals = 0) {
  const key = `${language()} ${decimals}`;
  const formatter =
    formatters.get(key) ??
    new Intl.NumberFormat(language(), {
      minimumFractionDigits: decimals,
      maximumFractionDigits: decimals,
    });
  formatters.set(key, formatter);
  return formatter.format(value);
}

/**
 * A stopwatch reading, such as `1:05.32`.
 * @param {number} ms
 * @param {0 | 1 | 2 | 3} [decimals]
 */
export function formatTime(ms, decimals = 2) {
  const whole = Math.max(0, Math.round(ms));
  const seconds = Math.floor(whole / 1000);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  const fraction = String(whole % 1000).padStart(3, "0");
  return decimals ? `${clock}.${fraction.slice(0, decimals)}` : clock;
}

/**
 * A span of the engine's ticks, in milliseconds.
 * @param {number} ticks
 */
export function formatTicks(ticks) {
  return t("unit.ms", { count: Math.round((ticks * 1000) / 60) });
}

/** @param {Date | number | string} when */
export function formatDate(when) {
  return new Intl.DateTimeFormat(language(), { dateStyle: "medium" }).format(new Date(when));
}

/**
 * The server calls its own bots "Bot 3", "Bot 3 #2" and so on, in every language. The page has a name for each level.
 * @param {{ name: string, bot?: boolean }} player
 */
export function playerName({ name, bot }) {
  return bot
    ? name.replace(/^Bot ([1-5])(?= #\d+$|$)/, (_, level) => t(`bot.name_${level}`))
    : name;
}
