// The search for a rated opponent. It has a socket of its own and a strip of its own on the page,
// so it goes on while the player practises or plays a bot.

import { formatTime } from "../format.js";
import { errorText, t } from "../i18n.js";
import { Connection } from "../net/connection.js";
import { isForSite } from "../net/site.js";
import { navigate } from "../router.js";
import { cues } from "../sound/cues.js";
import { tabStorage } from "../storage.js";
import { closeCall, showCall } from "../ui/calls.js";
import { iconButton } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { announce, toast } from "../ui/toast.js";
import { botLevelFor } from "./bot-level.js";

useStyles("search");
useStrings("people");

/** Time for the room's own socket to take over. */
const HANDOVER_MS = 10_000;
const OFFER_BOT_MS = 20_000;

/** @type {Search | undefined} */
let current;

/** The search under way, begun now if there is none. */
export function search() {
  current ??= new Search();
  return current;
}

/** Goes on with a search that a reload interrupted, such as the one after a server's update. */
export function resumeSearch() {
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  if (load?.type === "reload") search();
  else if (!current) tabStorage.set("searching", null);
}

/** Fires `change` each second and when `trouble` changes, and `cancel` if it ends with no match. */
class Search extends EventTarget {
  /** @type {import("../net/connection.js").Trouble | undefined} */
  trouble;
  /** When a player who has left matches before their start may search again. */
  #allowedAt = 0;
  #retry = 0;
  /** @type {number | null | undefined} */
  #rating;
  #hasOffered = false;
  #began = performance.now();
  #life = new AbortController();
  #clock = h("span", { class: "muted" }, this.waited);
  #label = h("a", { href: "quick" }, t("quick.searching"));
  #strip = h(
    "aside",
    { class: "search-strip", "aria-label": t("home.quick") },
    h("span", { class: "spinner" }),
    this.#label,
    this.#clock,
    iconButton("close", t("quick.cancel"), () => this.cancel()),
  );
  #ticker = setInterval(() => this.#changed(), 1000);

  constructor() {
    super();
    document.body.append(this.#strip);
    closeCall("wanted");
    tabStorage.set("searching", true);
    /** @type {Connection} */
    const connection = new Connection({
      signal: this.#life.signal,
      onStatus: ({ state, trouble }) => {
        this.trouble = trouble;
        if (state === "failed") this.#fail(trouble);
        else this.#changed();
      },
      onMessage: (message) => {
        if (current !== this || isForSite(message)) return;
        if (message.type === "welcome") {
          this.#rating = message.player.rating;
          connection.send({ type: "quick_match" });
        }
        // The player has accepted a challenge, or has a tournament's match to go to.
        if (String(message.type) === "search_over") this.cancel();
        // A server that is restarting takes the search up again afterwards.
        if (message.type === "error" && message.code === "shutting_down") connection.retry(3);
        else if (message.type === "error" && String(message.code) === "search_suspended") {
          this.#wait(message, () => connection.send({ type: "quick_match" }));
        } else if (message.type === "error") this.#fail(message);
        if (message.type === "matched") this.#found(message.code);
      },
    });
    addEventListener("passwordrequired", () => this.cancel(), { signal: this.#life.signal });
    // Finding an opponent now would pull the player out of that room.
    addEventListener("joinedpeople", () => current === this && this.#fail({ code: "in_company" }), {
      signal: this.#life.signal,
    });
  }

  get suspended() {
    return performance.now() < this.#allowedAt;
  }

  /** How long the search has run, or how long it is still suspended. */
  get waited() {
    return formatTime(Math.abs(performance.now() - Math.max(this.#began, this.#allowedAt)), 0);
  }

  /** The level of a bot of about the player's strength, once they have waited long enough. */
  get botOnOffer() {
    const waited = performance.now() - Math.max(this.#began, this.#allowedAt);
    return waited >= OFFER_BOT_MS ? botLevelFor(this.#rating) : undefined;
  }

  get title() {
    if (this.trouble) return t("link.reconnecting");
    return t(this.suspended ? "quick.suspended" : "quick.searching");
  }

  cancel() {
    this.#life.abort();
    this.#end();
    this.dispatchEvent(new Event("cancel"));
  }

  /**
   * @param {{ code: string, retry_after?: number }} refusal
   * @param {() => void} askAgain
   */
  #wait({ retry_after = 60 }, askAgain) {
    this.#allowedAt = performance.now() + retry_after * 1000;
    clearTimeout(this.#retry);
    this.#retry = setTimeout(askAgain, retry_after * 1000);
    this.#changed();
  }

  /** @param {unknown} trouble */
  #fail(trouble) {
    toast(errorText(trouble));
    this.cancel();
  }

  /** @param {string} code */
  #found(code) {
    cues.notice();
    announce(t("quick.found"));
    this.#end();
    navigate(`r/${code}`, { replace: location.pathname.endsWith("/quick") });
    setTimeout(() => this.#life.abort(), HANDOVER_MS);
  }

  /** The search's own page makes the offer itself, and someone in a game needs none. */
  #offerBot() {
    const level = this.botOnOffer;
    if (!level || this.#hasOffered) return;
    this.#hasOffered = true;
    if (document.querySelector(".searching, .arena")) return;
    const actions = [
      { label: t("home.bot"), primary: true, run: () => navigate(`play/versus?bot=${level}`) },
      { label: t("challenge.not_now"), run() {} },
    ];
    const words = { text: t("waiting.nobody_yet"), detail: t("quick.called") };
    showCall({ key: "bot", ...words, actions, ms: OFFER_BOT_MS, quiet: true });
  }

  #changed() {
    this.#offerBot();
    setText(this.#clock, this.waited);
    setText(this.#label, this.title);
    this.dispatchEvent(new Event("change"));
  }

  #end() {
    if (current === this) current = undefined;
    tabStorage.set("searching", null);
    clearInterval(this.#ticker);
    clearTimeout(this.#retry);
    this.#strip.remove();
    closeCall("bot");
  }
}
