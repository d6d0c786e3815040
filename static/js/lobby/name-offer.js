// For someone who came by an invite on their first visit: a field for a name of their own.

import { me } from "../game/state.js";
import { t } from "../i18n.js";
import { field, iconButton } from "../ui/controls.js";
import { h } from "../ui/dom.js";

/**
 * It never takes the focus, so that it can be ignored.
 * @param {import("../types/room.js").State} state
 * @param {import("../game/arena.js").Arena} arena
 */
export function nameOffer(state, { send, dispatch }) {
  const self = me(state);
  if (!state.offersName || !self || self.claimed || self.muted) return null;
  if (state.chat.policies?.generated_names) return null;
  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send({ type: "rename", name: String(new FormData(event.target).get("name")) });
  };
  const { name } = self;
  const input = { name: "name", placeholder: name, required: true, autocomplete: "nickname" };
  return h(
    "form",
    { class: "name-offer joined", onsubmit },
    field(t("lobby.name_offer"), h("input", { ...input, enterkeyhint: "done" })),
    h("button", { class: "button" }, t("lobby.name_offer.use")),
    iconButton("close", t("lobby.name_offer.keep", { name }), () =>
      dispatch({ type: "keep_name" }),
    ),
  );
}
