// A match's settings in words.

import { formatNumber, formatTicks, formatTime } from "../format.js";
import { t } from "../i18n.js";
import { useStrings } from "../ui/resources.js";
import { applies, completed, departures, styleOf } from "./styles.js";

/** @import { Style, Values } from "./styles.js" */

useStrings("rules");

const TICKS_A_SECOND = 60;
/** Who may come in is no rule of the match. */
const UNSAID = ["seats", "public"];

/** @param {number} percent */
function factorText(percent) {
  return `×${formatNumber(percent / 100, percent % 10 ? 2 : percent % 100 ? 1 : 0)}`;
}

/** @param {Style} style */
export function styleName(style) {
  return t(style === "modern" || style === "league" ? `rules.${style}` : `mode.${style}`);
}

/** @type {Record<string, (value: any) => string>} */
const TEXTS = {
  preset: styleName,
  attack: styleName,
  teams: (count) => (count ? t("rules.team_count", { count }) : t("rules.none")),
  rotation: (rotation) => t(`rotation.${rotation}`),
  time_limit: (seconds) => (seconds ? formatTime(seconds * 1000, 0) : t("rules.none")),
  gravity: factorText,
  gravity_after: (seconds) => formatTime(seconds * 1000, 0),
  gravity_rise(millionths) {
    const rows = formatNumber((millionths * TICKS_A_SECOND) / 1e6, 2);
    return millionths ? t("rules.rows_a_second", { rows }) : t("rules.none");
  },
  lock_delay: (ticks) => (ticks ? formatTicks(ticks) : t("rules.none")),
  garbage_delay: formatTicks,
  messiness: (percent) => `${percent}%`,
};

/**
 * @param {string} name of a setting
 * @param {unknown} value
 */
export function settingText(name, value) {
  if (typeof value === "boolean") return t(value ? "rules.on" : "rules.off");
  return (TEXTS[name] ?? String)(value);
}

/**
 * One setting that stands alone, such as "First to 3" or "No hold".
 * @param {string} name
 * @param {unknown} value
 */
export function settingPhrase(name, value) {
  if (typeof value === "boolean") return t(value ? `rules.${name}` : `rules.${name}_off`);
  if (name === "teams") return settingText(name, value);
  if (name === "first_to") return t("rules.first_to_count", { count: Number(value) });
  return t("rules.phrase", { name: t(`rules.${name}`), value: settingText(name, value) });
}

/**
 * One line, such as "League · First to 3 · No hold".
 * @param {Values | null | undefined} settings all of them, or only some
 */
export function rulesSummary(settings) {
  const all = completed(settings ?? {});
  const changed = departures(all).filter((name) => !UNSAID.includes(name) && applies(name, all));
  const phrases = changed.map((name) => settingPhrase(name, all[name]));
  return [styleName(styleOf(all)), ...phrases].join(" · ");
}
