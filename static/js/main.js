// Starts the page: theme and language first, then the screen that the address names.

import { gated } from "./gate.js";
import { t, useLanguage } from "./i18n.js";
import { refresh, startRouter } from "./router.js";
import { routes } from "./routes.js";
import { acceptDroppedReplays } from "./screens/replay/dropping.js";
import { followAppearance } from "./settings/appearance.js";
import { onSettings, settings } from "./settings/store.js";
import { tabStorage } from "./storage.js";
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
startRouter(gated(routes, ready), ready);

onSettings(async (now, before) => {
  if (now.language === before.language) return;
  await useLanguage(now.language, mishaps);
  refresh();
});

// A page that cannot fetch this still works; it only cannot be challenged.
ready.then(() => import("./net/site.js")).catch(console.warn);

if (tabStorage.get("searching")) {
  Promise.all([import("./lobby/search.js"), ready]).then(([search]) => search.resumeSearch());
}

const loadGamepad = () => import("./input/gamepad.js");
addEventListener("gamepadconnected", loadGamepad, { once: true });
if (navigator.getGamepads?.().some(Boolean)) loadGamepad();
