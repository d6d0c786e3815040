// Looks on at a game without entering its room. Its messages come in batches, and are played out to
// the engine's session at the pace at which they were sent.

import { moveSiteTo, onSite, sendToSite } from "./site.js";

/**
 * @import { Session } from "../../pkg/stackfeud.js"
 * @import { SiteMessage } from "./site.js"
 */

/** One batch, and some more for the network. */
const DELAY_MS = 700;

export class WatchLink {
  /** Each with the server's time. @type {[ms: number, message: SiteMessage][]} */
  #queue = [];
  /** From the server's time to when a message is shown. @type {number | undefined} */
  #offset;
  #timer = 0;
  #tell;

  /**
   * @param {Session} session
   * @param {{ game: string, glance?: boolean }} request
   * @param {(message: SiteMessage) => void} tell hears `watching`, the game's own messages, and
   *   last `watch_over` or an error
   * @param {AbortSignal} signal
   */
  constructor(session, request, tell, signal) {
    this.session = session;
    this.#tell = tell;
    let moved = false;
    const ask = () => sendToSite({ type: "watch", ...request }, { onlyNow: true });
    onSite((message) => {
      const isRefusal = message.about === "watch";
      if (message.type === "welcome") ask();
      else if (isRefusal && message.code === "wrong_node" && !moved) {
        moved = true;
        moveSiteTo(request.game);
      } else if (isRefusal) tell(message);
      else if (message.game === request.game) this.#receive(message);
    }, signal);
    signal.addEventListener("abort", () => {
      clearTimeout(this.#timer);
      this.#queue = [];
      sendToSite({ type: "unwatch" }, { onlyNow: true });
    });
    ask();
  }

  /** An onlooker has nothing to say to the room. */
  send() {}

  flush() {}

  /** @param {SiteMessage} message */
  #receive(message) {
    if (message.type === "watching") {
      [this.#queue, this.#offset] = [[], undefined];
      return this.#tell(message);
    }
    /** @type {[number, SiteMessage][]} */
    const batch = message.messages ?? [[this.#queue.at(-1)?.[0] ?? 0, message]];
    // A batch that comes late holds the rest back, so that the game goes on smoothly after it.
    const late = performance.now() - batch[0][0];
    this.#offset = Math.max(this.#offset ?? late + DELAY_MS, message.messages ? late : -Infinity);
    this.#queue.push(...batch);
    this.#play();
  }

  #play() {
    clearTimeout(this.#timer);
    for (let next = this.#queue[0]; next; next = this.#queue[0]) {
      const due = next[0] + (this.#offset ?? 0);
      if (due > performance.now()) {
        this.#timer = setTimeout(() => this.#play(), due - performance.now());
        return;
      }
      this.#queue.shift();
      this.session.receive(JSON.stringify(next[1]), performance.now());
      this.#tell(next[1]);
    }
  }
}
