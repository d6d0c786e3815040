// The styles of play that a host can start from, and what each sets. The server fills in the same
// values; forms need them before there is a room to ask. `e2e/rules.spec.js` holds the two together.

/**
 * @typedef {Record<string, string | number | boolean>} Values some settings, by name
 * @typedef {keyof typeof STYLES} Style
 */

/** What is left out where the players are already known, as in a challenge or a tournament. */
export const ROOM_ONLY = ["seats", "public", "teams", "team_cancel", "winner_stays"];

/** The settings that no style changes, as a new room has them. */
const MATCH = {
  seats: 2,
  public: false,
  teams: 0,
  team_cancel: false,
  winner_stays: false,
  first_to: 1,
  win_by: 1,
  time_limit: 0,
  auto_handicap: false,
  strict_lag: false,
};

const MODERN = {
  preset: "modern",
  attack: "modern",
  rotation: "srs_plus",
  previews: 5,
  hold: true,
  half_turns: true,
  lock_delay: 30,
  gravity: 100,
  gravity_after: 60,
  gravity_rise: 2500,
  garbage_delay: 20,
  garbage_cap: 8,
  messiness: 0,
};

const CLASSIC = { ...MODERN, rotation: "centre", previews: 1, hold: false, lock_delay: 0 };

export const STYLES = {
  modern: MODERN,
  league: { ...MODERN, attack: "league", gravity_after: 120, gravity_rise: 3500 },
  classic: { ...CLASSIC, preset: "classic" },
  arcade: { ...CLASSIC, preset: "arcade", rotation: "corner" },
  stages: { ...CLASSIC, preset: "stages" },
  nudge: { ...CLASSIC, preset: "nudge", rotation: "nudged" },
  pivot: { ...CLASSIC, preset: "pivot" },
};

export const SETTING_NAMES = Object.keys({ ...MATCH, ...MODERN });

/**
 * @param {Values} settings
 * @returns {Style}
 */
export function styleOf({ attack, preset }) {
  if (attack === "league") return "league";
  return Object.hasOwn(STYLES, String(preset)) ? /** @type {Style} */ (preset) : "modern";
}

/**
 * Every setting, as a new room made with these would have it.
 * @param {Values} settings
 * @returns {Values}
 */
export function completed(settings) {
  return { ...MATCH, ...STYLES[styleOf(settings)], ...settings };
}

/**
 * Whether a setting makes any difference beside the others.
 * @param {string} name
 * @param {Values} settings all of them
 */
export function applies(name, { teams, rotation }) {
  if (name === "team_cancel") return Boolean(teams);
  return name !== "half_turns" || rotation === "srs_plus";
}

/**
 * The names of the settings that differ from their style's.
 * @param {Values} settings
 */
export function departures(settings) {
  const [all, usual] = [completed(settings), completed(STYLES[styleOf(settings)])];
  return SETTING_NAMES.filter((name) => all[name] !== usual[name]);
}

/**
 * The fewest settings from which a new room gets these.
 * @param {Values} settings
 * @returns {Values}
 */
export function shortened(settings) {
  const style = styleOf(settings);
  const chosen = style === "league" ? ["attack"] : style === "modern" ? [] : ["preset"];
  return Object.fromEntries(
    [...chosen, ...departures(settings)].map((name) => [name, settings[name]]),
  );
}

/**
 * The change that sets one setting, with whatever else must move so that the server takes it.
 * @param {Values} settings all of them
 * @param {string} name
 * @param {Values[string]} value
 * @returns {Values}
 */
export function changeOf(settings, name, value) {
  const [seats, teams, number] = [settings.seats, settings.teams, value].map(Number);
  const change = { [name]: value };
  if (name === "winner_stays" && value) return { ...change, seats: 2, teams: 0 };
  // Whoever asks for teams means at least two in each.
  if (name === "teams" && number > 0) {
    return { ...change, seats: Math.max(seats, 2 * number), winner_stays: false };
  }
  if (name === "seats" && number > 2) change.winner_stays = false;
  if (name === "seats" && number < teams) change.teams = number;
  return change;
}

/**
 * @param {Values} settings
 * @param {string[]} names
 * @returns {Values}
 */
export function without(settings, names) {
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !names.includes(name)));
}
