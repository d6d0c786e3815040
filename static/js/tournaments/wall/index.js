// A tournament on a screen that nobody touches: a projector, or an overlay for streaming software.

import { playerName } from "../../format.js";
import { t } from "../../i18n.js";
import { keepScreenAwake } from "../../input/wake-lock.js";
import { h } from "../../ui/dom.js";
import { notice, setTitle } from "../../ui/page.js";
import { embed, patch } from "../../ui/patch.js";
import { useStyles } from "../../ui/resources.js";
import { countdown, runCountdowns } from "../clock.js";
import { medallists } from "../cup.js";
import { emblem } from "../parts.js";
import { hasPodium } from "../podium.js";
import { eventClock, listText, nameOf, roundName, startText } from "../words.js";
import { nextShow } from "./director.js";
import { LiveMatch } from "./live.js";
import { chunks, slidesOf, upNextItem } from "./slides.js";

/**
 * @import { RoundState } from "../../types/room.js"
 * @import { Cup } from "../cup.js"
 */

useStyles("wall");

const SLIDE_MS = 5000;
const STEP_MS = 500;
const UP_NEXT_AT_ONCE = 2;

/**
 * @param {import("../../router.js").Visit} visit
 * @param {import("../feed.js").Feed} feed
 */
export function mount({ root, query, signal }, feed) {
  const overlay = query.get("view") === "overlay";
  const element = h("div", { class: overlay ? "wall overlay" : "wall" });
  /** @type {import("./director.js").Show} */
  let show = {};
  /** @type {LiveMatch | undefined} */
  let live;
  // Both go on from where they were after a match, so that every slide has its turn.
  const elapsed = { slides: 0, upNext: 0 };

  const draw = () => {
    const { cup, status } = feed;
    const match = cup.match(show.match?.id);
    setTitle(cup.name);
    if (status === "gone") return patch(element, notice({ title: t("cup.gone") }, "h1"));
    const foot = footer(cup, status === "offline", turn(elapsed.upNext));
    if (live?.round && match) {
      const stage = h("div", { class: "wall-stage" }, embed(live.element));
      return patch(
        element,
        scoreHeader(live.round, live.faces, cup.name, roundName(cup, match)),
        stage,
        foot,
      );
    }
    patch(element, overlay ? championLine(cup) : slide(cup, turn(elapsed.slides)), foot);
  };
  const direct = () => {
    show = feed.status === "gone" ? {} : nextShow(show, feed.cup, performance.now());
    const code = show.match?.code;
    if (code === live?.code) return false;
    live?.close();
    live = code ? new LiveMatch(code, feed.cup.name, draw) : undefined;
    return true;
  };
  const step = () => {
    if (!live?.round) elapsed.slides += STEP_MS;
    elapsed.upNext += STEP_MS;
    if (live?.lost && !show.until) show = { until: performance.now() + SLIDE_MS };
    const turned = [elapsed.upNext, elapsed.slides].some((ms) => ms % SLIDE_MS === 0);
    if (direct() || turned) draw();
    if (turned && !document.hidden) keepScreenAwake();
  };
  const changed = () => {
    direct();
    draw();
  };

  const timer = setInterval(step, STEP_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    live?.close();
  });
  feed.addEventListener("change", changed, { signal });
  runCountdowns(signal);
  root.append(element);
  changed();
}

/** @param {number} ms */
function turn(ms) {
  return Math.floor(ms / SLIDE_MS);
}

/**
 * @param {Cup} cup
 * @param {number} count of the slides so far
 */
function slide(cup, count) {
  const slides = slidesOf(cup);
  const index = count % slides.length;
  const { title, draw } = slides[index];
  return [
    h(
      "header",
      { class: "wall-head" },
      emblem(cup.format),
      h("h1", null, h("bdi", null, cup.name)),
      h("h2", null, title, slides.length > 1 && h("span", null, `${index + 1}/${slides.length}`)),
    ),
    h("main", { class: "wall-slide" }, draw()),
  ];
}

/**
 * In the order of the boards below.
 * @param {RoundState} round
 * @param {HTMLElement[]} faces by seat
 * @param {string} name the tournament's
 * @param {string} stage
 */
function scoreHeader({ start: { seats }, over }, faces, name, stage) {
  const wins = over?.wins ?? seats.map((seat) => seat.wins);
  const [left, right] = seats.map((entrant, seat) =>
    h("bdi", null, faces[seat], playerName(entrant)),
  );
  const middle = h("div", null, h("h1", null, stage), h("b", null, wins.join("–")));
  return h("header", { class: "wall-score", "aria-label": name }, left, middle, right);
}

/** @param {Cup} cup */
function championLine(cup) {
  const name = listText(medallists(cup)[0].map(({ player }) => nameOf(cup, player)));
  return hasPodium(cup) && h("h1", { class: "champion" }, t("result.winner", { name }));
}

/**
 * @param {Cup} cup
 * @param {boolean} offline
 * @param {number} count of the turns so far
 */
function footer(cup, offline, count) {
  const clock = eventClock(cup);
  const matches = cup.up_next.flatMap((id) => cup.match(id) ?? []);
  const turns = chunks(matches, clock ? 1 : UP_NEXT_AT_ONCE);
  const items = turns[count % turns.length].map((match) => upNextItem(cup, match));
  const content = [
    items.length > 0 && h("h2", null, t("cup.wall.up_next")),
    items.length > 0 && h("ol", null, items),
    clock
      ? h("p", null, clock.label, countdown(clock.until))
      : cup.state === "open" && cup.starts_at !== null && h("p", null, startText(cup)),
  ];
  const trouble = h("p", null, h("span", { class: "spinner" }), t("link.reconnecting"));
  return h("footer", { class: "wall-foot" }, offline ? trouble : content);
}
