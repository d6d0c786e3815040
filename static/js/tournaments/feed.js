// Keeps one tournament current. The server holds each request until something has changed.

import { ApiError, api } from "../net/api.js";
import { setServerTime } from "./clock.js";
import { indexed } from "./cup.js";

/**
 * @import { Tournament } from "../types/api.js"
 * @import { Cup } from "./cup.js"
 */

const RETRY_MS = 2000;
/** The server answers within 25 s, so a longer silence is a dead connection. */
const PATIENCE_MS = 35_000;

/**
 * Fails if the first request does.
 * @param {string} id
 * @param {AbortSignal} signal
 */
export async function openFeed(id, signal) {
  return new Feed(await fetchTournament(id, "", signal), signal);
}

/** @param {unknown} error */
export function isMissing(error) {
  return error instanceof ApiError && error.status === 404;
}

/** Fires `change`. */
export class Feed extends EventTarget {
  /** `gone` is final. @type {"live" | "offline" | "gone"} */
  status = "live";
  #signal;
  #request = new AbortController();

  /**
   * @param {Tournament} first
   * @param {AbortSignal} signal
   */
  constructor(first, signal) {
    super();
    /** @type {Cup} */
    this.cup = indexed(first);
    this.#signal = signal;
    signal.addEventListener("abort", () => this.#request.abort());
    // A browser has six connections to a server for all its tabs, so a hidden one holds none.
    document.addEventListener("visibilitychange", () => this.#follow(), { signal });
    this.#follow();
  }

  /** Fetches it at once, as after a change of one's own. The held request can be seconds later. */
  async reload() {
    await fetchTournament(this.cup.id, "", this.#signal).then(
      (tournament) => this.#take(tournament),
      (error) => this.#fail(error),
    );
  }

  async #follow() {
    this.#request.abort();
    this.#request = new AbortController();
    const { signal } = this.#request;
    while (!signal.aborted && !this.#signal.aborted && !document.hidden && this.status !== "gone") {
      const patience = AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]);
      const after = this.status === "live" ? `?after=${encodeURIComponent(this.cup.tag)}` : "";
      try {
        if (this.#take(await fetchTournament(this.cup.id, after, patience))) continue;
      } catch (error) {
        if (!signal.aborted) this.#fail(error);
      }
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }

  /**
   * @param {Tournament | null} tournament null if nothing has changed
   * @returns {boolean} false for an answer that is older than what is known
   */
  #take(tournament) {
    const older = tournament !== null && tournament.version < this.cup.version;
    const news = tournament && !older && tournament.tag !== this.cup.tag;
    if (news) this.cup = indexed(tournament);
    if (news || this.status !== "live") this.#report("live");
    return !older;
  }

  /** @param {unknown} error */
  #fail(error) {
    if (!this.#signal.aborted) this.#report(isMissing(error) ? "gone" : "offline");
  }

  /** @param {Feed["status"]} status */
  #report(status) {
    this.status = status;
    this.dispatchEvent(new Event("change"));
  }
}

/**
 * @param {string} id
 * @param {string} query
 * @param {AbortSignal} signal
 */
function fetchTournament(id, query, signal) {
  /** @param {Headers} headers */
  const onHeaders = (headers) => setServerTime(Number(headers.get("Stackfeud-Time")));
  return api(`tournaments/${id}${query}`, { signal, onHeaders });
}
