// A live duel for the home page's backdrop, and the link that leads to it.

import { t } from "../../i18n.js";
import { WatchLink } from "../../net/watch-link.js";
import { gameAddress, gameTitle } from "../../people/faces.js";
import { h } from "../../ui/dom.js";

/**
 * Follows a game until it ends or `life` is aborted.
 * @param {import("../../types/api.js").LiveGame} game
 * @param {ConstructorParameters<typeof WatchLink>[0]} session is freed at the end
 * @param {{ hero: HTMLElement, life: AbortController, onRefused: () => void }} options
 */
export function putOnAir(game, session, { hero, life, onRefused }) {
  const badge = h("span", { class: "doing", "data-doing": "playing" }, t("people.live"));
  const caption = h("a", { class: "on-air", href: gameAddress(game) }, badge, gameTitle(game));
  /** @param {{ type: string }} message */
  const hear = ({ type }) => {
    if (type === "start") hero.append(caption);
    if (type === "error") onRefused();
    if (["error", "result", "watch_over"].includes(type)) life.abort();
  };
  const link = new WatchLink(session, { game: game.id, glance: true }, hear, life.signal);
  life.signal.addEventListener("abort", () => {
    caption.remove();
    link.session.free();
  });
  return link;
}
