// A result as a picture: the outcome, who played, their figures, and a well as it ended.

import { formatDate, playerName } from "../format.js";
import { TOTALS } from "../game/result-figures.js";
import { t } from "../i18n.js";
import { rankedByTime } from "../modes.js";
import { absolute } from "../router.js";
import { wordmark } from "../ui/blocks.js";
import { emblem } from "../ui/emblem.js";
import { Brush } from "./brush.js";

/**
 * @import { BoardFrame } from "../types/engine.js"
 * @import { GameResult, Standing } from "../types/room.js"
 * @typedef {(keyof typeof TOTALS)[]} Totals
 *
 * @typedef {object} Subject
 * @property {GameResult} game
 * @property {Standing} [own]
 * @property {string} title the mode's name
 * @property {string} headline
 * @property {string} reason
 * @property {string} tone
 * @property {string} [honour] such as a personal best
 * @property {() => BoardFrame | undefined} board unknown after a reload
 */

/** The shape in which chat programs show a picture whole. */
const [WIDTH, HEIGHT] = [1200, 630];
const MARGIN = 56;
const WELL = { width: 260, height: 520 };
const MOST_ROWS = 3;

/** @param {Subject} subject */
export function paintCard(subject) {
  const { game, own } = subject;
  const brush = new Brush(WIDTH, HEIGHT);
  const board = subject.board();
  const width = WIDTH - 2 * MARGIN - (board ? WELL.width + MARGIN : 0);
  paintGround(brush);
  if (board) paintWell(brush, board);
  paintHeading(brush, subject, width);
  if (game.standings.length === 1) paintSolo(brush, game, width);
  else paintStandings(brush, game.standings, own, width);

  const small = { size: 21, colour: "muted", style: "600" };
  const y = HEIGHT - MARGIN + 4;
  const taken = brush.text(formatDate(Date.now()), MARGIN + width, y, { ...small, align: "right" });
  const address = absolute(`replay/${game.replay}`).replace(/^https?:\/\//, "");
  brush.text(address, MARGIN, y, { ...small, width: width - taken - 24 });
  return brush.canvas;
}

/** @param {Brush} brush */
function paintGround(brush) {
  const glow = brush.context.createRadialGradient(300, 0, 0, 300, 0, 900);
  glow.addColorStop(0, brush.colour("glow"));
  glow.addColorStop(1, brush.colour("ground"));
  brush.context.fillStyle = glow;
  brush.context.fillRect(0, 0, WIDTH, HEIGHT);
}

/**
 * @param {Brush} brush
 * @param {BoardFrame} board
 */
function paintWell(brush, { rows, visible }) {
  const size = Math.floor(Math.min(WELL.width / 10, WELL.height / visible));
  const [width, height] = [10 * size, visible * size];
  const [x, y] = [WIDTH - MARGIN - width, Math.round((HEIGHT - height) / 2)];
  brush.panel([x - 4, y - 4, width + 8, height + 8], "well", "well-rim", 8);
  brush.context.fillStyle = brush.colour("well-grid");
  for (let at = size; at < width; at += size) brush.context.fillRect(x + at, y, 1, height);
  for (let at = size; at < height; at += size) brush.context.fillRect(x, y + at, width, 1);
  const shown = rows.slice(0, visible).reverse();
  brush.stack(shown, x, y + height - shown.length * size, size);
}

/**
 * @param {Brush} brush
 * @param {Subject} subject
 * @param {number} width
 */
function paintHeading(brush, { title, headline, reason, tone, honour }, width) {
  brush.blocks(wordmark(), MARGIN, MARGIN - 4, 40);
  const right = /** @type {const} */ ({ align: "right", colour: "muted", width: width - 340 });
  brush.text(title.toUpperCase(), MARGIN + width, MARGIN + 26, { size: 28, ...right });
  const colour = tone === "won" ? "accent-text" : "text";
  brush.text(headline, MARGIN, 208, { size: 104, style: "italic 900", colour, width });
  const line = honour ? { colour: "good" } : { colour: "muted", style: "600" };
  brush.text(honour ?? reason, MARGIN, 272, { size: 30, width, ...line });
}

/**
 * @param {Brush} brush
 * @param {GameResult} game
 * @param {number} width
 */
function paintSolo(brush, { mode, standings: [player] }, width) {
  brush.blocks(emblem(player.id, player.name), MARGIN, 312, 70);
  brush.text(playerName(player), MARGIN + 92, 363, { size: 44, width: width - 92 });
  /** @type {Totals} */
  const stats = [rankedByTime(mode) ? "score" : "time", "lines", "pieces", "pps"];
  const pitch = (width + 12) / stats.length;
  stats.forEach((stat, index) => {
    const x = MARGIN + index * pitch;
    const centred = /** @type {const} */ ({ align: "center", width: pitch - 32 });
    const middle = x + (pitch - 12) / 2;
    brush.panel([x, 412, pitch - 12, 112], "panel", "line");
    brush.text(t(`stat.${stat}`), middle, 450, { size: 20, colour: "muted", ...centred });
    brush.text(String(TOTALS[stat](player)), middle, 500, { size: 42, ...centred });
  });
}

/**
 * The first places, of which the last makes way for the player's own.
 * @param {Brush} brush
 * @param {Standing[]} standings
 * @param {Standing | undefined} own
 * @param {number} width
 */
function paintStandings(brush, standings, own, width) {
  const shown = standings.slice(0, MOST_ROWS);
  if (own && !shown.includes(own)) shown[MOST_ROWS - 1] = own;
  /** @type {Totals} */
  const stats = [standings.length === 2 ? "rounds" : "knockouts", "attack", "pps"];
  const [top, column] = [334, 128];
  const pitch = 210 / shown.length;
  const centred = /** @type {const} */ ({ align: "center", width: column - 10 });
  /** @param {number} index */
  const middleOf = (index) => MARGIN + width - (stats.length - index - 0.5) * column;
  stats.forEach((stat, index) => {
    const label = { size: 19, colour: "muted", ...centred };
    brush.text(t(`stat.${stat}`), middleOf(index), top - 12, label);
  });
  shown.forEach((player, row) => {
    const [y, height] = [top + row * pitch, pitch - 8];
    const [face, baseline] = [height - 20, y + height / 2 + 12];
    brush.panel([MARGIN, y, width, height], "panel", player === own ? "accent" : "line");
    const colour = player.place === 1 ? "accent-text" : "muted";
    const place = /** @type {const} */ ({ size: 34, align: "center", width: 52 });
    brush.text(String(player.place), MARGIN + 34, baseline, { ...place, colour });
    brush.blocks(emblem(player.id, player.name), MARGIN + 68, y + 10, face);
    const left = 84 + face;
    const room = width - left - stats.length * column;
    brush.text(playerName(player), MARGIN + left, baseline, { size: 34, width: room });
    stats.forEach((stat, index) => {
      brush.text(String(TOTALS[stat](player)), middleOf(index), baseline, { size: 34, ...centred });
    });
  });
}
