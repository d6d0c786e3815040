// A game alone, in a room of one seat: it starts at once, restarts at a key, and pauses where the
// rules allow.

import { openArena } from "../game/arena.js";
import { keyCap } from "../game/key-hints.js";
import { t } from "../i18n.js";
import { RANKED_MODES } from "../modes.js";
import { api } from "../net/api.js";
import { iconButton } from "../ui/controls.js";
import { fill, h } from "../ui/dom.js";
import { noticePage, setTitle } from "../ui/page.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { Mode } from "../types/engine.js"
 */

/** @param {import("../router.js").Visit} visit */
export async function mount(visit) {
  const mode = /** @type {Mode} */ (visit.params.mode ?? "marathon");
  if (!RANKED_MODES.includes(mode)) {
    visit.root.append(noticePage({ title: t("missing.title"), text: t("error.unknown_mode") }));
    return;
  }
  setTitle(t(`mode.${mode}`));
  const raceId = mode === "sprint" && visit.query.get("race");
  const race = raceId
    ? await (await import("./race.js")).mountRace(raceId, visit.signal)
    : undefined;
  const arena = await openArena(visit, { type: "create_room", mode });
  if (!arena) return;
  const { link, bar, signal } = arena;
  const restart = () => link.send({ type: "restart" });
  const resume = () => link.send({ type: "resume" });

  const pauseButton = iconButton("pause", t("action.pause"), () => arena.onAction("pause"));
  pauseButton.hidden = true;
  bar.title.append(t(`mode.${mode}`));
  bar.tools.append(iconButton("turnLeft", t("action.restart"), restart), pauseButton);

  let entered = false;
  link.on("room", ({ state }) => {
    if (!entered && state === "lobby") link.send({ type: "ready" });
    entered = true;
  });
  link.on("start", ({ rules }) => {
    pauseButton.hidden = !rules.pausable;
    link.keepPlace();
    if (document.hidden) setTimeout(() => arena.pause());
  });
  arena.showResults((result) => {
    link.forgetPlace();
    pauseButton.hidden = true;
    const again = [t("result.again"), h("kbd", null, "Enter")];
    fill(result.actions, h("button", { class: "button primary large", onclick: restart }, again));
    if (mode === "sprint") offerRace(result.actions, signal);
  });

  arena.onAction = (action) => {
    if (action === "restart") restart();
    else if (arena.phase === "paused") resume();
    else arena.pause();
  };
  document.addEventListener("visibilitychange", () => document.hidden && arena.pause(), { signal });

  const menu = pauseMenu(arena, resume, restart);
  let ownMs = 0;
  arena.onFrame = ({ phase, boards }, now) => {
    const paused = phase === "paused";
    if (paused && !menu.isConnected) {
      arena.round?.element.append(menu);
      menu.focus();
    } else if (!paused) menu.remove();

    if (!race) return;
    if (!race.element.isConnected) arena.round?.boards.append(race.element);
    ownMs = boards[0]?.figures.ms ?? ownMs;
    race.draw(now, ownMs);
  };
}

/**
 * @param {Arena} arena
 * @param {() => void} resume
 * @param {() => void} restart
 */
function pauseMenu(arena, resume, restart) {
  return h(
    "section",
    { class: "pause-menu", tabindex: -1, "aria-label": t("pause.title") },
    h("h2", null, t("pause.title")),
    h(
      "button",
      { class: "button primary large", onclick: resume },
      t("pause.resume"),
      keyCap("pause"),
    ),
    h("button", { class: "button", onclick: restart }, t("action.restart"), keyCap("restart")),
    h("button", { class: "button", onclick: () => arena.bar.openSettings() }, t("nav.settings")),
    h("a", { class: "button quiet", href: "." }, t("pause.quit")),
  );
}

/**
 * @param {HTMLElement} actions
 * @param {AbortSignal} signal
 */
async function offerRace(actions, signal) {
  /** @type {{ bests: { mode: string, replay: string }[] } | null} */
  const me = await api("me", { signal }).catch(() => null);
  const best = me?.bests.find(({ mode }) => mode === "sprint");
  if (!best) return;
  const href = `play/sprint?race=${best.replay}`;
  actions.append(h("a", { class: "button large", href }, t("result.race")));
}
