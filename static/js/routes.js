// Which screen each address shows. A screen's code is fetched when it is first needed.

/** @type {import("./router.js").Route[]} */
export const routes = [
  ["", () => import("./screens/home/index.js")],
  ["quick", () => import("./screens/quick.js")],
  ["new", () => import("./screens/room.js")],
  ["r/:code", () => import("./screens/room.js")],
  ["room/:name", () => import("./named/screen.js")],
  ["rooms", () => import("./named/list.js")],
  ["play/versus", () => import("./screens/room.js")],
  ["play/together", () => import("./screens/room.js")],
  ["play/practice", () => import("./screens/practice/index.js")],
  ["play/:mode", () => import("./screens/solo.js")],
  ["play", () => import("./screens/solo.js")],
  ["tournaments", () => import("./screens/tournaments/index.js")],
  ["t/:id", () => import("./screens/tournaments/one.js")],
  ["scores", () => import("./screens/scores/index.js")],
  ["ladder", () => import("./screens/scores/index.js")],
  ["replay", () => import("./screens/replay/index.js")],
  ["replay/:id", () => import("./screens/replay/index.js")],
  ["player/:id", () => import("./screens/player.js")],
  ["people", () => import("./screens/people.js")],
  ["watch/:game", () => import("./screens/watch.js")],
  ["account", () => import("./screens/account/index.js")],
  ["admin", () => import("./admin/index.js")],
  ["settings", () => import("./screens/settings.js")],
  ["help", () => import("./screens/help.js")],
];
