// The days in a row on which a player has played the Daily.

import { api } from "../net/api.js";
import { identity } from "../net/identity.js";

/**
 * @param {AbortSignal} signal
 * @param {string} [player] this browser's, if none is named
 * @returns {Promise<import("../types/api.js").Streak | null>} null with no player, or no answer
 */
export async function dailyStreak(signal, player = identity().id) {
  return player ? api(`players/${player}/streak`, { signal }).catch(() => null) : null;
}
