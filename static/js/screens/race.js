// A sprint replay as a ghost beside the player's well, kept at the player's own time.

import { Crowd } from "../board/crowd.js";
import { BoardView } from "../board/view.js";
import { formatNumber, formatTime } from "../format.js";
import { errorText, t } from "../i18n.js";
import { ApiError } from "../net/api.js";
import { Recording } from "../recording.js";
import { h, setText } from "../ui/dom.js";
import { noticePage } from "../ui/page.js";
import { resourcesLoaded, useStyles } from "../ui/resources.js";

useStyles("replay");

/** An upright phone has no room for two boards, so the ghost is a small well under the previews. */
const upright = matchMedia("(orientation: portrait) and (width < 700px)");

/** The refusals that trying again cannot mend. */
const NO_GHOST = ["replay_expired", "no_such_replay", "not_a_sprint", "sprint_unfinished"];

/**
 * Gives nothing if the replay cannot be raced, and then shows why in place of the screen.
 * @param {string} id the replay's
 * @param {import("../router.js").Visit} visit
 */
export async function mountRace(id, { root, signal }) {
  try {
    const recording = await Recording.fetch(id, signal);
    if (recording.summary.mode !== "sprint") throw new ApiError("not_a_sprint", id);
    if (!recording.reachedGoal()) throw new ApiError("sprint_unfinished", id);
    await resourcesLoaded();
    return ghost(recording, signal);
  } catch (error) {
    if (!(error instanceof ApiError && NO_GHOST.includes(error.code))) throw error;
    const actions = [
      h("a", { class: "button primary", href: "play/sprint" }, t("race.alone")),
      h("a", { class: "button", href: "scores?mode=sprint" }, t("race.another")),
    ];
    root.append(noticePage({ title: t("race.no_ghost"), text: errorText(error), actions }));
  }
}

/**
 * @param {Recording} recording
 * @param {AbortSignal} signal
 */
function ghost(recording, signal) {
  const { players, hold } = recording.summary;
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
    goal: recording.goal(),
    /** Goes beside the player's board. */
    get element() {
      return upright.matches ? small.element : view.element;
    },
    /**
     * Who won, and by how much.
     * @param {Pick<import("../types/engine.js").Standing, "ms" | "ending">} own
     */
    verdict(own) {
      if (own.ending !== "finished") return t("race.unfinished", { name });
      if (own.ms === ms) return t("race.tied", { name });
      const seconds = formatNumber(Math.abs(own.ms - ms) / 1000, 2);
      return t(own.ms < ms ? "race.won" : "race.lost", { name, seconds });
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
