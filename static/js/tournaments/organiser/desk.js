// An organiser's controls for the tournament as a whole.

import { t } from "../../i18n.js";
import { BOT_LEVELS, preferBotLevel, preferredBotLevel } from "../../lobby/bot-level.js";
import { api } from "../../net/api.js";
import { loadCode, navigate } from "../../router.js";
import { segmented, select } from "../../ui/controls.js";
import { confirmAction } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { embed } from "../../ui/patch.js";
import { countdown, serverTime } from "../clock.js";
import { isCheckingIn } from "../cup.js";
import { button } from "../parts.js";
import { durationText, listText, nameOf } from "../words.js";
import { shareControls } from "./sharing.js";

/** @import { Page } from "../page.js" */

const PAUSE_MINUTES = 15;
const MAX_PAUSE_MINUTES = 240;

/** @param {Page} page */
export function desk(page) {
  const { state } = page.cup;
  return h(
    "section",
    { class: "desk panel stack", "aria-label": t("cup.organiser") },
    h("h2", { class: "eyebrow" }, t("cup.organiser")),
    state === "open" && beforeStart(page),
    state === "running" && pauseControls(page),
    state !== "open" && h("p", { class: "hint" }, t("cup.desk_hint")),
    h(
      "div",
      { class: "row even" },
      button(t("nav.settings"), () => edit(page), "small", "settings"),
      button(t("cup.share.title"), () => shareControls(page), "small", "users"),
      state === "open" && button(t("cup.delete"), () => remove(page), "small danger"),
      state === "running" && button(t("cup.stop"), () => stop(page), "small danger"),
    ),
  );
}

/** @param {Page} page */
function beforeStart(page) {
  const { cup } = page;
  const seeding = segmented({
    label: t("cup.seeding"),
    options: ["rating", "random", "manual"].map((way) => [way, t(`cup.seeding.${way}`)]),
    value: String(cup.seeding),
    onChange: (way) =>
      way === "manual"
        ? page.act("PUT", "seeds", { players: cup.entrants.map(({ player }) => player) })
        : page.act("PUT", "", { seeding: way }),
  });
  const levels = select({
    label: t("bot.level"),
    options: BOT_LEVELS.map((level) => [
      level,
      `${level} · ${t(`bot.name_${level}`)} · ${t(`bot.level_${level}`)}`,
    ]),
    value: preferredBotLevel(),
    onChange: preferBotLevel,
  });
  const addBot = () => page.act("POST", "entrants", { bot: preferredBotLevel() });
  const enough = cup.entrants.length >= 2;
  return [
    Object.assign(
      button(t("cup.start"), () => start(page), "primary large", "play"),
      { disabled: !enough },
    ),
    !enough && h("p", { class: "hint" }, t("cup.needs_two")),
    h("div", { class: "field" }, h("span", null, t("cup.seeding")), seeding),
    h("div", { class: "paired" }, levels, button(t("cup.add_bot"), addBot, "", "bot")),
  ];
}

/** @param {Page} page */
async function start(page) {
  const { cup } = page;
  const missing = isCheckingIn(cup, serverTime())
    ? cup.entrants.filter(({ checked_in }) => !checked_in)
    : [];
  const names = listText(missing.map(({ player }) => nameOf(cup, player)));
  const words = {
    title: t("cup.start_title"),
    text: t("cup.start_text", { names }),
    action: t("cup.start"),
  };
  if (missing.length === 0 || (await confirmAction(words))) await page.act("POST", "start");
}

/** @param {Page} page */
function pauseControls(page) {
  const until = page.cup.paused_until;
  /** @param {number} minutes */
  const pause = (minutes) => page.act("PUT", "pause", { paused: true, minutes });
  if (!until) return button(t("cup.pause"), () => pause(PAUSE_MINUTES), "", "pause");
  const longer = () =>
    pause(Math.min(MAX_PAUSE_MINUTES, Math.round((until - serverTime()) / 60_000) + PAUSE_MINUTES));
  return [
    h("p", { class: "clock-line" }, h("span", null, t("cup.clock.pause")), countdown(until)),
    h(
      "div",
      { class: "row even" },
      button(t("cup.resume"), () => page.act("PUT", "pause", { paused: false }), "primary", "play"),
      button(`+${durationText(PAUSE_MINUTES * 60)}`, longer),
    ),
  ];
}

/** @param {Page} page */
async function edit(page) {
  const code = await loadCode(() => import("../plan-form.js")).catch((error) => page.refuse(error));
  if (!code) return;
  const form = code.planForm({
    plan: page.cup,
    purpose: page.cup.state === "open" ? "edit" : "edit_started",
    submit: (changes) => page.send("PUT", "", changes).then(() => page.close()),
  });
  page.open(() => ({ title: t("nav.settings"), content: embed(form) }));
}

/** @param {Page} page */
async function remove(page) {
  const words = {
    title: t("cup.delete_title"),
    text: t("cup.delete_text"),
    action: t("cup.delete"),
  };
  if (!(await confirmAction(words))) return;
  await api(`tournaments/${page.cup.id}`, { method: "DELETE" }).then(
    () => navigate("tournaments", { replace: true }),
    (error) => page.refuse(error),
  );
}

/** @param {Page} page */
async function stop(page) {
  const words = { title: t("cup.stop_title"), text: t("cup.stop_text"), action: t("cup.stop") };
  if (await confirmAction(words)) await page.act("DELETE", "");
}
