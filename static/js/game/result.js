// The panel that ends a game: the outcome, why, the figures, a chart, and what to do next.

import { playerName } from "../format.js";
import { t } from "../i18n.js";
import { formatRecord, modeName, rankedByTime } from "../modes.js";
import { pictureButton } from "../picture/button.js";
import { canBeReviewed } from "../review/offer.js";
import { absolute } from "../router.js";
import { GAME_KEYS } from "../settings/schema.js";
import { settings } from "../settings/store.js";
import { cues } from "../sound/cues.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { embed } from "../ui/patch.js";
import { useStyles } from "../ui/resources.js";
import { copyText } from "../ui/share.js";
import { teamName } from "../ui/team-mark.js";
import { announce } from "../ui/toast.js";
import { claimHint } from "./claim-hint.js";
import { noteGamePlayed } from "./key-hints.js";
import { chart, figures } from "./result-figures.js";
import { resultPodium } from "./result-podium.js";
import { hasTeams, sidesOf } from "./sides.js";
import { endingText } from "./verdict.js";

/**
 * @import { Arena } from "./arena.js"
 * @import { GameResult, Result, ResultParts, Standing } from "../types/room.js"
 */

useStyles("result");

const CONFETTI = Array.from({ length: 28 }, () => [Math.random(), Math.random()]);
/** After a gap this long, a key or a tap is meant for the result and not for the game. */
const HANDS_REST_MS = 600;

/** The hint follows who is signed in, so each arena keeps one. @type {WeakMap<Arena, Element>} */
const claimHints = new WeakMap();

/**
 * @param {Arena} arena
 * @param {Result} result
 * @param {ResultParts} parts
 */
export function resultPanel(arena, { game, seat, shared }, parts) {
  const { actions, news, verdict, standing } = parts;
  const goal = arena.state.room?.goal;
  const own = game.standings.find((standing) => standing.seat === seat);
  const { headline, reason, tone } = outcome(game, shared ? undefined : own);
  const hint = claimHints.get(arena) ?? claimHint(arena.signal);
  claimHints.set(arena, hint);
  const picture = pictureButton({
    game,
    own,
    title: modeName(game.mode, goal),
    ...outcome(game, shared ? undefined : own),
    honour: own?.personal_best ? bestText(game) : undefined,
    board: () => arena.roundView?.views.get((own ?? game.standings[0]).seat)?.board,
  });
  // The panel takes the focus, and not its Again button, which a late hard drop would press.
  const panel = { tabindex: -1, "data-focus": true, "aria-label": t("result.title") };
  return h(
    "section",
    { class: "result panel", "data-key": game.replay, ...panel },
    h(
      "div",
      { class: "summary" },
      h("p", { class: "eyebrow" }, modeName(game.mode, goal)),
      h("h2", { class: tone }, headline),
      h("p", { class: "reason muted" }, reason),
      verdict && h("p", { class: "race-verdict" }, verdict),
      own && h("div", { class: "row" }, honours(game, own, goal)),
      standing,
    ),
    h(
      "div",
      { class: "details", tabindex: 0 },
      resultPodium(game),
      figures(game, own, arena.state.room?.settings),
      (own?.personal_best || own?.rating_change) && embed(hint),
      chart(arena.roundView, game),
    ),
    actions && [
      h(
        "div",
        { class: "actions" },
        news !== undefined && h("div", { class: "news", role: "status" }, news),
        actions,
      ),
      sharing(game, picture, seat, arena.state.round?.start.rules),
    ],
    own?.personal_best && confetti(),
  );
}

/**
 * Says the outcome to screen readers, and sounds a personal best.
 * @param {Result} result
 * @param {ResultParts} parts
 */
export function announceResult({ game, seat, shared }, { verdict }) {
  const own = game.standings.find((standing) => standing.seat === seat);
  const { headline, reason } = outcome(game, shared ? undefined : own);
  announce(
    [headline, reason, verdict, own?.personal_best && bestText(game)].filter(Boolean).join(". "),
  );
  if (own?.personal_best) cues.win();
  if (own) noteGamePlayed();
}

/**
 * Makes Enter play again, and keeps keys and taps that were meant for the game off the panel.
 * @param {Arena} arena
 * @param {() => void} again
 * @param {AbortSignal} signal aborts when the panel goes
 */
export function takeResultInput({ element, party }, again, signal) {
  let [last, late] = [performance.now(), true];
  /** @type {(event: Event, playing: boolean) => void} */
  const note = ({ timeStamp }, playing) => {
    late &&= playing && timeStamp - last < HANDS_REST_MS;
    last = timeStamp;
  };
  /** @type {(event: Event, selector: string) => boolean} */
  const within = ({ target }, selector) => target instanceof Element && !!target.closest(selector);

  /** @param {KeyboardEvent} event */
  const keydown = (event) => {
    if (within(event, "a, button, input, dialog")) return;
    const steers =
      party?.playsWith(event.code) ||
      GAME_KEYS.some((key) => settings().keyboard[key].includes(event.code));
    note(event, steers);
    if (event.code === "Space" || event.key === "Enter") event.preventDefault();
    if (event.key === "Enter" && !event.repeat && !late) again();
  };
  // On a phone the panel's buttons appear where the thumb controls were.
  /** @param {MouseEvent} click */
  const swallow = (click) => {
    // A click that comes from a key has no count.
    if (!late || click.detail === 0 || !within(click, ".result")) return;
    click.preventDefault();
    click.stopPropagation();
  };
  addEventListener("keydown", keydown, { signal });
  element.addEventListener("pointerdown", (event) => note(event, event.pointerType === "touch"), {
    signal,
  });
  element.addEventListener("click", swallow, { capture: true, signal });
}

