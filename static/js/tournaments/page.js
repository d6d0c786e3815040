// The state of a tournament's page, and what its views can do: ask the server for a change, look at
// something else, or open a dialog that stays current.

import { api } from "../net/api.js";
import { identity, onIdentity } from "../net/identity.js";
import { remember, remembered } from "../router.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { patch } from "../ui/patch.js";
import { toast } from "../ui/toast.js";
import { entrantDialog } from "./entrants.js";
import { matchDialog } from "./match-dialog.js";
import { refusalText } from "./words.js";

/**
 * @import { TournamentChanged, TournamentMatch, TournamentMatches } from "../types/api.js"
 * @import { DialogView } from "../types/room.js"
 *
 * @typedef {object} Looking What the visitor has chosen, apart from the tournament itself.
 * @property {string} [tab]
 * @property {string} [round] the one on show, unless it is the one that the page opens at
 * @property {boolean} [all] long lists are whole
 * @property {boolean} [allLive] so is that of the matches under way
 * @property {boolean} [joining]
 * @property {string} [refusal] why joining failed
 */

export class Page {
  /** @type {Looking} */
  looking = { ...remembered() };
  #feed;
  #draw;
  /** @type {{ element: HTMLDialogElement, draw(): void } | undefined} */
  #dialog;
  /** Changes that are on their way, so that a double tap makes one. @type {Set<string>} */
  #pending = new Set();

  /**
   * @param {import("./feed.js").Feed} feed
   * @param {(page: Page) => void} draw
   * @param {AbortSignal} signal
   */
  constructor(feed, draw, signal) {
    this.#feed = feed;
    this.#draw = draw;
    this.signal = signal;
    feed.addEventListener("change", this.redraw, { signal });
    onIdentity(this.redraw, signal);
  }

  get cup() {
    return this.#feed.cup;
  }

  get me() {
    return identity().id;
  }

  get organises() {
    return this.cup.organisers.some(({ player }) => player === this.me);
  }

  redraw = () => {
    if (this.signal.aborted) return;
    this.#draw(this);
    this.#dialog?.draw();
  };

  /** @param {Looking} change */
  look(change) {
    if (this.signal.aborted) return;
    this.looking = { ...this.looking, ...change };
    const { tab, round, all } = this.looking;
    remember({ tab, round, all });
    this.redraw();
  }

  /**
   * Changes the tournament, and settles once the page shows it.
   * @param {string} method
   * @param {string} path below the tournament's own
   * @param {Record<string, unknown>} [body]
   */
  async send(method, path, body = {}) {
    /** @type {TournamentChanged} */
    const answer = await api(`tournaments/${this.cup.id}${path && "/"}${path}`, { method, body });
    if (!body.preview) await this.#feed.reload();
    return answer;
  }

  /**
   * As `send`, but tells the visitor of a refusal.
   * @param {string} method
   * @param {string} path
   * @param {Record<string, unknown>} [body]
   */
  async act(method, path, body) {
    const key = JSON.stringify([method, path, body]);
    if (this.#pending.has(key)) return;
    this.#pending.add(key);
    return this.send(method, path, body)
      .catch((error) => this.refuse(error))
      .finally(() => this.#pending.delete(key));
  }

  /** @param {unknown} error */
  refuse(error) {
    // A toast would lie under the dialog.
    this.close();
    toast(refusalText(error));
    this.redraw();
    return undefined;
  }

  /** @param {() => DialogView | undefined} view drawn again at each change; nothing closes it */
  open(view) {
    this.close();
    const body = h("div", { class: "stack" });
    const element = openDialog({ title: view()?.title ?? "", class: "cup-dialog" }, body);
    const draw = () => {
      const shown = element.open && view();
      if (shown) patch(body, shown.content);
      else element.close();
    };
    this.#dialog = { element, draw };
    draw();
  }

  close() {
    this.#dialog?.element.close();
    this.#dialog = undefined;
  }

  /** @param {TournamentMatch} match */
  openMatch = (match) => {
    this.open(() => {
      // Of a very large tournament, the page holds only the latest matches.
      const current = this.cup.match(match.id) ?? (this.#isPartial ? match : undefined);
      return current && matchDialog(this, current);
    });
  };

  /** @param {string} player */
  async openEntrant(player) {
    const path = `tournaments/${this.cup.id}/matches?player=${player}`;
    /** @type {TournamentMatches | undefined} */
    const all = this.#isPartial ? await api(path).catch((error) => this.refuse(error)) : undefined;
    if (!this.signal.aborted)
      this.open(() => entrantDialog(this, player, (all ?? this.cup).matches));
  }

  get #isPartial() {
    return this.cup.matches_total > this.cup.matches.length;
  }
}
