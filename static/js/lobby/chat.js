// A room's chat: a panel in the lobby, and a drawer during a match.

import { everyone, isSteering, me } from "../game/state.js";
import { t } from "../i18n.js";
import { reportButton } from "../report/open.js";
import { iconButton, select } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { emblem } from "../ui/emblem.js";
import { icon } from "../ui/icons.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { teamMark } from "../ui/team-mark.js";
import { memberTag } from "./members.js";
import { translatePhrase } from "./phrases.js";
import { visibleLines } from "./situation.js";

/**
 * @import { Arena } from "../game/arena.js"
 * @import { State } from "../types/room.js"
 */

useStyles("chat");
useStrings("policy");

const MAX_LENGTH = 200;

/**
 * @param {State} state
 * @param {Arena} arena
 */
export function chatButton({ chat: { open, unread } }, { dispatch }) {
  const button = iconButton("chat", t("chat.title"), () =>
    dispatch({ type: "chat_drawer", open: !open }),
  );
  button.dataset.key = "chat";
  button.ariaExpanded = String(open);
  button.classList.toggle("unread", unread);
  return button;
}

/**
 * @param {State} state
 * @param {Arena} arena
 */
export function chatPanel(state, arena) {
  const title = h("h2", { class: "eyebrow" }, t("chat.title"));
  return h("section", { class: "chat panel" }, title, log(state, arena), form(state, arena, false));
}

/**
 * @param {State} state
 * @param {Arena} arena
 */
export function chatDrawer(state, arena) {
  const close = () => arena.dispatch({ type: "chat_drawer", open: false });
  const people = () => arena.dispatch({ type: "dialog", dialog: { kind: "people" } });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    if (event.key !== "Escape" || event.isComposing) return;
    // The same key would go on to pause the game.
    event.stopPropagation();
    close();
  };
  return h(
    "section",
    { class: "chat panel drawer", onkeydown },
    h(
      "header",
      null,
      h("h2", { class: "eyebrow" }, t("chat.title")),
      h("button", { class: "button small", onclick: people }, icon("users"), t("lobby.people")),
      iconButton("close", t("common.close"), close),
    ),
    log(state, arena),
    form(state, arena, true),
  );
}

/**
 * @param {State} state
 * @param {Arena} arena
 */
function log(state, arena) {
  const { room, chat, inside } = state;
  const host = everyone(state).find(({ host }) => host)?.member;
  const inPhrases = chat.policies?.chat === "phrases";
  const said = visibleLines(state).map(({ key, id, player, member, name, text, team }) =>
    h(
      "p",
      { class: member === room?.you && "own", "data-key": key, "data-team": team },
      memberTag(member, member === host),
      emblem(player, name),
      h(
        "span",
        null,
        team !== undefined && [
          h("b", { class: "to-team" }, teamMark(team, true), t("chat.team")),
          " ",
        ],
        h("bdi", null, name),
        " ",
        h("span", { dir: "auto" }, inPhrases ? translatePhrase(text) : text),
      ),
      flag({ id, player, name, text }, state, arena),
    ),
  );
  const waiting = (inside ? [] : chat.unsent).map(({ text }) =>
    h(
      "p",
      { class: "unsent" },
      h("span", { class: "spinner", role: "img", "aria-label": t("chat.unsent") }),
      h("span", { dir: "auto" }, text),
    ),
  );
  const region = { class: "log", role: "log", tabindex: 0, "aria-label": t("chat.title") };
  const days = chat.policies?.log_days ?? 0;
  return [
    h("div", region, h("div", { "data-empty": t("chat.empty") }, said, waiting)),
    days > 0 && h("p", { class: "hint", role: "status" }, t("chat.logged", { count: days })),
  ];
}

/**
 * Reports another player's line. The host can also delete any line with it.
 * @param {Pick<import("../types/room.js").Line, "id" | "player" | "name" | "text">} line
 * @param {State} state
 * @param {Arena} arena
 */
function flag({ id, player, name, text }, state, { send }) {
  const self = me(state);
  if (id === undefined || !player || !state.room || (player === self?.id && !self.host))
    return null;
  return reportButton(t("report.line"), {
    about: "chat",
    player,
    name,
    quote: text,
    line: { room: state.room.code, id, text },
    deleteAsHost: self?.host ? () => send({ type: "delete_chat", id }) : undefined,
  });
}

/**
 * @param {State} state
 * @param {Arena} arena
 * @param {boolean} inDrawer
 */
function form(state, { dispatch }, inDrawer) {
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    dispatch({ type: "chat_submit" });
    // In a match, the keys go back to the board.
    const { activeElement } = document;
    if (isSteering(state) && activeElement instanceof HTMLElement) activeElement.blur();
  };
  const { draft, toTeam, policies } = state.chat;
  if (policies?.chat === "off") return h("p", { class: "hint" }, t("error.chat_off"));
  const team = me(state)?.team;
  /** @param {{ currentTarget: HTMLButtonElement }} click */
  const onclick = ({ currentTarget }) => {
    dispatch({ type: "chat_audience", team: !toTeam });
    currentTarget.form?.querySelector("input")?.focus();
  };
  const pressed = { "aria-pressed": toTeam, "data-key": "audience", title: t("chat.team_hint") };
  // It stays while it is on, so that words meant for a team never go to all unasked.
  const audience =
    (team !== undefined || toTeam) &&
    h(
      "button",
      { type: "button", class: "button audience", ...pressed, onclick },
      teamMark(team, true),
      t("chat.team"),
    );
  const prompt = t(toTeam ? "chat.team_placeholder" : "chat.placeholder");
  const input = h("input", {
    value: draft,
    maxlength: MAX_LENGTH,
    placeholder: prompt,
    "aria-label": prompt,
    autocomplete: "off",
    enterkeyhint: "send",
    "data-focus": inDrawer,
    oninput: ({ target }) => dispatch({ type: "chat_draft", text: target.value }),
  });
  const entry =
    policies?.chat === "phrases"
      ? phraseChoice(policies.phrases, draft, (text) => dispatch({ type: "chat_draft", text }))
      : input;
  const send = h("button", { class: "button" }, t("chat.send"));
  return h("form", { class: "joined", "data-team": team, onsubmit }, audience, entry, send);
}

/**
 * @param {string[]} phrases
 * @param {string} value
 * @param {(text: string) => void} onChange
 */
function phraseChoice(phrases, value, onChange) {
  const label = t("chat.choose_phrase");
  /** @type {[string, string][]} */
  const options = phrases.map((phrase) => [phrase, translatePhrase(phrase)]);
  return select({ label, options: [["", label], ...options], value, onChange });
}