/**
 * @param {GameResult} game
 * @param {HTMLElement} picture its button
 * @param {number | undefined} seat
 * @param {import("../types/engine.js").Rules | undefined} rules unknown to whoever came after the end
 */
function sharing({ replay, mode, saved, standings }, picture, seat, rules) {
  const href = `replay/${replay}`;
  // A match's replay opens in a new tab, so that the player keeps their seat.
  const target = mode === "versus" && "_blank";
  const onclick = () => copyText(absolute(href));
  const whose = standings.length > 1 && seat !== undefined ? `&seat=${seat + 1}` : "";
  const review = { class: "button", href: `${href}?review${whose}`, target };
  const spinner = h("span", { class: "spinner" });
  return h(
    "div",
    { class: "sharing" },
    saved
      ? [
          canBeReviewed(rules) && h("a", review, icon("eye"), t("review.title")),
          h("a", { class: "button", href, target }, icon("play"), t("result.watch")),
          h("button", { class: "button", onclick }, icon("link"), t("common.copy_link")),
          picture,
        ]
      : h("p", { class: "hint", role: "status" }, spinner, t("result.unsaved")),
  );
}

function confetti() {
  const bits = CONFETTI.map(([across, late], index) =>
    h("i", {
      "--colour": `var(--piece-${"iotljsz"[index % 7]})`,
      "--across": across,
      "--late": late,
    }),
  );
  return h("div", { class: "confetti" }, bits);
}

/**
 * Daily's table, and so a best in it, starts anew each day.
 * @param {GameResult} game
 */
function bestText({ mode }) {
  return t(mode === "daily" ? "result.best_today" : "result.best");
}

/**
 * @param {GameResult} result
 * @param {Standing | undefined} own
 */
function outcome({ mode, standings }, own) {
  const [first] = standings;
  if (mode !== "versus") {
    const failed = rankedByTime(mode) && first.ending !== "finished";
    return {
      headline: failed ? t("result.unfinished") : formatRecord(mode, first),
      reason: t(`ending.${first.ending ?? "finished"}`),
      tone: failed ? "lost" : "won",
    };
  }
  const sides = sidesOf(standings);
  const second = standings[sides[1]?.[0]];
  const draw = second?.place === 1;
  const won = own?.place === 1;
  const name = hasTeams(standings) ? teamName(first.team ?? 0) : playerName(first);
  const reason = reasonFor(standings, own, own && !won ? own : second);
  let headline = t("result.winner", { name });
  if (draw && (won || !own)) headline = t("result.draw");
  else if (won) headline = t("result.victory");
  else if (own)
    headline = sides.length > 2 ? t("round.place", { place: own.place }) : t("result.defeat");
  return { headline, reason, tone: own ? (won && !draw ? "won" : "lost") : "named" };
}

/**
 * @param {Standing[]} standings
 * @param {Standing | undefined} own
 * @param {Standing | undefined} fallen the player if they lost, or else the last one to fall
 */
function reasonFor(standings, own, fallen) {
  if (standings.some(({ ending }) => ending === "finished")) return endingText("finished");
  const standing = standings.find(({ ending }) => !ending);
  if (hasTeams(standings) && standing?.place === 1) {
    return t("result.last_team", { name: teamName(standing.team ?? 0) });
  }
  const ending = fallen?.ending ? endingText(fallen.ending) : "";
  if (!fallen || !ending || fallen === own) return ending;
  return t("result.reason", { name: playerName(fallen), ending });
}

/**
 * @param {GameResult} result
 * @param {Standing} own
 * @param {number} [goal]
 */
function honours(result, { personal_best, rank, rating_change: rating }, goal) {
  const { mode } = result;
  const gain = rating ? rating.after - rating.before : 0;
  return [
    personal_best && h("span", { class: "badge best" }, icon("crown"), bestText(result)),
    rank
      ? h(
          "a",
          { class: "badge", href: `scores?mode=${mode}${goal ? `&goal=${goal}` : ""}` },
          t(mode === "daily" ? "result.rank_today" : "result.rank", { rank }),
        )
      : null,
    rating &&
      h(
        "span",
        { class: "badge rating" },
        t("result.rating", { rating: `${rating.after}${rating.provisional ? "?" : ""}` }),
        h("b", { class: gain < 0 ? "bad" : "good" }, `${gain < 0 ? "−" : "+"}${Math.abs(gain)}`),
      ),
  ];
}
