// The front door: three ways to a match, who is here, the solo modes, open rooms and today's best.

import { t } from "../../i18n.js";
import { BOT_LEVELS, preferBotLevel, preferredBotLevel } from "../../lobby/bot-level.js";
import { api } from "../../net/api.js";
import { identity, onIdentity } from "../../net/identity.js";
import { refresh } from "../../router.js";
import { serverInfo } from "../../server-info.js";
import { effectsLevel } from "../../settings/appearance.js";
import { browserStorage } from "../../storage.js";
import { blocks, wordmark } from "../../ui/blocks.js";
import { BOT_FACES } from "../../ui/bot-faces.js";
import { segmented } from "../../ui/controls.js";
import { fill, h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { page } from "../../ui/page.js";
import { resourcesLoaded, useStyles } from "../../ui/resources.js";
import { soloModes } from "./modes.js";
import { whoIsHere } from "./people.js";
import { openRooms } from "./rooms.js";
import { todaysBest } from "./today.js";

useStyles("home");

/** @param {import("../../router.js").Visit} visit */
export function mount({ root, signal }) {
  // A rated match against a stranger is no way to begin, so a newcomer is led to the first bot.
  const isNew = !identity().token || Boolean(identity().passing);
  const named = serverInfo.name !== "Stackfeud";
  const hero = h(
    "div",
    { class: "hero" },
    h("h1", null, wordmark(), h("span", { class: "visually-hidden" }, "Stackfeud")),
    h("p", { class: "muted" }, named ? serverInfo.name : t("home.tagline")),
  );
  onIdentity((now, before) => {
    if (now.ended !== before.ended || (before.id && now.id !== before.id)) refresh();
  }, signal);
  /** @type {Promise<import("../../types/api.js").Me | null>} */
  const me = identity().token ? api("me", { signal }).catch(() => null) : Promise.resolve(null);
  const reminder = h("div", { class: "reminder" });
  me.then(async (me) => {
    if (!me || me.player.claimed || me.bests.length + me.player.rated_games === 0) return;
    reminder.append((await import("../../game/claim-hint.js")).claimHint(signal));
  }).catch(console.warn);
  /** @type {((games: import("../../types/api.js").LiveGame[]) => void) | undefined} */
  let showBest;
  const { strip, live } = whoIsHere((games) => showBest?.(games), signal);
  const briefs = h("div", { class: "stack" }, live, openRooms(signal), todaysBest(signal));
  addTournaments(briefs, signal).catch((error) => signal.aborted || console.warn(error));
  root.append(
    page(
      { class: "home" },
      hero,
      identity().ended ? signedOutNote() : pausedGameNote(signal),
      h(
        "div",
        { class: "choices" },
        choice("quick", "quick", icon("bolt"), !isNew),
        choice("friend", "new", icon("users"), false, friendWays()),
        botChoice(isNew),
      ),
      welcome(isNew, signal),
      strip,
      soloModes(me.then((me) => me?.bests ?? [])),
      briefs,
      reminder,
    ),
  );
  // Last, and never in the way. With the engine and the game's code fetched, play starts at once.
  import("./backdrop.js")
    .then(({ playBackdrop }) => playBackdrop(hero, effectsLevel() === "full", signal))
    .then((takeGames) => {
      showBest = takeGames;
      return import("../solo.js");
    })
    .catch((error) => signal.aborted || console.warn(error));
}

/**
 * Their code is fetched only when there is one to show.
 * @param {Element} briefs
 * @param {AbortSignal} signal
 */
async function addTournaments(briefs, signal) {
  /** @type {import("../../types/api.js").TournamentList} */
  const { mine, tournaments } = await api("tournaments", { signal });
  const coming = [...mine, ...tournaments].filter(({ state }) => state !== "finished");
  if (coming.length === 0) return;
  const { comingTournaments } = await import("./tournaments.js");
  await resourcesLoaded();
  briefs.prepend(comingTournaments(coming));
}

/**
 * A newcomer is offered a lesson, and a regular is shown their streak.
 * @param {boolean} isNew
 * @param {AbortSignal} signal
 */
function welcome(isNew, signal) {
  const line = h("p", { class: "welcome muted" });
  if (isNew) fill(line, t("home.new"), " ", h("a", { href: "learn/move" }, t("home.learn")));
  else addStreak(line, signal).catch(console.warn);
  return line;
}

/**
 * @param {Element} line
 * @param {AbortSignal} signal
 */
async function addStreak(line, signal) {
  const streak = await (await import("../../progress/streak.js")).dailyStreak(signal);
  if (!streak?.days) return;
  const days = h("b", null, icon("bolt"), t("home.streak", { count: streak.days }));
  fill(line, days, !streak.played_today && h("a", { href: "play/daily" }, t("home.keep_streak")));
}

function signedOutNote() {
  return note(t("signed_out.title"), "account", t("account.sign_in"));
}

/**
 * Offers a paused game whose tab was closed, for as long as the server keeps it.
 * @param {AbortSignal} signal
 */
function pausedGameNote(signal) {
  /** @type {{ mode: string, until: number, player?: string } | null} */
  const paused = browserStorage.get("paused-game");
  if (!paused || paused.player !== identity().id || !(paused.until > Date.now())) return null;
  const resume = t("home.resume", { mode: t(`mode.${paused.mode}`) });
  const element = note(t("pause.title"), `play/${paused.mode}?resume`, resume);
  const lapse = setTimeout(() => element.remove(), paused.until - Date.now());
  signal.addEventListener("abort", () => clearTimeout(lapse));
  return element;
}

/**
 * @param {string} text
 * @param {string} href
 * @param {string} action
 */
function note(text, href, action) {
  const link = h("a", { class: "button primary", href }, action);
  return h("div", { class: "note panel row spread" }, h("b", null, text), link);
}

/**
 * @param {string} name
 * @param {string} href
 * @param {Element} picture
 * @param {boolean} leads whether it is the page's main action
 * @param {HTMLElement} [instead] of the line under the title
 */
function choice(name, href, picture, leads, instead) {
  return h(
    "div",
    { class: `choice ${name} ${leads ? "leading" : ""}` },
    h("span", { class: "sign" }, picture),
    h("a", { href }, t(`home.${name}`)),
    instead ?? h("p", null, t(`home.${name}_text`)),
  );
}

function friendWays() {
  const link = h(
    "a",
    { class: "button small", href: "play/together" },
    icon("keyboard"),
    t("home.together"),
  );
  return h("div", { class: "levels" }, h("span", null, t("home.friend_text")), link);
}

/** @param {boolean} leads */
function botChoice(leads) {
  const [face, name, line] = [h("span"), h("b"), h("span", { class: "line" })];
  /** @param {number} level */
  const show = (level) => {
    fill(face, blocks(BOT_FACES[level]));
    fill(name, t(`bot.name_${level}`), " · ", t(`bot.level_${level}`));
    fill(line, t(`bot.line_${level}`));
  };
  show(preferredBotLevel());
  const levels = segmented({
    label: t("bot.level"),
    options: BOT_LEVELS.map((level) => [level, String(level)]),
    value: preferredBotLevel(),
    onChange: (level) => {
      preferBotLevel(level);
      show(level);
    },
  });
  return choice(
    "bot",
    "play/versus",
    face,
    leads,
    h("div", { class: "levels" }, levels, name, line),
  );
}
