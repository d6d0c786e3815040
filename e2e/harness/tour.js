// Walks through every screen and dialog, for checks that must hold on all of them. It finds things
// by structure, so that it works in any language. Each leg needs a fresh server.

import { expect } from "@playwright/test";
import { expectState, finishGame, playUntil, startGame } from "./play.js";
import { become, playRated, playSolo } from "./records.js";
import { caller, makeGuests } from "./tournaments.js";

const PASSWORD = "correct horse";
const MEMBERS = ["Ada", "Bartholomew Jones", "Cy", "Dimitra", "Eve", "Farid", "Grace", "Hiro"];
const ROOM = { name: "friday", description: "Every week from eight" };
const CUP = "Winter Cup";
const CHAT = "good luck";

/** The words that the tour types, which no language translates. */
export const TYPED = [...MEMBERS, ...Object.values(ROOM), CUP, CHAT].join(" ");

export const LEGS = { alone, learning, matches, club, tournament };

/** Calls `check(name)` with each screen of the leg on show in `page`. `guest` is someone else. */
export function tour(leg, { page, guest, server }, check) {
  const at = async (name, selector) => {
    await expect(page.locator(selector).first()).toBeVisible();
    await page.evaluate(async () => {
      const brief = document
        .getAnimations()
        .filter(({ effect }) => effect.getComputedTiming().endTime < 500);
      await Promise.allSettled(brief.map(({ finished }) => finished));
    });
    await check(name);
  };
  const visit = async (path, selector, name = path.replace(/\W/g, "-")) => {
    await page.goto(path);
    await at(name, selector);
  };
  return LEGS[leg]({ page, guest, server, at, visit });
}

async function alone({ page, at, visit }) {
  await visit(".", ".brief:last-child .listing .hint", "home-empty");
  await page.locator("button.mode").click();
  await at("classics", "dialog .mode");
  await visit("help", ".topic");
  await page.goto("settings");
  for (const tab of [0, 1, 2, 3, 4]) {
    await page.locator(".settings .panel > .segmented button").nth(tab).click();
    await at(`settings-${tab}`, ".test-well canvas");
  }
  await visit("watch", ".watch-list .notice", "watch-empty");
  await visit("quick", ".clock");
  await visit("r/A2222222", ".page > .notice", "room-missing");
  await visit("replay", "main button", "replay-file");

  await startGame(page);
  await playUntil(page, { pieces: 16 }, { quads: true });
  await at("solo", ".well");
  await page.keyboard.press("Escape");
  await at("paused", ".pause-menu");
  await page.keyboard.press("Escape");
  await expectState(page, "playing");
  await finishGame(page);
  await at("solo-result", ".sharing a");
  const replay = await page.locator(".sharing a:not([href$=review])").getAttribute("href");

  await playRated(page, [{ name: MEMBERS[0] }, { name: MEMBERS[1] }]);
  await visit("ladder", ".standings tbody tr, .notice");
  await visit("scores", "tbody tr");
  await page.locator('tbody a[href^="player/"]').first().click();
  await at("player", ".profile:not(:has(.spinner)) a[href^='replay/']");
  await visit("account", "form");
  await page.locator(".player-banner button").first().click();
  await at("emblem", ".emblem-picker");
  await visit(replay, ".well", "replay");
  await visit(`${replay}?review`, ".accuracy", "review");
  await page.locator(".moments button").first().click();
  await at("review-moment", ".review-marks .better");
  await page.locator(".review-card button").click();
  await at("review-retry", ".retry-body .well");
}

async function learning({ page, at, visit }) {
  await visit("learn", ".course-card");
  await visit("learn/move", ".goal-outline path", "lesson");
  await expectState(page, "playing");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await at("lesson-missed", ".well-card");
  await visit("learn/perfect-clear", ".goal-outline path", "drill");
  await visit("puzzles", ".themes");
  await visit("puzzles/daily", ".goal-progress span", "puzzle");
  await visit("play/practice", ".well", "practice");
}

async function matches({ page, guest, at, visit }) {
  await page.goto("new?teams=3&seats=6&team_cancel=true");
  await page.locator(".add-bot").last().click({ clickCount: 2 });
  await page.locator(".rules summary").click();
  await at("teams-and-rules", ".suggestion");

  await visit("new?public=true", ".member.open", "lobby-alone");
  const room = page.url();
  await guest.goto(room);
  await at("lobby", ".member:not(.open) + .member:not(.open)");
  await page.locator(".member .square").last().click();
  await at("member", "dialog select");
  await page.keyboard.press("Escape");
  for (const each of [page, guest]) await each.locator(".seat-actions .primary").click();
  await expectState(page, "playing");
  await playUntil(page, { pieces: 16 }, { quads: true });
  await at("match", ".contender");
  await finishGame(guest);
  await at("match-result", ".sharing a");
  await visit(`${room}?view=projector`, ".join-card", "projector");

  await visit("play/together", ".station.free", "together-empty");
  await page.keyboard.press("KeyA");
  await page.locator(".station select").focus();
  await page.locator(".join-screen").press("ArrowLeft");
  await at("together", ".station.panel + .station.panel:not(:has(.spinner))");
}

