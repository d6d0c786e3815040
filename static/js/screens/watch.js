// A quick match or a solo game, seen from outside its room.

import { openArena } from "../game/arena.js";
import { initialState } from "../game/state.js";
import { errorText, t } from "../i18n.js";
import { enterSite } from "../net/site.js";
import { WatchLink } from "../net/watch-link.js";
import { h } from "../ui/dom.js";
import { noticePage } from "../ui/page.js";
import { useStrings, useStyles } from "../ui/resources.js";

/** @import { News } from "../types/room.js" */

useStyles("people");
useStrings("people");

/** @param {import("../router.js").Visit} visit */
export async function mount(visit) {
  await enterSite();
  if (visit.signal.aborted) return;
  const life = new AbortController();
  visit.signal.addEventListener("abort", () => life.abort());
  const others = () => h("a", { class: "button primary", href: "people" }, t("people.more_games"));

  /** @type {(tell: (news: News) => void) => (message: any) => void} */
  const asRoom = (tell) => {
    /** The arena draws a room, so the game is given one with nobody in it. @type {any} */
    const room = { type: "room", code: "", players: [], queue: [], spectators: [], watching: 0 };
    let hasResult = false;
    return (message) => {
      const { type } = message;
      if (type === "watching") {
        Object.assign(room, { rated: message.rated, settings: message.settings });
        tell({ type: "status", state: "online" });
        tell({ type: "entered" });
      } else if (type === "error" || (type === "watch_over" && !hasResult)) {
        life.abort();
        const text = errorText(message.code === "room_full" ? message : { code: "not_watchable" });
        visit.root.replaceChildren(
          noticePage({ title: t("people.no_game"), text, actions: others() }),
        );
      } else {
        if (type === "start" || type === "result") {
          hasResult = type === "result";
          tell({ ...room, mode: message.mode, state: hasResult ? "lobby" : "playing" });
        }
        tell(message);
      }
    };
  };

  const request = { game: visit.params.game.toUpperCase() };
  const arena = await openArena(
    { ...visit, signal: life.signal },
    {
      entry: (session, tell, signal) => new WatchLink(session, request, asRoom(tell), signal),
      state: initialState(),
      view({ round }) {
        const { mode, seats = [] } = round?.start ?? {};
        const title = seats.length === 1 && `${seats[0].name} · ${t(`mode.${mode}`)}`;
        return { title: title || t("people.watching"), result: { actions: others() } };
      },
      react() {},
    },
  );
  arena?.element.classList.add("onlooking");
}
