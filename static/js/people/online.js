// Keeps a screen up to date on who is online. It asks at the pace that the server names, and not
// at all while the tab is hidden.

import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { enterSite, onSite, sendToSite, social } from "../net/site.js";
import { h } from "../ui/dom.js";
import { useStrings, useStyles } from "../ui/resources.js";

/** @import { OnlineList, OwnPeople } from "../types/api.js" */

useStyles("people");
useStrings("people");

/** For when an answer is lost. */
const ASK_AGAIN_MS = 10_000;

/**
 * @param {number} limit of players, and of games
 * @param {(list: OnlineList) => void} listener
 * @param {AbortSignal} signal
 * @param {{ makesGuest?: boolean }} [options] false where another connection is making one already
 */
export function followOnline(limit, listener, signal, { makesGuest = true } = {}) {
  let timer = 0;
  /** @param {number} ms */
  const askIn = (ms) => {
    clearTimeout(timer);
    if (!signal.aborted) timer = setTimeout(ask, ms);
  };
  /** @param {OnlineList} list */
  const take = (list) => {
    askIn(list.again_ms);
    listener(list);
  };
  const ask = () => {
    if (document.hidden) return;
    askIn(ASK_AGAIN_MS);
    // Someone who has been signed out has no socket.
    if (identity().ended) api(`online?limit=${limit}`, { signal }).then(take, () => {});
    else sendToSite({ type: "who", limit }, { onlyNow: true });
  };
  onSite((message) => {
    if (message.type === "online") take(/** @type {any} */ (message));
    // This follows each new connection too.
    if (message.type === "social" || message.type === "welcome") askIn(0);
  }, signal);
  document.addEventListener("visibilitychange", ask, { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  if (makesGuest) enterSite().catch(() => {});
  ask();
}

/**
 * Gives those whom the player follows and blocks, now and whenever that changes.
 * @param {(own: OwnPeople) => void} listener is not called while there are none
 * @param {AbortSignal} signal
 */
export function followOwnPeople(listener, signal) {
  let known = "[[],[]]";
  const load = () => {
    const ids = JSON.stringify([social().follows, social().blocks]);
    if (ids === known) return;
    known = ids;
    api("me/people", { signal }).then(
      (own) => known === ids && listener(own),
      () => {
        known = "";
      },
    );
  };
  onSite(({ type }) => (type === "social" || type === "online") && load(), signal);
  load();
}

/** @param {Pick<OnlineList, "count" | "searching">} list */
export function headCount({ count, searching }) {
  return [
    h("b", { class: "doing", "data-doing": "idle" }, t("people.online_count", { count })),
    searching > 0 &&
      h("span", { class: "hint" }, t("people.searching_count", { count: searching })),
  ];
}
