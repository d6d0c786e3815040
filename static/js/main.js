// Starts the page: theme and language first, then the screen that the address names.

import { loadLanguage } from "./i18n.js";
import { refresh, startRouter } from "./router.js";
import { routes } from "./routes.js";
import { acceptDroppedReplays } from "./screens/replay/dropping.js";
import { followAppearance } from "./settings/appearance.js";
import { onSettings, settings } from "./settings/store.js";

followAppearance();
acceptDroppedReplays();
startRouter(routes, loadLanguage(settings().language));

onSettings(async (now, before) => {
  if (now.language === before.language) return;
  await loadLanguage(now.language);
  refresh();
});

addEventListener("gamepadconnected", () => import("./input/menu-gamepad.js"), { once: true });
