// Shows one screen at a time, chosen by the address below the page's base path.

import { t } from "./i18n.js";
import { ApiError } from "./net/api.js";
import { serverPassword, setServerPassword } from "./net/identity.js";
import { serverInfo } from "./net/server-info.js";
import { h } from "./ui/dom.js";
import { errorPage, noticePage } from "./ui/page.js";
import { stylesLoaded } from "./ui/styles.js";

/**
 * @typedef {object} Visit What a screen's `mount` is given.
 * @property {HTMLElement} root empty, and in the document
 * @property {Record<string, string>} params the `:name` parts of the path
 * @property {URLSearchParams} query
 * @property {AbortSignal} signal aborts when the player leaves the screen
 *
 * @typedef {{ mount(visit: Visit): void | Promise<void> }} Screen
 * @typedef {[pattern: string, load: () => Promise<Screen>]} Route
 */

const basePath = new URL(document.baseURI).pathname;

/** @type {Route[]} */
let table = [];
let current = new AbortController();
/** @type {Promise<unknown>} */
let prepared = Promise.resolve();
/** The address of the screen on show. */
let shown = location.href;
/** @type {(() => boolean) | undefined} */
let holdsBack;

/**
 * @param {Route[]} routes the first that matches wins
 * @param {Promise<unknown>} ready no screen is mounted before this, though its code is fetched
 */
export function startRouter(routes, ready) {
  table = routes;
  prepared = ready;
  addEventListener("popstate", () =>
    holdsBack?.() ? history.pushState(null, "", shown) : refresh(),
  );
  addEventListener("passwordrequired", () => {
    serverInfo.hasPassword = true;
    setServerPassword(null);
    refresh();
  });
  document.addEventListener("click", followLink);
  refresh();
}

/**
 * Goes to a path that is relative to the base path, such as `scores?mode=dig`; home is `.`.
 * @param {string} path
 * @param {{ replace?: boolean }} [options]
 */
export function navigate(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", absolute(path));
  refresh();
}

/**
 * Changes the address and keeps the screen.
 * @param {string} path
 */
export function rewriteAddress(path) {
  shown = absolute(path);
  history.replaceState(null, "", shown);
}

/**
 * Lets the screen on show refuse the browser's Back and Forward.
 * @param {() => boolean} refuses
 */
export function guardHistory(refuses) {
  holdsBack = refuses;
}

/**
 * The full URL of a path, for a link that leaves the page.
 * @param {string} path
 */
export function absolute(path) {
  return new URL(path, document.baseURI).href;
}

/** Mounts the screen for the present address afresh. */
export async function refresh() {
  current.abort();
  current = new AbortController();
  [shown, holdsBack] = [location.href, undefined];
  const { signal } = current;
  const root = h("div", { tabindex: -1 });
  const found = match(location.pathname.slice(basePath.length));
  const locked = serverInfo.hasPassword && !serverPassword();
  const load = locked ? () => import("./screens/password.js") : found?.load;
  const loading = load && fetchScreen(load);
  await Promise.allSettled([prepared, loading]);
  if (signal.aborted) return;

  document.getElementById("screen")?.replaceChildren(root);
  scrollTo(0, 0);
  root.focus({ preventScroll: true });
  if (!found) {
    root.append(noticePage({ title: t("missing.title"), text: t("missing.text") }));
    return;
  }
  try {
    const query = new URLSearchParams(location.search);
    await (await loading)?.mount({ root, params: found.params, query, signal });
  } catch (error) {
    if (!signal.aborted) root.replaceChildren(errorPage(error));
  }
}

/** @param {() => Promise<Screen>} load */
async function fetchScreen(load) {
  try {
    const screen = await load();
    await stylesLoaded();
    return screen;
  } catch (error) {
    console.error(error);
    throw new ApiError("not_loaded", String(error));
  }
}

/** @param {string} path */
function match(path) {
  const parts = path.split("/").filter(Boolean);
  for (const [pattern, load] of table) {
    const wanted = pattern.split("/").filter(Boolean);
    /** @type {Record<string, string>} */
    const params = {};
    const fits = wanted.every((name, index) => {
      if (name.startsWith(":")) params[name.slice(1)] = parts[index];
      return name.startsWith(":") || name === parts[index];
    });
    if (fits && wanted.length === parts.length) return { load, params };
  }
  return null;
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || event.defaultPrevented) return;
  if (link.target || link.hasAttribute("download") || !link.href.startsWith(absolute("."))) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}
