// Uses a new server as people would, and prints what its API then answers. The files beside this one were made
// with the binary of release 1, and are never made again:
//
//   node --experimental-websocket record.mjs BINARY sqlite:sqlite.db > sqlite.json
//   node --experimental-websocket record.mjs BINARY postgres://… > postgres.json
//   pg_dump --inserts --no-owner --no-privileges postgres://… | grep -v '^\\' > postgres.sql

import assert from "node:assert";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

const [binary, database] = process.argv.slice(2);
const env = { STACKFEUD_DATABASE: database };
const server = spawn(binary, ["--listen", "127.0.0.1:0", "--log-format", "json"], { env });
process.on("exit", () => server.kill());
const address = await new Promise((resolve) =>
  createInterface(server.stderr).on("line", (line) => {
    if (JSON.parse(line).address) resolve(JSON.parse(line).address);
  }),
);
const admin = (...words) => execFileSync(binary, ["admin", ...words], { env });

async function api(method, path, token, body) {
  const headers = token ? { authorization: `Bearer ${token}` } : {};
  const options = { method, headers, body: JSON.stringify(body) };
  const reply = await fetch(`http://${address}/api/v1/${path}`, options);
  return { status: reply.status, body: reply.status === 204 ? null : await reply.json() };
}

// Top row first, as each piece appears.
const SHAPES = {
  I: ["####"],
  O: ["##", "##"],
  T: [".#.", "###"],
  J: ["#..", "###"],
  L: ["..#", "###"],
  S: [".##", "##."],
  Z: ["##.", ".##"],
};
const turned = (shape) => [...shape[0]].map((_, x) => shape.map((row) => row[x]).reverse());

// The keys that drop a piece where it leaves the stack low and without holes.
function keysFor(kind, rows) {
  const filled = (x, y) => y < 0 || (rows[y]?.[x] ?? ".") !== ".";
  const options = [];
  for (let turns = 0, shape = SHAPES[kind]; turns < 4; turns++, shape = turned(shape)) {
    const cells = shape.flatMap((row, y) =>
      [...row].flatMap((cell, x) => (cell === "#" ? [[x, shape.length - 1 - y]] : [])),
    );
    for (let left = 0; left + shape[0].length <= 10; left++) {
      let y = 20;
      while (!cells.some(([dx, dy]) => filled(left + dx, y - 1 + dy))) y--;
      const taken = (cx, cy) => cells.some(([dx, dy]) => left + dx === cx && y + dy === cy);
      const open = (cx, cy) => cx >= 0 && cx < 10 && !filled(cx, cy) && !taken(cx, cy);
      let cost = 2 * y + shape.length;
      for (const [dx, dy] of cells) {
        const [cx, cy] = [left + dx, y + dy];
        cost += 8 * open(cx, cy - 1) + open(cx - 1, cy) + open(cx + 1, cy);
      }
      const keys = [
        Array(turns).fill("rotate_cw"),
        Array(5).fill("left"),
        Array(left).fill("right"),
      ];
      options.push({ cost, keys: [...keys.flat(), "hard_drop"] });
    }
  }
  return options.sort((a, b) => a.cost - b.cost)[0].keys;
}

const sockets = [];
async function connect(hello) {
  const socket = new WebSocket(`ws://${address}/ws`);
  sockets.push(socket);
  const heard = new EventTarget();
  const send = (message) => socket.send(JSON.stringify(message));
  const next = async (type) => (await once(heard, type))[0].detail;
  const ask = (message, type) => {
    send(message);
    return next(type);
  };
  let seat, rows, piecesLeft;
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.type === "error") console.error(hello.name, message);
    heard.dispatchEvent(new CustomEvent(message.type, { detail: message }));
    if (message.type === "start") [seat, rows] = [message.seat, []];
    const own = message.boards?.find((board) => board.seat === seat);
    for (const [y, row] of own?.rows ?? []) rows[y] = row;
    if (own?.moves && (own.reset || own.pieces)) {
      const keys = piecesLeft-- > 0 ? keysFor(own.moves.at(-1)[1], rows) : ["hard_drop"];
      setTimeout(send, own.reset ? 3500 : 150, { type: "keys", keys });
    }
  };
  await once(socket, "open");
  const welcome = await ask({ type: "hello", protocol: 1, ...hello }, "welcome");
  // Places so many pieces well, and then piles them up.
  const play = async (pieces) => {
    piecesLeft = pieces;
    const result = await ask({ type: "ready" }, "result");
    assert(result.saved);
    await ask({ type: "leave_room" }, "left");
    return result.replay;
  };
  const solo = async (mode, pieces) => {
    await ask({ type: "create_room", mode }, "room");
    return play(pieces);
  };
  const quickMatch = async (pieces) => {
    const { code } = await ask({ type: "quick_match" }, "matched");
    await ask({ type: "join_room", code }, "room");
    return play(pieces);
  };
  return {
    id: welcome.player.id,
    token: welcome.token ?? hello.token,
    ask,
    play,
    solo,
    quickMatch,
  };
}

const account = { name: "김하늘", password: "correct horse" };
const names = [account.name, "Zoë", "Sprinter", "Rude", "Leaver"];
const [guest, zoe, sprinter, rude, leaver] = await Promise.all(
  names.map((name) => connect({ name })),
);
const script = await connect({ name: "Script", bot: true });
const inTurn = async (player, ...games) => {
  const replays = [];
  for (const [mode, pieces] of games) replays.push(await player.solo(mode, pieces));
  return replays;
};
const solos = await Promise.all([
  inTurn(guest, ["marathon", 12], ["marathon", 30], ["daily", 15]),
  inTurn(zoe, ["marathon", 40], ["marathon", 20], ["ultra", 15], ["daily", 5]),
  inTurn(sprinter, ["sprint", 300], ["dig", 5]),
  inTurn(rude, ["marathon", 70]),
  inTurn(script, ["marathon", 5]),
]);

const claimed = (await api("POST", "me/claim", guest.token, account)).body.token;
const signIn = async () => (await api("POST", "sessions", null, account)).body.token;
const [secondDevice, signedOut] = [await signIn(), await signIn()];
await api("DELETE", "sessions/current", signedOut);
const owner = await connect({ token: claimed });
const [rated] = await Promise.all([owner.quickMatch(60), zoe.quickMatch(8)]);
const { code } = await zoe.ask({ type: "create_room", mode: "versus", seats: 3 }, "room");
for (const player of [owner, leaver]) await player.ask({ type: "join_room", code }, "room");
const [ofThree] = await Promise.all([zoe.play(60), owner.play(10), leaver.play(0)]);
await api("DELETE", "me", leaver.token, {});
admin("ban", rude.id);
admin("remove-score", solos[1][0]);

const questions = [
  ...["marathon", "sprint", "ultra", "dig", "daily"].map((mode) => [
    `scores?mode=${mode}&period=all`,
    claimed,
  ]),
  ["ladder", zoe.token],
  ...[owner, zoe, sprinter, rude, leaver, script].map(({ id }) => [`players/${id}`, secondDevice]),
  ...[claimed, secondDevice, signedOut, guest.token, zoe.token, rude.token, leaver.token].map(
    (token) => ["me", token],
  ),
  ...[...solos.flat(), rated, ofThree].map((id) => [`replays/${id}`]),
];
const answers = [];
for (const [path, token] of questions)
  answers.push({ path, token, ...(await api("GET", path, token)) });
console.log(`[\n${answers.map((answer) => JSON.stringify(answer)).join(",\n")}\n]`);
for (const socket of sockets) socket.close();
server.kill();
await once(server, "exit");
