// Who this browser plays as: one value, and the events that change it.

/**
 * Empty before the first visit to the home page or a game, and after signing out.
 * @typedef {object} Identity
 * @property {string} [token]
 * @property {string} [id]
 * @property {string} [name]
 * @property {boolean} [claimed]
 * @property {boolean} [passing] a guest who has only looked around. The server soon forgets them,
 *   and nothing is lost by that
 * @property {{ name: string, claimed: boolean }} [ended] whose session the server has ended. No new
 *   guest is made until the player has chosen one over signing in
 *
 * @typedef {{ id?: string | null, name: string, claimed?: boolean }} Who
 *
 * Answers can arrive late, so each names the token that it is about.
 * @typedef {{ type: "signed_in", token: string, player: Who }
 *   | { type: "offered", token: string, player: Who, passing?: boolean }
 *   | { type: "described", token: string, player: Who }
 *   | { type: "refused", token: string }
 *   | { type: "stayed" }
 *   | { type: "forgotten" }
 *   | { type: "left" }} IdentityEvent
 *   `offered` is a token that the player did not ask for: a new guest's, or the one in the cookie.
 *   `stayed`: the player has done something that is worth keeping.
 *   `forgotten`: the browser was signed in to an account, and has emptied its storage
 */

/**
 * @param {Identity} state
 * @param {IdentityEvent} event
 * @returns {Identity}
 */
export function nextIdentity(state, event) {
  switch (event.type) {
    case "signed_in":
      return known(event);
    case "offered":
      return state.token || state.ended ? state : known(event);
    case "described":
      return event.token === state.token ? known({ ...event, passing: state.passing }) : state;
    case "stayed": {
      const { passing, ...kept } = state;
      return kept;
    }
    case "refused":
      if (event.token === state.token && state.passing) return {};
      return event.token === state.token
        ? { ended: { name: state.name ?? "", claimed: state.claimed ?? true } }
        : state;
    case "forgotten":
      return state.token || state.ended ? state : { ended: { name: "", claimed: true } };
    case "left":
      return {};
  }
}

/**
 * @param {any} stored whatever the browser's storage holds
 * @returns {Identity}
 */
export function readIdentity(stored) {
  const { token, id, name, claimed, passing, ended } = stored ?? {};
  if (typeof token === "string") return { token, id, name, claimed, ...(passing && { passing }) };
  return typeof ended?.name === "string" ? { ended } : {};
}

/** @param {{ token: string, player: Who, passing?: boolean }} answer */
function known({ token, player: { id, name, claimed = false }, passing }) {
  return { token, id: id ?? undefined, name, claimed, ...(passing && { passing }) };
}
