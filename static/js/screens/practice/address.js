// A position as the address of the practice screen.

/** @import { Position } from "../../types/engine.js" */

/** @param {Position} position */
export function practiceAddress(position) {
  const query = String(positionQuery(position));
  return `play/practice${query && `?${query}`}`;
}

/** @param {Position} position */
export function positionQuery({ rows, hold, queue }) {
  const parts = { rows: rows.toReversed().join("-"), hold, queue };
  return new URLSearchParams(
    Object.entries(parts).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
}

/**
 * Whether it is a position at all is for the engine to say.
 * @param {URLSearchParams} query
 * @returns {Position | null}
 */
export function positionIn(query) {
  if (!["rows", "hold", "queue"].some((name) => query.get(name))) return null;
  return {
    rows: query.get("rows")?.split("-").reverse() ?? [],
    hold: /** @type {Position["hold"]} */ (query.get("hold")?.toUpperCase() || null),
    queue: query.get("queue")?.toUpperCase() ?? "",
  };
}

/**
 * The position in a pasted link to the practice screen, of this server or another.
 * @param {string} text
 */
export function positionInLink(text) {
  const [, query] = text.match(/play\/practice\/?\?([\w.%=&;-]*)/) ?? [];
  return query
    ? positionIn(
        new URLSearchParams(query.replaceAll("&amp;", "&").replace(/(queue=\w+)\.+$/, "$1")),
      )
    : null;
}
