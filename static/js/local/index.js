// Up to four people at one device, in a versus room: what they add to its screen.

import { screenOf } from "../game/state.js";
import { language, t } from "../i18n.js";
import { readKeyboardLayout } from "../input/labels.js";
import { h } from "../ui/dom.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { footHints } from "./hints.js";
import { joinScreen } from "./join-screen.js";
import { Joining } from "./joining.js";
import { PadKeeper } from "./pads.js";
import { Party } from "./party.js";
import { OWNER } from "./stations.js";

/**
 * @import { Event, State, View } from "../types/room.js"
 */

useStyles("local");
useStrings("local");

/** @param {import("../game/arena.js").Arena} arena */
export function shareDevice(arena) {
  if (arena.party || arena.signal.aborted) return;
  arena.party = new SharedDevice(arena);
  arena.party.begin();
}

export class SharedDevice extends Party {
  // In this order: a pad that may be a player's is asked about before it can join.
  #pads = new PadKeeper(this);
  #joining = new Joining(this);

  /** Call once the arena has it. */
  begin() {
    readKeyboardLayout().then(() => this.redraw());
    if (this.arena.state.joining) this.#joining.opened();
  }

  /**
   * @override
   * @param {Event} event
   * @param {State} before
   */
  react(event, before) {
    const { joining } = this.arena.state;
    super.react(event, before);
    if (event.type === "entered") this.#pads.follow();
    if (joining && !before.joining) this.#joining.opened();
    if (before.joining && !joining) this.#joining.closed();
    this.#joining.startIfDue();
  }

  /**
   * @param {View} view the room's, as one person would see it
   * @returns {View}
   */
  view(view) {
    const { state } = this.arena;
    const { round } = state;
    const screen = screenOf(state);
    const byTouch = this.station(OWNER)?.device.kind === "touch";
    const hinted = screen === "round" && state.locals.length > 0 && !byTouch;
    const guestsUp = !this.#joining.isOnShow && this.#guestsUp();
    const notice = h("div", { class: "local-notice", role: "status" }, this.#pads.view(), guestsUp);
    return {
      ...view,
      stage: this.#joining.isOnShow ? joinScreen(this, this.#joining) : view.stage,
      result: guestsUp
        ? view.result && { ...view.result, again: () => this.setReady(true) }
        : view.result,
      drawer: [notice, ...[view.drawer].flat(2)],
      foot: hinted && round ? footHints(this, round) : view.foot,
    };
  }

  /** While the browser's own player watches or queues, the room's buttons are not for the others. */
  #guestsUp() {
    const { seated, arena } = this;
    if (arena.state.room?.state !== "lobby" || seated.length === 0 || seated[0] === OWNER)
      return null;
    const names = new Intl.ListFormat(language()).format(seated.map((number) => this.name(number)));
    const ready = Boolean(this.member(seated[0])?.ready);
    const button = {
      class: ready ? "button" : "button primary",
      onclick: () => this.setReady(!ready),
    };
    return h(
      "div",
      { class: "row", "data-key": "up" },
      t("local.up", { names }),
      h("button", button, t(ready ? "lobby.unready" : "local.ready")),
    );
  }
}
