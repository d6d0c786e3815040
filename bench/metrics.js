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
 * The bound of the histogram bucket that holds the 99th percentile of the ticks between two scrapes.
 * @param {Metrics} before
 * @param {Metrics} after
 */
export function latenessP99Ms(before, after) {
  const since = (/** @type {string} */ name) => read(after, name) - (before.get(name) ?? 0);
  const total = since("stackfeud_tick_lateness_seconds_count");
  for (const name of after.keys()) {
    const bound = Number(LATENESS.exec(name)?.[1]);
    if (bound > 0 && since(name) >= 0.99 * total) return bound * 1000;
  }
  return Number.POSITIVE_INFINITY;
}
