// A sprint replay as a ghost beside the player's well, kept at the player's own time.

import { Crowd } from "../board/crowd.js";
import { BoardView } from "../board/view.js";
import { formatTime } from "../format.js";
import { t } from "../i18n.js";
import { ApiError } from "../net/api.js";
import { Recording } from "../recording.js";
import { h, setText } from "../ui/dom.js";
import { useStyles } from "../ui/styles.js";

useStyles("replay");

/** Here a second full board would halve the player's, so the ghost is a small well under the previews. */
const upright = matchMedia("(orientation: portrait) and (width < 700px)");

/**
 * @param {string} id the replay's
 * @param {AbortSignal} signal
 */
export async function mountRace(id, signal) {
  const recording = await Recording.fetch(id, signal);
  const { mode, players, hold } = recording.summary;
  if (mode !== "sprint") throw new ApiError("not_a_sprint", "Only a sprint can be raced.");

  const [{ name, ms }] = players;
  const view = new BoardView({
    stats: ["left", "time", "pps"],
    name: h("bdi", null, name),
    quiet: true,
    hold,
  });
  view.element.classList.add("race-ghost");
  view.plate.append(h("span", { class: "badge" }, t("race.ghost", { time: formatTime(ms) })));
  const small = new Crowd(new Map([[0, players[0]]]), () => {}, true);
  small.mark(0);
  const caption = small.element.querySelector(".name");
  signal.addEventListener("abort", () => {
    view.dispose();
    small.dispose();
  });
  return {
    /** Goes beside the player's board. */
    get element() {
      return upright.matches ? small.element : view.element;
    },
    /**
     * @param {number} now
     * @param {number} ownMs how long the player's own game has run
     */
    draw(now, ownMs) {
      const { boards, events } = recording.frame(ownMs);
      for (const board of boards) {
        view.update(board);
        small.wells.get(0)?.update(board);
        if (caption) setText(caption, `${board.figures.goal?.left} · ${name}`);
      }
      if (upright.matches) {
        view.element.remove();
        small.element.parentElement?.querySelector(":scope > .board")?.append(small.element);
        small.draw();
      } else {
        small.element.remove();
        for (const event of events) view.handle(event);
        view.draw(now);
      }
    },
  };
}
