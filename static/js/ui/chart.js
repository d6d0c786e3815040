// A small line chart.

import { h, svg } from "./dom.js";
import { useStyles } from "./resources.js";

useStyles("chart");

const COLOURS = ["accent-text", "piece-i", "piece-t", "piece-s"];

/**
 * @param {object} chart
 * @param {{ name: string, points: number[][] }[]} chart.series up to four; points are `[x, y]`
 * @param {string} chart.label
 * @param {(x: number) => string} chart.formatX
 * @param {(y: number) => string} chart.formatY
 * @param {boolean} [chart.fromZero] false fits the y axis to the points
 */
export function lineChart({ series, label, formatX, formatY, fromZero = true }) {
  const [xs, ys] = [0, 1].map((axis) => series.flatMap(({ points }) => points.map((p) => p[axis])));
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  const bottom = fromZero ? 0 : Math.min(...ys);
  const top = Math.max(...ys) > bottom ? Math.max(...ys) : bottom + 1;

  const lines = series.map(({ points }, index) => {
    const line = points
      .map(([x, y]) => [(x - left) / (right - left || 1), (top - y) / (top - bottom)])
      .map((point) => point.map((part) => (part * 100).toFixed(2)));
    return svg(
      "g",
      { "--colour": `var(--${COLOURS[index]})` },
      svg("polygon", {
        points: `${line[0]?.[0] ?? 0},100 ${line.join(" ")} ${line.at(-1)?.[0] ?? 0},100`,
      }),
      svg("polyline", { points: line.join(" "), "stroke-dasharray": index % 2 ? "6 4" : null }),
    );
  });
  const legend = series.map(({ name }, index) =>
    h("span", { class: "key", "--colour": `var(--${COLOURS[index]})` }, name),
  );
  /** @type {(name: string, ...texts: string[]) => HTMLElement} */
  const axis = (name, ...texts) =>
    h(
      "div",
      { class: name },
      texts.map((text) => h("span", null, text)),
    );

  return h(
    "figure",
    { class: "chart" },
    h("figcaption", null, h("span", { class: "eyebrow" }, label), series.length > 1 && legend),
    axis("y", formatY(top), formatY(bottom)),
    svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none", "aria-hidden": true }, lines),
    axis("x", formatX(left), formatX(right)),
  );
}
