// A load of visitors who do nothing, of whom some leave and as many new guests come each second.
// As `pages` they ask what the home page asks, and a public match is on for it to show. As
// `scripts` they say a plain hello and no more.
//
// node visitors.js PORT pages|scripts COUNT ARRIVALS_A_SECOND WARM_UP SECONDS

import { Agent, get } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const [port, kind, ...numbers] = process.argv.slice(2);
const [count, arrivalRate, warmUp, seconds] = numbers.map(Number);
const OPENING_AT_ONCE = 20;
/** As in `static/js/screens/home`. */
const [FACES, ROOMS_EVERY_MS, GLANCE_RETRY_MS] = [12, 10_000, 30_000];

/** Oldest first. @type {Set<WebSocket>} */
const present = new Set();
const agent = new Agent({ keepAlive: true });
let tally = { arrivals: 0, bytes: 0, up: 0, down: 0, lists: 0, batches: 0 };
/** @type {Record<string, number>} */
const faults = {};
let lastCounted = 0;

/** @param {string} name */
function fault(name) {
  faults[name] = (faults[name] ?? 0) + 1;
}

/**
 * @param {object} hello
 * @param {(message: any, send: (message: object) => void) => void} hear
 * @returns {Promise<WebSocket>} once it is welcomed
 */
function connect(hello, hear) {
  const socket = new WebSocket(`ws://127.0.0.1:${port}/ws`);
  const send = (/** @type {object} */ message) => {
    if (socket.readyState !== WebSocket.OPEN) return;
    tally.up += 1;
    socket.send(JSON.stringify(message));
  };
  socket.on("open", () => send({ type: "hello", protocol: 1, ...hello }));
  socket.on("error", (error) => fault(error.message));
  socket.on("close", () => present.delete(socket) && fault("dropped"));
  return new Promise((resolve) => {
    socket.on("close", () => resolve(socket));
    socket.on("message", (/** @type {Buffer} */ data) => {
      const message = JSON.parse(String(data));
      [tally.down, tally.bytes] = [tally.down + 1, tally.bytes + data.length];
      if (message.type === "welcome") resolve(socket);
      if (message.type === "error" && message.about !== "watch") fault(message.code);
      hear(message, send);
    });
  });
}

async function visitAsPage() {
  let glanceAt = 0;
  const socket = await connect({ site: true, passing: true }, (message, send) => {
    const ask = () => send({ type: "who", limit: FACES });
    if (message.type === "welcome") ask();
    else if (message.type === "live") tally.batches += 1;
    else if (message.type === "watching") glanceAt = Infinity;
    else if (message.type === "watch_over") glanceAt = 0;
    else if (message.type === "online") {
      [tally.lists, lastCounted] = [tally.lists + 1, message.count];
      setTimeout(ask, message.again_ms);
      if (message.games.length === 0 || Date.now() < glanceAt) return;
      glanceAt = Date.now() + GLANCE_RETRY_MS;
      send({ type: "watch", game: message.games[0].id, glance: true });
    }
  });
  const listRooms = () =>
    get({ host: "127.0.0.1", port, path: "/api/v1/rooms", agent }, (response) => {
      if (response.resume().statusCode !== 200) fault(`HTTP ${response.statusCode}`);
    }).on("error", (error) => fault(error.message));
  listRooms();
  const timer = setInterval(listRooms, ROOMS_EVERY_MS);
  return socket.on("close", () => clearInterval(timer));
}

async function arrive() {
  present.add(await (kind === "pages" ? visitAsPage() : connect({}, () => {})));
  tally.arrivals += 1;
}

/** One of two who play match after match in a public room, at ten keys a second. */
function play() {
  const room = { mode: "versus", public: true, first_to: 20, key: "the-visitors-benchmark" };
  const keys = ["left", "right", "rotate_cw", "left", "right", "hard_drop"];
  return connect({}, ({ type }, send) => {
    if (type === "result") send({ type: "ready" });
    if (type !== "welcome") return;
    send({ type: "create_room", ...room });
    send({ type: "ready" });
    setInterval(() => send({ type: "keys", keys: [keys[Math.floor(Math.random() * 6)]] }), 100);
  });
}

if (kind === "pages") await Promise.all([play(), play()]);
let opened = 0;
const open = async () => {
  while (opened++ < count) await arrive();
};
await Promise.all(Array.from({ length: OPENING_AT_ONCE }, open));

const began = performance.now();
let replaced = 0;
setInterval(() => {
  for (; replaced < ((performance.now() - began) / 1000) * arrivalRate; replaced++) {
    const [oldest] = present;
    present.delete(oldest);
    oldest?.close();
    arrive();
  }
}, 20);

await sleep(warmUp * 1000);
console.log("{}");
tally = { arrivals: 0, bytes: 0, up: 0, down: 0, lists: 0, batches: 0 };
await sleep(seconds * 1000);
const each = (/** @type {number} */ total) => total / count / seconds;
const served = kind !== "pages" || (tally.lists > 0 && tally.batches > 0 && lastCounted >= count);
const summary = {
  seconds,
  // The report counts a visitor's second as it does a player's.
  seconds_in_play: count * seconds,
  players: {
    count,
    bytes_down: each(tally.bytes),
    messages_up: each(tally.up),
    messages_down: each(tally.down),
  },
  actions: 0,
  faults,
  delivered: served && tally.arrivals >= 0.95 * arrivalRate * seconds,
};
console.log(JSON.stringify({ summary }));
// Stays until its CPU time has been read.
await sleep(1000);
process.exit(0);
