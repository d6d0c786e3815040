// The chat's part of a room's state: what was said, and what the player is about to say.

/**
 * @import { RoomView } from "../types/engine.js"
 * @import { ChatLog, Line } from "../types/room.js"
 */

const MAX_LINES = 100;
/** As many as the server takes at once. */
const MAX_UNSENT = 5;
const MAX_IGNORED = 200;
const REFUSALS = [
  "bad_chat",
  "muted",
  "rate_limited",
  "listed_word",
  "silenced",
  "phrases_only",
  "chat_off",
];

/** @type {ChatLog} */
export const NO_CHAT = {
  lines: [],
  unsent: [],
  draft: "",
  toTeam: false,
  open: false,
  unread: false,
  ignored: [],
};

/**
 * @param {ChatLog} chat
 * @param {import("../types/room.js").Event} event
 * @param {RoomView | undefined} room
 * @returns {ChatLog}
 */
export function updateChat(chat, event, room) {
  const { lines, unsent, draft, ignored } = chat;
  switch (event.type) {
    case "chat": {
      /** @type {ChatLog["lines"][number]} */
      const line = { ...event, key: (lines.at(-1)?.key ?? 0) + 1 };
      const own = line.member === room?.you;
      return {
        ...chat,
        lines: [...lines, line].slice(-MAX_LINES),
        unsent: unsent.slice(own ? 1 : 0),
        unread: chat.unread || !(own || chat.open || ignored.includes(line.player ?? "")),
      };
    }
    case "chat_history": {
      // A line may have reached the server just before the connection dropped.
      /** @type {(among: Line[], text: string) => number} */
      const times = (among, text) =>
        among.filter((line) => line.member === room?.you && line.text === text).length;
      const all = [...lines.filter((line) => line.beforeRestart), ...event.lines];
      return {
        ...chat,
        lines: all.slice(-MAX_LINES).map((line, key) => ({ ...line, key })),
        unsent: unsent.filter(({ text }) => times(event.lines, text) <= times(lines, text)),
      };
    }
    case "chat_deleted":
      return { ...chat, lines: lines.filter(({ id }) => id !== event.id) };
    // `policies` follows `welcome` only where there are any.
    case "welcome":
      return chat.policies ? { ...chat, policies: undefined } : chat;
    case "policies":
      return { ...chat, policies: event };
    case "error": {
      const [first] = unsent;
      const refused =
        REFUSALS.includes(event.code) || (first?.team && event.code === "not_allowed");
      if (!first || !refused) return chat;
      const restored = !draft && { draft: first.text, toTeam: Boolean(first.team) };
      return { ...chat, unsent: unsent.slice(1), ...restored };
    }
    case "room":
      // The lobby shows the chat, so its lines have been seen.
      return event.state !== room?.state && room?.state === "lobby"
        ? { ...chat, unread: false }
        : chat;
    case "restored":
      // The server no longer has these lines, so its history will not replace them.
      return { ...chat, lines: lines.map((line) => ({ ...line, beforeRestart: true })) };
    case "social": {
      // The server keeps back a blocked player's later lines.
      const heard = lines.filter(({ player }) => !event.blocks.includes(player ?? ""));
      return heard.length < lines.length ? { ...chat, lines: heard } : chat;
    }
    case "chat_draft":
      return { ...chat, draft: event.text };
    case "chat_audience":
      return { ...chat, toTeam: event.team };
    case "chat_submit": {
      const text = draft.trim();
      if (!text || unsent.length >= MAX_UNSENT) return chat;
      const line = chat.toTeam ? { text, team: /** @type {const} */ (true) } : { text };
      return { ...chat, unsent: [...unsent, line], draft: "" };
    }
    case "chat_drawer":
      return { ...chat, open: event.open, unread: false };
    case "chat_ignore": {
      const others = ignored.filter((player) => player !== event.player);
      return {
        ...chat,
        ignored: event.on ? [...others, event.player].slice(-MAX_IGNORED) : others,
      };
    }
    default:
      return chat;
  }
}
