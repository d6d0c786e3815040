// One tournament's page, for its players, its organisers and anyone else. With `?view=`, its wall.

import { t } from "../../i18n.js";
import { keepScreenAwake } from "../../input/wake-lock.js";
import { loadCode, refresh } from "../../router.js";
import { rulesSummary } from "../../rules/summary.js";
// Loaded before the tap on Join, which is what lets a browser sound the call.
import "../../sound/synth.js";
import { runCountdowns, serverTime } from "../../tournaments/clock.js";
import { isCheckingIn, isUnderWay } from "../../tournaments/cup.js";
import { entrantsView } from "../../tournaments/entrants.js";
import { isMissing, openFeed } from "../../tournaments/feed.js";
import { stateBadge } from "../../tournaments/listing.js";
import { matchCard } from "../../tournaments/match-card.js";
import { focalMatch, matchesView, narrow } from "../../tournaments/matches.js";
import { nextCard } from "../../tournaments/next-card.js";
import { desk } from "../../tournaments/organiser/desk.js";
import { clockButtons } from "../../tournaments/organiser/match.js";
import { Page } from "../../tournaments/page.js";
import { button, emblem, TROPHY } from "../../tournaments/parts.js";
import { hasPodium, podium } from "../../tournaments/podium.js";
import { exportButtons, invitation } from "../../tournaments/share.js";
import { standingsView } from "../../tournaments/standings.js";
import { durationText, listText } from "../../tournaments/words.js";
import { segmented } from "../../ui/controls.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { page as frame, noticePage, setTitle } from "../../ui/page.js";
import { patch } from "../../ui/patch.js";
import { useStyles } from "../../ui/resources.js";

/** @import { TournamentMatch } from "../../types/api.js" */

useStyles("cup-page");

const UNDER_WAY_SHOWN = 4;

/** @param {import("../../router.js").Visit} visit */
export async function mount(visit) {
  const { root, params, query, signal } = visit;
  const wall = ["projector", "overlay"].includes(query.get("view") ?? "");
  const feed = await openFeed(params.id, signal).catch((error) => {
    if (isMissing(error)) return undefined;
    // Nobody stands by a wall to press Try again.
    if (wall) setTimeout(() => signal.aborted || refresh(), 5000);
    throw error;
  });
  if (!feed) return root.append(missing());
  if (wall) {
    const code = await loadCode(() => import("../../tournaments/wall/index.js"), signal);
    return signal.aborted ? undefined : code.mount(visit, feed);
  }

  const body = h("div", { class: "stack" });
  let checkingIn = false;
  /** @param {Page} page */
  const draw = (page) => {
    if (feed.status === "gone") return root.replaceChildren(missing());
    const { cup, me } = page;
    checkingIn = isCheckingIn(cup, serverTime());
    setTitle(cup.name);
    const isCalled = () => body.querySelector('[data-next="called"]') !== null;
    const wasCalled = isCalled();
    patch(body, view(page, feed.status === "offline"));
    if (isCalled() && !wasCalled) scrollTo(0, 0);
    // A phone that has locked itself hears no call.
    if (cup.state !== "finished" && cup.entrant(me)?.status === "in" && !document.hidden)
      keepScreenAwake();
  };
  const page = new Page(feed, draw, signal);
  narrow.addEventListener("change", page.redraw, { signal });
  runCountdowns(signal);
  const timer = setInterval(
    () => isCheckingIn(page.cup, serverTime()) !== checkingIn && page.redraw(),
    1000,
  );
  signal.addEventListener("abort", () => clearInterval(timer));
  root.append(frame({ class: "cup" }, body));
  page.redraw();
  scrollBracket(page, body);
}

function missing() {
  const actions = h("a", { class: "button primary", href: "tournaments" }, t("nav.tournaments"));
  return noticePage({ title: t("cup.gone"), text: t("cup.gone_text"), picture: TROPHY, actions });
}

/**
 * A wide bracket opens at the round that matters.
 * @param {Page} page
 * @param {Element} body
 */
function scrollBracket(page, body) {
  const bracket = body.querySelector(".bracket");
  const card = bracket?.querySelector(`[data-match="${focalMatch(page)?.id}"]`);
  if (!bracket || !card) return;
  bracket.scrollLeft =
    card.getBoundingClientRect().right - bracket.getBoundingClientRect().right + 40;
}

/**
 * @param {Page} page
 * @param {boolean} offline
 */
