// Challenges, on whichever screen the player is. All of their tabs show one, and the tab that sent
// or accepted it goes to the room.

import { errorText, t } from "../i18n.js";
import { sendToSite } from "../net/site.js";
import { navigate } from "../router.js";
import { rulesSummary } from "../rules/summary.js";
import { cues } from "../sound/cues.js";
import { tabStorage } from "../storage.js";
import { closeCall, goToRoom, isInContest, showCall } from "../ui/calls.js";
import { formatRating } from "../ui/records.js";
import { useStrings } from "../ui/resources.js";
import { toast } from "../ui/toast.js";

/**
 * @import { Person } from "../types/api.js"
 * @import { SiteMessage } from "../net/site.js"
 */

useStrings("people");
useStrings("policy");

const NEWS_MS = 5000;
/** As long as a new room waits for its first member. */
const JOIN_MS = 15_000;
const MAX_REMEMBERED = 20;

/** The names of those whom the player has challenged, by their ids. @type {Map<string, string>} */
const challenged = new Map();
/** The ids of the player's own challenges that are on show. @type {Set<string>} */
const sent = new Set();

/**
 * @param {{ id: string, name: string }} who
 * @param {object} settings
 */
export function sendChallenge({ id, name }, settings) {
  challenged.set(id, name);
  remember(`to ${id}`);
  sendToSite({ ...settings, type: "challenge", player: id });
}

/** @param {SiteMessage} message */
export function hear(message) {
  if (message.type === "challenged") offer(message, performance.now() + message.expires_ms);
  else if (message.type === "challenging") wait(message);
  else if (message.type === "challenge_over") over(message);
  else if (message.type === "matched") matched(message);
  else if (message.type === "game_wanted") invite();
  else toast(errorText(message));
}

/**
 * @param {SiteMessage} message
 * @param {number} until
 */
function offer(message, until) {
  const { challenge, settings } = message;
  /** @type {Person} */
  const from = message.from;
  const forfeits = isInContest();
  /** @param {boolean} accept */
  const answer = (accept) => {
    // A match has begun since the button was labelled.
    if (accept && isInContest() && !forfeits) return offer(message, until);
    if (accept) remember(`accepted ${challenge}`);
    sendToSite({ type: "answer_challenge", challenge, accept });
  };
  const about = [from.bot && t("common.bot"), from.rated_games > 0 && formatRating(from)];
  const accept = {
    label: t(forfeits ? "challenge.forfeit" : "challenge.accept"),
    run: () => answer(true),
  };
  const decline = { label: t("challenge.decline"), run: () => answer(false) };
  showCall({
    key: challenge,
    text: t("challenge.from", { name: from.name }),
    detail: [...about, rulesSummary(settings)].filter(Boolean).join(" · "),
    actions: forfeits ? [decline, accept] : [{ ...accept, primary: true }, decline],
    ms: Math.max(1, until - performance.now()),
  });
}

/** @param {SiteMessage} message */
function wait({ challenge, to, settings, expires_ms }) {
  if (forget(`to ${to.id}`)) remember(`sent ${challenge}`);
  challenged.set(to.id, to.name);
  sent.add(challenge);
  const run = () => sendToSite({ type: "withdraw_challenge", challenge });
  showCall({
    key: challenge,
    text: t("challenge.waiting", { name: to.name }),
    detail: rulesSummary(settings),
    actions: [{ label: t("challenge.withdraw"), run }],
    ms: Math.max(1, expires_ms),
    quiet: true,
  });
}

/** @param {SiteMessage} message */
function over({ challenge, reason, player }) {
  closeCall(challenge);
  const name = challenged.get(player);
  // Someone who is offline was never sent it.
  const isOwn = sent.delete(challenge) || forget(`to ${player}`);
  challenged.delete(player);
  if (forget(`accepted ${challenge}`)) toast(errorText({ code: "no_such_challenge" }));
  if (!isOwn || !name || reason === "withdrawn") return;
  const actions = [{ label: t("common.close"), run() {} }];
  const text = t(`challenge.${reason}`, { name });
  showCall({ key: `over ${challenge}`, text, actions, ms: NEWS_MS, quiet: true });
}

/** @param {SiteMessage} message */
function matched({ challenge, code }) {
  closeCall(challenge);
  const [wasShown, isFromHere] = [sent.delete(challenge), forget(`sent ${challenge}`)];
  if (forget(`accepted ${challenge}`)) goToRoom(code);
  else if (isFromHere && !isInContest()) {
    cues.notice();
    goToRoom(code);
  } else if (wasShown || isFromHere) {
    const label = t(isInContest() ? "challenge.forfeit_join" : "home.join");
    const actions = [
      { label: t("common.close"), run() {} },
      { label, run: () => goToRoom(code) },
    ];
    showCall({ key: challenge, text: t("challenge.accepted"), actions, ms: JOIN_MS });
  }
}

/** Not in a lobby, where the player has company or waits for it. */
function invite() {
  if (/\/(r|room)\//.test(location.pathname)) return;
  const actions = [
    { label: t("common.play"), primary: true, run: () => navigate("quick") },
    { label: t("challenge.not_now"), run() {} },
  ];
  const words = { text: t("challenge.wanted"), detail: t("home.quick_text") };
  showCall({ key: "wanted", ...words, actions, ms: JOIN_MS });
}

/**
 * Notes what this tab has done, for after a reload too.
 * @param {string} deed
 */
function remember(deed) {
  tabStorage.set("challenges", [...deeds(), deed].slice(-MAX_REMEMBERED));
}

/**
 * @param {string} deed
 * @returns {boolean} whether it had been noted
 */
function forget(deed) {
  const all = deeds();
  const others = all.filter((other) => other !== deed);
  tabStorage.set("challenges", others);
  return others.length < all.length;
}

/** @returns {string[]} */
function deeds() {
  return tabStorage.get("challenges") ?? [];
}
