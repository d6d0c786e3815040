// Which games a "Review" is offered for.

/**
 * Modern and league rules, with whatever a room has changed. The classic five turn pieces otherwise.
 * @param {import("../types/engine.js").Rules | undefined} rules where unknown, the review itself says
 */
export function canBeReviewed(rules) {
  return !rules || rules.rotation === "srs_plus";
}
