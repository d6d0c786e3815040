// The front door: three ways to a match, the solo modes, open rooms and today's best.

import { t } from "../../i18n.js";
import { BOT_LEVELS, preferBotLevel, preferredBotLevel } from "../../lobby/bot-level.js";
import { serverInfo } from "../../net/server-info.js";
import { effectsLevel } from "../../settings/appearance.js";
import { wordmark } from "../../ui/blocks.js";
import { segmented } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { page } from "../../ui/page.js";
import { useStyles } from "../../ui/styles.js";
import { soloModes } from "./modes.js";
import { openRooms } from "./rooms.js";
import { todaysBest } from "./today.js";

useStyles("home");

/** @param {import("../../router.js").Visit} visit */
export function mount({ root, signal }) {
  const named = serverInfo.name !== "Stackfeud";
  const hero = h(
    "div",
    { class: "hero" },
    h("h1", null, wordmark(), h("span", { class: "visually-hidden" }, "Stackfeud")),
    h("p", { class: "muted" }, named ? serverInfo.name : t("home.tagline")),
  );
  root.append(
    page(
      { class: "home" },
      hero,
      h(
        "div",
        { class: "choices" },
        choice("quick", "quick", "bolt"),
        choice("friend", "new", "users"),
        choice("bot", "play/versus", "bot", botLevels()),
      ),
      soloModes(signal),
      h("div", { class: "stack" }, openRooms(signal), todaysBest(signal)),
    ),
  );
  // Last, and never in the way. With the engine and the game's code fetched, play starts at once.
  import("./backdrop.js")
    .then(({ playBackdrop }) => playBackdrop(hero, effectsLevel() === "full", signal))
    .then(() => import("../solo.js"))
    .catch((error) => signal.aborted || console.warn(error));
}

/**
 * @param {string} name
 * @param {string} href
 * @param {import("../../ui/icons.js").IconName} picture
 * @param {HTMLElement} [instead] of the line under the title
 */
function choice(name, href, picture, instead) {
  return h(
    "div",
    { class: `choice ${name}` },
    h("span", { class: "emblem" }, icon(picture)),
    h("a", { href }, t(`home.${name}`)),
    instead ?? h("p", null, t(`home.${name}_text`)),
  );
}

function botLevels() {
  const name = h("span", null, t(`bot.level_${preferredBotLevel()}`));
  const levels = segmented({
    label: t("bot.level"),
    options: BOT_LEVELS.map((level) => [level, String(level)]),
    value: preferredBotLevel(),
    onChange: (level) => {
      preferBotLevel(level);
      name.textContent = t(`bot.level_${level}`);
    },
  });
  return h("div", { class: "levels" }, levels, name);
}