async function club({ page, guest, server, at, visit }) {
  await expect.poll(() => server.output).toContain("admin#key=");
  await visit(server.output.match(/admin#key=\S+/)[0], "form", "admin-entrance");
  const signUp = page.locator("form", { has: page.locator("[autocomplete=new-password]") });
  await signUp.locator("[name=name]").fill(MEMBERS[0]);
  await signUp.locator("[name=password]").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.locator(".admin-tabs")).toBeVisible();
  await playSolo(
    page,
    MEMBERS.slice(1, 4).map((name, index) => ({ name, soft: index ? index : 130 })),
  );

  await visit("rooms", "form [name=description]");
  await page.locator("form [name=description]").fill(ROOM.description);
  await page.locator("[name=name]").fill(ROOM.name);
  await page.keyboard.press("Enter");
  await expect(page.locator(".named-head")).toContainText(ROOM.description);
  await guest.goto(page.url());
  await guest.getByLabel("Say something").fill(CHAT);
  await guest.keyboard.press("Enter");
  await at("named-room", "[role=log] button");
  await page.locator(".named-head button").click();
  await at("named-room-edit", ".room-edit h3");
  await page.keyboard.press("Escape");
  await page.locator(".weekly button").click();
  await at("weekly", "dialog .formats");
  await page.keyboard.press("Escape");
  await page.locator("[role=log] button").click();
  await at("report", "dialog blockquote");
  await page.locator("dialog .primary").click();
  await expect(page.locator("dialog")).toHaveCount(0);

  await guest.goto("new?public=true");
  await guest.getByRole("button", { name: "Add bot" }).click();
  await guest.locator(".seat-actions .primary").click();
  await expectState(guest, "playing");
  await visit(".", ".live-games a", "home");
  await visit("watch", ".watch-list a[href$=watch]");
  await page.locator(".watch-list a[href$=watch]").first().click();
  await at("watching", ".well");
  await guest.goto("help");
  await visit("people", "button.person");
  await page.locator("button.person").last().click();
  await at("person", "dialog .person.large .avatar");
  await page.locator("dialog .primary").click();
  await at("challenge", ".call");

  await visit("admin", "article blockquote", "admin-reports");
  await page.locator("article .danger").first().click();
  await at("admin-reason", ".admin-ask");
  await page.locator(".admin-ask .offers button").first().click();
  await page.locator(".admin-ask form button").last().click();
  await expect(page.locator(".admin-ask")).toHaveCount(0);
  for (const tab of ["log", "rooms", "policies", "people"]) {
    await page.locator(`.admin-tabs [data-key=${tab}]`).click();
    await at(`admin-${tab}`, `[data-key="tab ${tab}"]:not(:has(.spinner))`);
  }
  await page.locator('[data-key="tab people"] button:has(bdi)').last().click();
  await at("admin-player", "dialog:not(:has(.spinner)) .danger");
}

async function tournament({ page, guest, server, at, visit }) {
  await page.goto("tournaments?new");
  await page.locator(".plan input").first().fill(CUP);
  await page.locator(".plan input").nth(1).fill(MEMBERS[0]);
  await at("tournament-form", ".formats");
  await page.locator(".submit button").click();
  await at("tournament-open", ".entrant");
  await guest.goto(page.url());
  await guest.getByLabel("Your name").fill(MEMBERS[1]);
  await guest.locator(".next-card .primary").click();
  await page.locator(".desk .primary:enabled").click();
  await at("tournament-called", '[data-next="called"]');
  await page.locator(".cup-tabs button.lines").click();
  await at("tournament-match", "dialog .face-off");
  await page.locator("dialog .controls .button").last().click();
  await page.locator("dialog .danger").click();
  await expect(page.locator("dialog")).toHaveCount(0);
  await at("tournament-over", ".podium");

  const members = await makeGuests(page, MEMBERS);
  const organiser = caller(server, members[0]);
  const gather = async (format) => {
    const { id } = await organiser("POST", "tournaments", { name: CUP, format, public: true });
    for (const each of members) await caller(server, each)("POST", `tournaments/${id}/entrants`);
    return id;
  };
  const matchesOf = async (id) => (await organiser("GET", `tournaments/${id}`)).matches;
  /** Waits for matches to be called, and gives each to its first player. */
  const playRound = async (id) => {
    const due = async () => (await matchesOf(id)).filter(({ state }) => state === "called");
    await expect.poll(due, { intervals: [20] }).not.toEqual([]);
    for (const { id: match, players } of await due()) {
      await organiser("PUT", `tournaments/${id}/matches/${match}`, { winner: players[0] });
    }
  };
  const [bracket, league] = [await gather("double"), await gather("round_robin")];
  await visit(`t/${bracket}?view=projector`, ".gathering bdi", "wall-gathering");
  for (const id of [bracket, league]) {
    await organiser("POST", `tournaments/${id}/start`);
    await playRound(id);
  }
  await at("wall-bracket", ".tree");
  await visit(`t/${league}?view=projector`, ".wall-foot bdi", "wall-standings");
  await visit(`t/${league}`, ".standings tbody tr", "tournament-standings");
  while ((await matchesOf(league)).some(({ winner }) => !winner)) await playRound(league);
  await visit(`t/${league}?view=projector`, ".podium", "wall-podium");
  await visit("tournaments", ".cup-rows");
  await become(page, members[1].token);
  await visit(`t/${bracket}`, '[data-next="called"]', "tournament-bracket");
  await page.locator(".next-card .primary").click();
  await at("tournament-seat", ".match-wait");
}
