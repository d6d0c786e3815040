// A small Tetris Bot Protocol engine. It keeps its own board from `play` and `new_piece`, so its moves turn
// impossible if the bridge tells it anything wrong. It has Cold Clear 2's habits: it always has a piece in reserve,
// has nothing to suggest straight after `start`, and fails if its input ends without `quit`.
//
// Usage: node engine.mjs [die|hang|float|babble|forfeit|refuse]. The first five strike at its third move.

import { createInterface } from "node:readline";

const SHAPES = {
  I: "-1,0 0,0 1,0 2,0",
  O: "0,0 1,0 0,1 1,1",
  T: "-1,0 0,0 1,0 0,1",
  J: "-1,0 0,0 1,0 -1,1",
  L: "-1,0 0,0 1,0 1,1",
  S: "-1,0 0,0 0,1 1,1",
  Z: "1,0 0,0 0,1 -1,1",
};
const ORIENTATIONS = ["north", "east", "south", "west"];
const fault = process.argv[2];
const say = (message) => console.log(JSON.stringify(message));
const heard = { start: 0, play: 0 };
let game;
let randomizer;
let moves = 0;

function cells({ type, orientation, x, y }) {
  return SHAPES[type].split(" ").map((cell) => {
    let [dx, dy] = cell.split(",").map(Number);
    for (let turn = 0; turn < ORIENTATIONS.indexOf(orientation); turn++) [dx, dy] = [dy, -dx];
    return [x + dx, y + dy];
  });
}

const fits = (location) => cells(location).every(([x, y]) => game.board[y]?.[x] === null);

function after(location) {
  const board = game.board.map((row) => [...row]);
  for (const [x, y] of cells(location)) board[y][x] = location.type;
  const kept = board.filter((row) => row.includes(null));
  while (kept.length < 40) kept.push(Array(10).fill(null));
  return kept;
}

function cost(board) {
  const heights = board[0].map((_, x) => board.findLastIndex((row) => row[x]) + 1);
  const holes = heights.flatMap((height, x) => board.slice(0, height).filter((row) => !row[x]));
  const steps = heights.map(
    (height, x) => height + Math.abs(height - (heights[x + 1] ?? height)) / 2,
  );
  return 3 * holes.length + steps.reduce((sum, step) => sum + step);
}

function best() {
  const options = [];
  for (const type of [game.reserve, game.queue[0]]) {
    for (const orientation of ORIENTATIONS) {
      for (let x = 0; x < 10; x++) {
        const location = { type, orientation, x, y: 22 };
        if (!fits(location)) continue;
        while (fits({ ...location, y: location.y - 1 })) location.y--;
        options.push({ location, cost: cost(after(location)) });
      }
    }
  }
  return options.sort((a, b) => a.cost - b.cost)[0].location;
}

function suggest() {
  if (fault === "forfeit" && moves === 2) game.lost = ++moves;
  if (game.fresh || game.lost) {
    game.fresh = false;
    return say({ type: "suggestion", moves: [] });
  }
  const location = best();
  if (++moves === 3) {
    if (fault === "die") process.exit(3);
    if (fault === "hang") return;
    if (fault === "babble") return say({ type: "suggestion", moves: "several" });
    if (fault === "float") location.y += 8;
  }
  say({ type: "suggestion", moves: [{ location, spin: "none" }] });
}

console.log("Small engine warming up");
say({ type: "info", name: "Small engine", version: "1", author: "", features: [] });
for await (const line of createInterface(process.stdin)) {
  const message = JSON.parse(line);
  heard[message.type]++;
  if (message.type === "rules") {
    randomizer = message.randomizer;
    say({ type: "a_later_extension" });
    const refuses = fault === "refuse" || randomizer !== "seven_bag";
    say(refuses ? { type: "error", reason: "unsupported_rules" } : { type: "ready" });
  } else if (message.type === "start") {
    if (game || message.randomizer.type !== randomizer) process.exit(4);
    const { board, queue, hold } = message;
    game = { board, queue, reserve: hold ?? queue.shift(), fresh: true };
  } else if (message.type === "play") {
    const next = game.queue.shift();
    if (message.move.location.type !== next) game.reserve = next;
    game.board = after(message.move.location);
  } else if (message.type === "new_piece") {
    game.queue.push(message.piece);
  } else if (message.type === "suggest") {
    suggest();
  } else if (message.type === "stop") {
    game = undefined;
  } else if (message.type === "quit") {
    console.error(`quit after ${heard.start} starts and ${heard.play} plays`);
    process.exit(0);
  }
}
process.exit(101);
