// What can be done with another player: challenging, watching, following and blocking.

import { t } from "../i18n.js";
import { api } from "../net/api.js";
import { identity } from "../net/identity.js";
import { onSite, sendToSite, social } from "../net/site.js";
import { ROOM_ONLY, rulesEditor } from "../rules/form.js";
import { rulesSummary } from "../rules/summary.js";
import { browserStorage } from "../storage.js";
import { toggle } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { embed, patch } from "../ui/patch.js";
import { sendChallenge } from "./challenges.js";
import { face } from "./faces.js";

/** @import { HeadToHead, Person, Profile } from "../types/api.js" */

/**
 * @param {{ id: string, name: string } | Person} who
 * @param {object | null} [settings]
 */
export function personDialog(who, settings) {
  const { id, name } = who;
  /** @type {{ person?: Person, record?: HeadToHead | null }} */
  const known = { person: "rating" in who ? who : undefined };
  const life = new AbortController();
  const { signal } = life;

  const summary = h("summary");
  /** @param {import("../rules/styles.js").Values} value */
  const summarise = (value) => setText(summary, t("people.terms", { rules: rulesSummary(value) }));
  const rules = rulesEditor({
    value: settings ?? browserStorage.get("challenge-rules") ?? {},
    omit: ROOM_ONLY,
    onChange: summarise,
  });
  summarise(rules.value);
  const terms = h("details", { class: "terms" }, summary, rules.element);
  const challenge = () => {
    browserStorage.set("challenge-rules", rules.value);
    sendChallenge(who, rules.value);
    dialog.close();
  };

  const body = h("div", { class: "stack" });
  const draw = () => {
    const { person, record } = known;
    const [own, blocked] = [id === identity().id, social().blocks.includes(id)];
    const open = !own && !blocked && !(person && !person.doing) && !identity().ended;
    const primary = { class: "button primary", autofocus: true, onclick: challenge };
    /** @type {(href: string, ...content: (Node | string)[]) => HTMLElement} */
    const link = (href, ...content) => {
      // A new tab keeps the player's place in a room.
      const target = document.querySelector(".arena") && "_blank";
      return h("a", { class: "button", href, target, "data-key": href }, content);
    };
    patch(
      body,
      h("div", { class: "person large" }, person && face(person, record)),
      h(
        "div",
        { class: "row" },
        open && h("button", primary, icon("bolt"), t("people.challenge")),
        !own && person?.game && link(`watch/${person.game}`, icon("eye"), t("people.watch")),
        link(`player/${id}`, t("people.profile")),
      ),
      open && embed(terms),
      !own && !identity().ended && relations(id, blocked),
    );
  };
  draw();
  const dialog = openDialog({ title: name, class: "person-dialog" }, body);
  dialog.addEventListener("close", () => life.abort());
  // A dialog that goes with its screen is never closed.
  onSite(({ type, about, seat }) => {
    if (!dialog.isConnected) life.abort();
    else if (type === "start" && typeof seat === "number") dialog.close();
    else if (type === "social" || about === "social") draw();
  }, signal);

  Promise.all([api(`players/${id}`, { signal }), api(`online?players=${id}`, { signal })]).then(
    (/** @type {[Profile, { players: Person[] }]} */ [{ player, against }, { players }]) => {
      known.person = players[0] ?? player;
      known.record = against && against.wins + against.losses > 0 ? against : null;
      draw();
    },
    () => {},
  );
}

/**
 * @param {string} player
 * @param {boolean} blocked
 */
function relations(player, blocked) {
  const follow = toggle({
    label: t("people.follow"),
    hint: t("people.follow_hint"),
    value: social().follows.includes(player),
    onChange: (followed) => sendToSite({ type: "follow", player, followed }),
  });
  const block = toggle({
    label: t("people.block"),
    hint: t("people.block_hint"),
    value: blocked,
    onChange: (blocked) => sendToSite({ type: "block", player, blocked }),
  });
  return [
    !blocked && h("div", { "data-key": "follow" }, follow),
    h("div", { "data-key": "block" }, block),
  ];
}
