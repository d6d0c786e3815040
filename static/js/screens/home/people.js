// Who is here, and what is on.

import { t } from "../../i18n.js";
import { identity } from "../../net/identity.js";
import { social } from "../../net/site.js";
import { followOnline, followOwnPeople, headCount } from "../../people/online.js";
import { loadCode } from "../../router.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { patch } from "../../ui/patch.js";

/** @import { LiveGame, OnlineList, OwnPeople } from "../../types/api.js" */

const FACES = 12;
const GAMES = 3;

/**
 * @param {(games: LiveGame[]) => void} onGames
 * @param {AbortSignal} signal
 */
export function whoIsHere(onGames, signal) {
  const strip = h("section", { class: "panel here", "aria-label": t("people.online") });
  const live = h("section", { class: "panel brief", hidden: true });
  /** @type {OnlineList | undefined} */
  let list;
  /** @type {OwnPeople["following"]} */
  let following = [];

  /** Fetched once there is someone to show. @type {typeof import("../../people/lists.js") | undefined} */
  let looks;

  const draw = async () => {
    const isOther = (/** @type {{ id: string }} */ { id }) => id !== identity().id;
    if (!looks && (list?.players.some(isOther) || list?.games.length)) {
      looks = await loadCode(() => import("../../people/lists.js"), signal).catch(() => undefined);
    }
    const faces = (list?.players.filter(isOther) ?? []).map((person) =>
      looks?.personItem(person, following.find(({ id }) => id === person.id)?.record),
    );
    const hidden = social().appear_offline && h("span", { class: "hint" }, t("people.you_hide"));
    patch(
      strip,
      h("p", { class: "head-count" }, list && headCount(list), hidden),
      faces.length > 0
        ? h("ul", null, faces)
        : h("p", { class: "hint" }, list && t("people.alone")),
      h("a", { class: "button quiet small", href: "people" }, t("people.title"), icon("right")),
    );
    const games = list?.games.slice(0, GAMES) ?? [];
    live.hidden = games.length === 0;
    patch(live, h("h2", { class: "eyebrow" }, t("people.live")), looks?.gameList(games));
  };
  draw();
  followOnline(
    FACES,
    (now) => {
      list = now;
      draw();
      onGames(now.games);
    },
    signal,
  );
  followOwnPeople((own) => {
    following = own.following;
    draw();
  }, signal);
  return { strip, live };
}
