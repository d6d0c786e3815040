// The replay viewer: the boards, the deck under them, and what can be taken away from a moment.

import { runFrames } from "../../board/stage.js";
import { formatDate } from "../../format.js";
import { studyBar, tool } from "../../game/study-bar.js";
import { errorText, t } from "../../i18n.js";
import { formatRecord, modeName, otherGoal, rankedByTime } from "../../modes.js";
import { canBeReviewed } from "../../review/offer.js";
import { absolute, navigate, rewriteAddress } from "../../router.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { setTitle } from "../../ui/page.js";
import { useStrings, useStyles } from "../../ui/resources.js";
import { copyText, downloadJson } from "../../ui/share.js";
import { toast } from "../../ui/toast.js";
import { practiceAddress } from "../practice/address.js";
import { Deck } from "./deck.js";
import { Transport } from "./transport.js";
import { Wells } from "./wells.js";

useStyles("replay");
useStrings("replay");
useStrings("rules");

/**
 * @param {import("../../recording.js").Recording} recording
 * @param {{ root: HTMLElement, query: URLSearchParams, signal: AbortSignal, id?: string }} visit
 *   a replay from a file has no `id`
 */
export async function showViewer(recording, { root, query, signal, id }) {
  const rules = await recording.rules();
  if (signal.aborted) return;
  const { summary } = recording;
  const unfinished = rankedByTime(summary.mode) && !recording.reachedGoal();
  const goal = otherGoal(summary.mode, rankedByTime(summary.mode) && recording.goal());
  const transport = new Transport(recording, query);
  const wells = new Wells(summary, transport);
  const deck = new Deck(transport, summary, signal);

  const here = () =>
    id ? `replay/${id}?${transport.moment()}` : `replay?file&${transport.moment()}`;
  const playFromHere = () => {
    draw(performance.now());
    rewriteAddress(here());
    navigate(practiceAddress(recording.position(transport.seat)));
  };
  const copyFumen = () => {
    try {
      copyText(recording.fumen(transport.seat));
    } catch (error) {
      toast(errorText(error));
    }
  };
  const download = async () =>
    downloadJson(`stackfeud-${summary.mode}-${summary.id}.json`, await recording.file.text());
  const review = tool("eye", t("review.title"), () => {
    const seat = summary.players.length > 1 ? `&seat=${transport.seat + 1}` : "";
    rewriteAddress(here());
    navigate(`${id ? `replay/${id}?` : "replay?file&"}review${seat}`);
  });
  const play = tool("bolt", t("replay.play_from_here"), playFromHere);
  play.classList.replace("quiet", "primary");

  const title = modeName(summary.mode, goal);
  const bar = studyBar(
    {
      title,
      detail: details(recording, unfinished),
      beforeDialog: () => transport.pauseAt(transport.ms),
    },
    canBeReviewed(rules) && review,
    id && tool("link", t("replay.copy_moment"), () => copyText(absolute(here()))),
    tool("grid", t("replay.copy_fumen"), copyFumen),
    tool("download", t("replay.download"), download),
    id &&
      summary.mode === "sprint" &&
      !unfinished &&
      tool("flag", t("race.start"), () => navigate(`play/sprint?race=${id}`)),
    play,
  );
  setTitle(`${title} · ${t("replay.title")}`);
  root.append(h("main", { class: "arena study viewer" }, bar, wells.element, deck.element));

  /** @param {number} now */
  function draw(now) {
    transport.advance(now);
    wells.draw(recording.frame(transport.ms), now);
    deck.draw();
  }
  draw(performance.now());
  runFrames(signal, draw);
  signal.addEventListener("abort", () => wells.dispose());
}

/**
 * @param {import("../../recording.js").Recording} recording
 * @param {boolean} unfinished it is a game against the clock, and stopped short of its goal
 */
function details(recording, unfinished) {
  const { mode, players, finished_at, league } = recording.summary;
  const when = new Date(finished_at * 1000);
  const [player] = players;
  return [
    players.length === 1 && [
      h("b", null, unfinished ? t("replay.unfinished") : formatRecord(mode, player)),
      unfinished && h("span", { class: "date" }, t("profile.lines", { count: player.lines })),
      h("bdi", { class: "who" }, player.name),
    ],
    league && h("span", { class: "badge" }, t("rules.league")),
    !Number.isNaN(when.getTime()) && h("span", { class: "date" }, formatDate(when)),
    verdictBadge(recording),
  ];
}

const VERDICTS = /** @type {const} */ ({
  holds: ["good holds", "check"],
  other_rules: ["accent", "help"],
  does_not_hold: ["bad", "close"],
});

/** @param {import("../../recording.js").Recording} recording */
function verdictBadge(recording) {
  const ifItHolds = recording.followsItsMode() ? "holds" : "other_rules";
  const verdict = recording.holds() ? ifItHolds : "does_not_hold";
  const [classes, picture] = VERDICTS[verdict];
  const title = t(`replay.${verdict}`);
  const text = t(`replay.${verdict}.text`, { mode: t(`mode.${recording.summary.mode}`) });
  const onclick = () => openDialog({ title }, h("p", { class: "muted" }, text));
  return h(
    "button",
    { class: `badge ${classes}`, title: text, onclick },
    icon(picture),
    h("span", null, title),
  );
}
