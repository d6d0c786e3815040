// Style sheets that only some screens need.

/** @type {Map<string, Promise<unknown>>} */
const sheets = new Map();

/**
 * Fetches `css/<name>.css`, once. Call it at the top of a module: the router waits for the sheet
 * before it mounts the screen.
 * @param {string} name
 */
export function useStyles(name) {
  if (sheets.has(name)) return;
  const link = Object.assign(document.createElement("link"), {
    rel: "stylesheet",
    href: new URL(`../../css/${name}.css`, import.meta.url).href,
  });
  const settled = new Promise((resolve) => {
    link.onload = resolve;
    link.onerror = resolve;
  });
  sheets.set(name, settled);
  document.head.append(link);
}

export function stylesLoaded() {
  return Promise.all(sheets.values());
}
