// The search for a rated opponent. It has a socket of its own and a strip of its own on the page,
// so it goes on while the player practises or plays a bot.

import { formatTime } from "../format.js";
import { errorText, t } from "../i18n.js";
import { navigate } from "../router.js";
import { cues } from "../sound/cues.js";
import { iconButton } from "../ui/controls.js";
import { h, setText } from "../ui/dom.js";
import { useStyles } from "../ui/styles.js";
import { announce, toast } from "../ui/toast.js";
import { Connection } from "./connection.js";

useStyles("search");

/** Time for the room's own socket to take over. */
const HANDOVER_MS = 10_000;

/** @type {Search | undefined} */
let current;

/** The search under way, begun now if there is none. */
export function search() {
  current ??= new Search();
  return current;
}

/** Fires `change` each second and when `trouble` changes, and `end` when it is over. */
class Search extends EventTarget {
  /** @type {import("./connection.js").Trouble | undefined} */
  trouble;
  #began = performance.now();
  #life = new AbortController();
  #clock = h("span", { class: "muted" }, this.waited);
  #strip = h(
    "aside",
    { class: "search-strip", "aria-label": t("home.quick") },
    h("span", { class: "spinner" }),
    h("a", { href: "quick" }, t("quick.searching")),
    this.#clock,
    iconButton("close", t("quick.cancel"), () => this.cancel()),
  );
  #ticker = setInterval(() => this.#changed(), 1000);

  constructor() {
    super();
    document.body.append(this.#strip);
    /** @type {Connection} */
    const connection = new Connection({
      signal: this.#life.signal,
      onStatus: ({ state, trouble }) => {
        this.trouble = trouble;
        if (state === "failed") this.#fail(trouble);
        else this.#changed();
      },
      onMessage: (message) => {
        if (current !== this) return;
        if (message.type === "welcome") connection.send({ type: "quick_match" });
        if (message.type === "error") this.#fail(message);
        if (message.type === "matched") this.#found(message.code);
      },
    });
    addEventListener("passwordrequired", () => this.cancel(), { signal: this.#life.signal });
  }

  get waited() {
    return formatTime(performance.now() - this.#began, 0);
  }

  cancel() {
    this.#life.abort();
    this.#end();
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
    navigate(`r/${code}`, { replace: location.pathname.endsWith("/quick") });
    setTimeout(() => this.#life.abort(), HANDOVER_MS);
    this.#end();
  }

  #changed() {
    setText(this.#clock, this.waited);
    this.dispatchEvent(new Event("change"));
  }

  #end() {
    if (current === this) current = undefined;
    clearInterval(this.#ticker);
    this.#strip.remove();
    this.dispatchEvent(new Event("end"));
  }
}
