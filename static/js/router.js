// Shows one screen at a time, chosen by the address below the page's base path.

import { t } from "./i18n.js";
import { ApiError } from "./net/api.js";
import { tabStorage } from "./storage.js";
import { h } from "./ui/dom.js";
import { errorPage, noticePage } from "./ui/page.js";
import { resourcesLoaded } from "./ui/resources.js";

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
/** While set, Back and links call this in place of leaving. @type {((to: string) => void) | undefined} */
let askToLeave;
/** Whether the present history entry is the extra one that `guardLeaving` adds. */
let onGuardEntry = false;

/**
 * @param {Route[]} routes the first that matches wins
 * @param {Promise<unknown>} ready no screen is mounted before this, though its code is fetched
 */
export function startRouter(routes, ready) {
  table = routes;
  prepared = ready;
  // A page that is opened anew by its address starts afresh, even in the same history entry.
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (load?.type === "navigate") history.replaceState(null, "");
  addEventListener("popstate", followHistory);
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
 * As `navigate`, but asks first where `guardLeaving` says that something would be lost.
 * @param {string} path
 */
export function leaveFor(path) {
  if (askToLeave) askToLeave(path);
  else navigate(path, { replace: absolute(path) === location.href });
}

/**
 * Changes the address and keeps the screen.
 * @param {string} path
 */
export function rewriteAddress(path) {
  shown = absolute(path);
  history.replaceState(history.state, "", shown);
}

/**
 * Keeps a value with the present history entry, for a reload and for Back.
 * @param {unknown} value
 */
export function remember(value) {
  history.replaceState({ ...history.state, value }, "");
}

/** @returns {any} what `remember` was last given in this history entry */
export function remembered() {
  return history.state?.value;
}

/**
 * Makes Back, links, a reload and closing the tab ask first, until the screen goes.
 * @param {((to: string) => void) | undefined} ask is given the path to go to; none ends the guard
 * @param {boolean} [unloading] false lets a reload and closing the tab through
 */
export function guardLeaving(ask, unloading = true) {
  askToLeave = ask;
  window.onbeforeunload = ask && unloading ? (event) => event.preventDefault() : null;
  // A page can only catch a Back that stays within it, so it needs an entry to go back from.
  if (ask && !onGuardEntry) pushGuardEntry();
}

function pushGuardEntry() {
  history.pushState({ ...history.state, guard: true }, "", shown);
  onGuardEntry = true;
}

function followHistory() {
  if (askToLeave) {
    pushGuardEntry();
    askToLeave(".");
  } else if (onGuardEntry && !history.state?.guard && location.href === shown) {
    // The guard has ended, and one press of Back should leave.
    onGuardEntry = false;
    history.back();
  } else refresh();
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
  [shown, onGuardEntry] = [location.href, Boolean(history.state?.guard)];
  guardLeaving(undefined);
  const { signal } = current;
  const root = h("div", { tabindex: -1 });
  const found = match(location.pathname.slice(basePath.length));
  const loading = found && loadCode(found.load, signal);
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

/**
 * Fetches a module and its style sheets. Most browsers never repeat an import that failed once, so
 * if it fails while the server answers, the page reloads. It does that once for each import.
 * @template Module
 * @param {() => Promise<Module>} load
 * @param {AbortSignal} [signal] once aborted, the page is not reloaded
 */
export async function loadCode(load, signal) {
  const attempt = `${location.pathname} ${load}`;
  const tried = tabStorage.get("reloaded-to-import") === attempt;
  try {
    const module = await load();
    await resourcesLoaded();
    if (tried) tabStorage.set("reloaded-to-import", null);
    return module;
  } catch (error) {
    console.error(error);
    const answer = await fetch(import.meta.url, { cache: "no-store" }).catch(() => undefined);
    if (answer && answer.status < 500 && !tried && !signal?.aborted) {
      tabStorage.set("reloaded-to-import", attempt);
      location.reload();
    }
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
  leaveFor(link.href);
}
