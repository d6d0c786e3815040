// Calls a player to their match on whatever page they are: by a card, a sound and the tab's title.

import { t } from "../i18n.js";
import { onSite } from "../net/site.js";
import { leaveFor, navigate } from "../router.js";
import { startSound, tone } from "../sound/synth.js";
import { browserStorage } from "../storage.js";
import { closeCall, isInContest, showCall } from "../ui/calls.js";
import { useStrings } from "../ui/resources.js";
import { serverTime, setServerTime, timeLeft } from "./clock.js";

/**
 * @import { TournamentCall } from "../types/api.js"
 *
 * @typedef {object} Due
 * @property {Exclude<TournamentCall, { type: "call_over" }>} call
 * @property {number} rungAt
 * @property {boolean} [unconfirmed] the connection is new, and the server has not repeated the call
 * @property {boolean} [answered] the player has been in its room since the server last sent it
 * @property {boolean} [dismissed]
 */

useStrings("tournaments");

const RING_EVERY_MS = 15_000;
const TICK_MS = 1000;
/** After a hello the server repeats each call that still stands, well within this. */
const REPEAT_MS = 5000;

/** By tournament. @type {Map<string, Due>} */
const dues = new Map();
let [ticker, sweeper] = [0, 0];

onSite(({ type }) => type === "welcome" && awaitRepeats());

/** @param {TournamentCall} message */
export function hear(message) {
  const { tournament, match } = message;
  const known = dues.get(tournament);
  const same = known?.call.match === match ? known : undefined;
  if (message.type === "call_over") return same && end(tournament);
  setServerTime(message.now);
  const repeated = same?.call.code === message.code && same;
  dues.set(tournament, {
    rungAt: -Infinity,
    ...repeated,
    call: message,
    unconfirmed: false,
    answered: false,
  });
  ticker ||= setInterval(show, TICK_MS);
  show();
}

/** A call may have ended while there was no connection. */
function awaitRepeats() {
  for (const due of dues.values()) due.unconfirmed = true;
  clearTimeout(sweeper);
  sweeper = setTimeout(() => {
    for (const [tournament, { unconfirmed }] of dues) if (unconfirmed) end(tournament);
  }, REPEAT_MS);
  show();
}

/** @param {string} tournament */
function end(tournament) {
  dues.delete(tournament);
  closeCall(`tournament ${tournament}`);
  if (dues.size > 0) return;
  clearInterval(ticker);
  ticker = 0;
}

function show() {
  for (const [tournament, due] of dues) {
    const { code, state, opponent, name, deadline } = due.call;
    const key = `tournament ${tournament}`;
    const query = new URLSearchParams(location.search);
    const there = location.pathname.endsWith(`/r/${code}`) && !query.has("watch");
    // A room that closes takes the connection with it, so the end of its call may never be heard.
    due.answered ||= there;
    if (due.answered || due.dismissed || query.has("view")) {
      closeCall(key);
      continue;
    }
    // The player may have their seat in another tab.
    const quiet =
      state === "playing" || (code !== null && browserStorage.get("seated-in") === code);
    const left = state === "called" && deadline && timeLeft(deadline - serverTime());
    const seat = {
      label: t(state === "playing" ? "cup.return" : "cup.take_seat"),
      primary: true,
      run: () => go(due),
    };
    const dismiss = {
      label: t("common.close"),
      run: () => Object.assign(due, { dismissed: true }),
    };
    showCall({
      key,
      text: t(`cup.call.${state}`, { name: opponent || t("profile.deleted") }),
      detail: [left, name].filter(Boolean).join(" · "),
      actions: state === "held" ? [dismiss] : quiet ? [seat, dismiss] : [seat],
      quiet,
    });
    const again = state === "called" || due.rungAt === -Infinity;
    if (!quiet && again && performance.now() - due.rungAt > RING_EVERY_MS) ring(due);
  }
}

/** @param {Due} due */
function go({ call: { code, tournament } }) {
  // A solo game is saved as it stands. Only a match against people is worth a question.
  (isInContest() ? leaveFor : navigate)(`r/${code}?t=${tournament}`);
}

/** @param {Due} due */
async function ring(due) {
  due.rungAt = performance.now();
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.([200, 100, 200]);
  await startSound();
  // Where sound is blocked, that settles at the next tap, which may be the answer.
  if (performance.now() - due.rungAt > TICK_MS) return;
  for (const [index, note] of [7, 12, 16, 19, 16, 19].entries()) {
    tone(note, { ms: 260, gain: 0.3, delay: 350 + index * 130 });
  }
}
