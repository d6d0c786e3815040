// Which screen each address shows. A screen's code is fetched when it is first needed.

/** @type {import("./router.js").Route[]} */
export const routes = [];
