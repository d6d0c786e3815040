// Starts the page: theme and language first, then the screen that the address names.

import { gated } from "./gate.js";
import { t, useLanguage } from "./i18n.js";
import { identity, onIdentity } from "./net/identity.js";
import { loadCode, refresh, startRouter } from "./router.js";
import { routes } from "./routes.js";
import { acceptDroppedReplays } from "./screens/replay/dropping.js";
import { followAppearance } from "./settings/appearance.js";
import { onSettings, settings } from "./settings/store.js";
import { listenToSite } from "./site-listeners.js";
import { tabStorage } from "./storage.js";
import { resourcesLoaded } from "./ui/resources.js";
import { toast } from "./ui/toast.js";

/** @type {import("./i18n.js").Mishaps} */
const mishaps = {
  onNone: () => document.getElementById("no-strings")?.removeAttribute("hidden"),
  onOther: () => toast(t("language.not_loaded")),
  // A game is not interrupted for it: the next screen has the language.
  onLate: () => document.querySelector(".arena") || refresh(),
};

followAppearance();
acceptDroppedReplays();
const ready = useLanguage(settings().language, mishaps);
listenToSite(ready);
startRouter(gated(routes, ready), ready);

onSettings(async (now, before) => {
  if (now.language === before.language) return;
  await useLanguage(now.language, mishaps);
  refresh();
});

const followAccount = () => identity().claimed && import("./progress/sync.js").catch(console.warn);
onIdentity(followAccount);
ready.then(followAccount);

if (tabStorage.get("searching")) {
  ready
    .then(() => loadCode(() => import("./lobby/search.js")))
    .then((search) => search.resumeSearch());
}

for (const type of ["pointerover", "click", "focusin"]) {
  addEventListener(type, async ({ target }) => {
    const term = target instanceof Element && target.closest("[data-term]");
    // A tap on the board may be a gesture.
    if (!(term instanceof HTMLElement) || term.closest("[data-state=playing] .gesture-surface"))
      return;
    const { explain } = await import("./ui/explain.js");
    await resourcesLoaded();
    explain(term);
  });
}

const loadMusic = () => settings().music && import("./music/player.js").catch(console.warn);
onSettings(loadMusic);
loadMusic();

const loadGamepad = () => import("./input/gamepad.js");
addEventListener("gamepadconnected", loadGamepad, { once: true });
if (navigator.getGamepads?.().some(Boolean)) loadGamepad();
