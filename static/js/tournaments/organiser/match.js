// What an organiser can do about one match.

import { t } from "../../i18n.js";
import { ApiError } from "../../net/api.js";
import { toggle } from "../../ui/controls.js";
import { confirmAction } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { toast } from "../../ui/toast.js";
import { isUnderWay } from "../cup.js";
import { button } from "../parts.js";
import { durationText, nameOf, pairName, roundName } from "../words.js";

/**
 * @import { TournamentMatch as Match } from "../../types/api.js"
 * @import { Cup } from "../cup.js"
 * @import { Page } from "../page.js"
 *
 * @typedef {{ action: string, method: string, path: string, body?: object }} Ruling
 */

const EXTRA_SECONDS = 120;

/**
 * @param {Page} page
 * @param {Match} match
 */
export function matchControls(page, match) {
  const { id, state, featured } = match;
  const rulings = rulingsOn(page.cup, match).map((ruling) =>
    button(ruling.action, () => rule(page, match, ruling)),
  );
  const feature = toggle({
    label: t("cup.feature"),
    hint: t("cup.feature_hint"),
    value: featured,
    onChange: (on) =>
      page.act("PUT", `matches/${id}/featured`, { featured: on, held: on && state !== "playing" }),
  });
  const clock = clockButtons(page, match, "");
  return h(
    "section",
    { class: "controls stack" },
    h("h3", { class: "eyebrow" }, t("cup.organiser")),
    clock.length > 0 && h("div", { class: "row even" }, clock),
    state !== "done" && feature,
    rulings.length > 0 && h("div", { class: "row even" }, rulings),
  );
}

/**
 * For a match that is called or held: more time, or the call that it waits for.
 * @param {Page} page
 * @param {Match} match
 * @param {string} look
 */
export function clockButtons(page, { id, state, deadline }, look) {
  const release = () => page.act("PUT", `matches/${id}/featured`, { featured: true, held: false });
  const extend = () => page.act("POST", `matches/${id}/extend`, { seconds: EXTRA_SECONDS });
  return [
    ...(state === "held" ? [button(t("cup.release"), release, `primary ${look}`)] : []),
    ...(deadline ? [button(`+${durationText(EXTRA_SECONDS)}`, extend, look)] : []),
  ];
}

/**
 * @param {Cup} cup
 * @param {Match} match
 * @returns {Ruling[]}
 */
function rulingsOn(cup, { id, players, state, winner, ending }) {
  if (players.includes(null)) return [];
  const path = `matches/${id}`;
  const done = state === "done";
  const wins = players
    .filter((player) => player !== winner)
    .map((player) => ({
      action: t("cup.give_to", { name: nameOf(cup, player) }),
      method: "PUT",
      path,
      body: { winner: player },
    }));
  const draw = { action: t("cup.call_draw"), method: "PUT", path, body: { draw: true } };
  const again = { action: t("cup.play_again"), method: "POST", path: `${path}/replay` };
  const drawn = done && !winner && ending !== "absent";
  const replayable = state === "playing" || (done && cup.format !== "arena");
  return [...wins, ...(cup.knockout || drawn ? [] : [draw]), ...(replayable ? [again] : [])];
}

/**
 * Says what a ruling would undo, and makes it only if it then undoes just that.
 * @param {Page} page
 * @param {Match} match
 * @param {Ruling} ruling
 */
async function rule(page, match, { action, method, path, body }) {
  const preview = await page.act(method, path, { ...body, preview: true });
  if (!preview || page.signal.aborted) return;
  const { undoes } = preview;
  const { cup } = page;
  const text = [
    match.state === "playing" && t("cup.undo.stops_this"),
    match.state === "done" && t("cup.undo.replaces_this"),
    undoes.length > 0 ? t("cup.undo.some", { count: undoes.length }) : t("cup.undo.none"),
  ];
  const details =
    undoes.length > 0 &&
    h(
      "ul",
      { class: "undone", tabindex: 0 },
      undoes.map((id) => undone(cup, id)),
    );
  const words = { title: pairName(cup, match), text: text.filter(Boolean).join(" "), action };
  if (!(await confirmAction({ ...words, details }))) return;
  try {
    await page.send(method, path, { ...body, undoes });
    page.close();
    toast(t("cup.ruled"));
  } catch (error) {
    // Play went on while the organiser was reading.
    const outdated = error instanceof ApiError && error.code === "undoes_more";
    if (outdated) await rule(page, match, { action, method, path, body });
    else page.refuse(error);
  }
}

/**
 * @param {Cup} cup
 * @param {string} id
 */
function undone(cup, id) {
  const match = cup.match(id);
  if (!match) return h("li", null, t("cup.match_number", { number: id }));
  const fate = match.state === "done" ? "wiped" : isUnderWay(match) ? "stopped" : "redrawn";
  return h(
    "li",
    null,
    h("b", null, pairName(cup, match)),
    h("span", { class: "hint" }, `${roundName(cup, match)} · ${t(`cup.undo.${fate}`)}`),
  );
}
