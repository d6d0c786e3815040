// Reads the server's Prometheus metrics.

/** @typedef {Map<string, number>} Metrics Values by name, labels included. */

const LATENESS = /^stackfeud_tick_lateness_seconds_bucket\{le="([^"]+)"\}$/;

/**
 * @param {number} port
 * @returns {Promise<Metrics>}
 */
export async function scrape(port) {
  const response = await fetch(`http://127.0.0.1:${port}/metrics`);
  const lines = (await response.text()).split("\n").filter((line) => /^\w/.test(line));
  return new Map(lines.map((line) => line.split(/ (?=\S+$)/)).map(([k, v]) => [k, Number(v)]));
}

/**
 * Fails on a missing metric, which would otherwise read as a perfect zero.
 * @param {Metrics} metrics
 * @param {string} name
 */
export function read(metrics, name) {
  const value = metrics.get(name);
  if (value === undefined) throw new Error(`the server reports no ${name}`);
  return value;
}

/**
 * Of the turns between two scrapes: the bound of the histogram bucket that holds the 99th percentile, and the
 * share that was more than 5 ms late.
 * @param {Metrics} before
 * @param {Metrics} after
 */
export function lateness(before, after) {
  const since = (/** @type {string} */ name) => read(after, name) - (before.get(name) ?? 0);
  const total = since("stackfeud_tick_lateness_seconds_count");
  const bounds = [...after.keys()]
    .filter((name) => LATENESS.test(name) && since(name) >= 0.99 * total)
    .map((name) => 1000 * Number(LATENESS.exec(name)?.[1]));
  return {
    p99Ms: Math.min(...bounds.filter(Number.isFinite)),
    over5Ms: 1 - since('stackfeud_tick_lateness_seconds_bucket{le="0.005"}') / total,
  };
}
