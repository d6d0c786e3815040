// An attack on its way from one board to another's meter.

import { whenSpare } from "../board/stage.js";
import { h } from "../ui/dom.js";

const FLIGHT_MS = 380;

/**
 * @param {Element} from
 * @param {Element} to
 * @param {number} lines
 * @param {Element} sky holds the bolt while it flies
 * @param {number} [team] for a team-mate's help, which has the team's colour
 */
export function flyAttack(from, to, lines, sky, team) {
  const bolt = h("b", { class: "bolt", "data-team": team, "--lines": Math.min(lines, 10) }, lines);
  // An observer is told where they are after the next layout, where asking would force one.
  const observer = new IntersectionObserver(([source, target]) => {
    observer.disconnect();
    whenSpare(() => fly(source.boundingClientRect, target.boundingClientRect, bolt, sky));
  });
  observer.observe(from);
  observer.observe(to);
}

/**
 * @param {DOMRectReadOnly} source
 * @param {DOMRectReadOnly} target
 * @param {HTMLElement} bolt
 * @param {Element} sky
 */
function fly(source, target, bolt, sky) {
  if (source.width === 0 || target.width === 0) return;
  const start = [source.x + source.width / 2, source.y + source.height * 0.65];
  const end = [target.x + target.width / 2, target.y + target.height * 0.9];
  const peak = [(start[0] + end[0]) / 2, Math.min(start[1], end[1]) - 70];
  const translate = [0, 0.2, 0.4, 0.6, 0.8, 1].map((part) =>
    [0, 1]
      .map(
        (axis) =>
          (1 - part) ** 2 * start[axis] +
          2 * part * (1 - part) * peak[axis] +
          part ** 2 * end[axis],
      )
      .map((pixels) => `${pixels}px`)
      .join(" "),
  );
  sky.append(bolt);
  bolt.animate({ translate }, { duration: FLIGHT_MS, easing: "ease-in" }).onfinish = () =>
    bolt.remove();
}