function view(page, offline) {
  const { cup, organises } = page;
  const open = cup.state === "open";
  /** @type {(key: string, title: string, content: import("../../ui/dom.js").Children) => HTMLElement} */
  const panel = (key, title, content) =>
    h("section", { class: `${key} panel stack` }, h("h2", { class: "eyebrow" }, title), content);
  const inviting = open && panel("inviting", t("cup.invite"), invitation(cup));
  return [
    heading(page),
    offline &&
      h(
        "p",
        { class: "offline row", role: "status" },
        h("span", { class: "spinner" }),
        t("cup.offline"),
      ),
    h(
      "div",
      { class: "cup-top", "data-stage": cup.state },
      h("div", { class: "column" }, nextCard(page), open && organises && desk(page)),
      h(
        "div",
        { class: "column" },
        open && organises && inviting,
        hasPodium(cup) && h("div", { class: "ceremony panel" }, podium(cup)),
        open &&
          panel("entered", t("cup.players", { count: cup.entrants.length }), entrantsView(page)),
        open && !organises && inviting,
        cup.state === "running" && organises && desk(page),
        cup.state === "running" && underWay(page),
      ),
    ),
    !open && tabs(page),
    cup.state === "finished" && panel("exports", t("cup.export"), exportButtons(cup)),
    cup.state === "finished" && organises && desk(page),
  ];
}

/** @param {Page} page */
function heading(page) {
  const { cup } = page;
  const { name, format, state, room, organisers, finals_first_to: finals } = cup;
  const facts = [
    t(`cup.format.${format}`),
    format === "arena" && cup.duration_seconds && durationText(cup.duration_seconds),
    rulesSummary(/** @type {any} */ (cup.settings)),
    cup.knockout && finals && t("cup.final_to", { count: finals }),
  ];
  const names = listText(organisers.map((organiser) => organiser.name ?? t("profile.deleted")));
  const share = () =>
    page.open(() => ({
      title: t("cup.invite"),
      content: [invitation(page.cup), exportButtons(page.cup)],
    }));
  return h(
    "header",
    { class: "cup-head" },
    emblem(format),
    h("h1", null, h("bdi", null, name)),
    state !== "open" &&
      h(
        "button",
        { class: "button share", onclick: share },
        icon("link"),
        h("span", null, t("cup.share")),
      ),
    h(
      "p",
      { class: "muted" },
      stateBadge(cup.paused_until ? "paused" : state),
      facts.filter(Boolean).join(" · "),
      names && ` · ${t("cup.run_by", { names })}`,
      room && [" · ", h("a", { href: `room/${encodeURIComponent(room)}` }, room)],
    ),
  );
}

/**
 * An organiser sees every match that waits for someone. Others see a few, to watch.
 * @param {Page} page
 */
function underWay(page) {
  const { cup, organises, me } = page;
  const entrant = cup.entrant(me);
  const order = organises ? ["held", "called", "playing"] : ["playing", "called", "held"];
  const matches = cup.matches
    .filter(
      (match) =>
        isUnderWay(match) && (organises || ![entrant?.next, entrant?.waits_for].includes(match.id)),
    )
    .sort(
      (a, b) =>
        order.indexOf(a.state) - order.indexOf(b.state) ||
        Number(b.id === cup.spotlight) - Number(a.id === cup.spotlight),
    );
  const shown = page.looking.allLive ? matches : matches.slice(0, UNDER_WAY_SHOWN);
  if (shown.length === 0) return null;
  /** @param {TournamentMatch} match */
  const item = (match) => {
    const buttons = organises ? clockButtons(page, match, "small") : [];
    return h(
      "li",
      { "data-key": match.id },
      matchCard(page, match, true),
      buttons.length > 0 && h("div", { class: "row even" }, buttons),
    );
  };
  return h(
    "section",
    { class: organises ? "under-way panel stack" : "under-way optional panel stack" },
    h("h2", { class: "eyebrow" }, t("cup.under_way")),
    h("ol", { class: "match-list" }, shown.map(item)),
    shown.length < matches.length &&
      button(
        t("cup.show_all", { count: matches.length }),
        () => page.look({ allLive: true }),
        "quiet small",
      ),
  );
}

/** @param {Page} page */
function tabs(page) {
  const { cup } = page;
  if (cup.standings.length === 0) return null;
  /** @type {Record<string, (page: Page) => import("../../ui/dom.js").Children>} */
  const views = cup.knockout
    ? { bracket: matchesView, standings: standingsView, players: entrantsView }
    : { standings: standingsView, matches: matchesView, players: entrantsView };
  const names = Object.keys(views);
  const tab = names.find((name) => name === page.looking.tab) ?? names[0];
  return h(
    "section",
    { class: "cup-tabs stack", "aria-label": t(`cup.tab.${tab}`) },
    segmented({
      label: t("cup.tabs"),
      options: names.map((name) => [name, t(`cup.tab.${name}`)]),
      value: tab,
      onChange: (name) => page.look({ tab: name }),
    }),
    h("h2", { class: "visually-hidden" }, t(`cup.tab.${tab}`)),
    views[tab](page),
  );
}
