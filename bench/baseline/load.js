// Players for the baseline, with the workload and the output of `stackfeud load --json`.
// Usage: node load.js PORT PLAYERS WARM_UP_S SECONDS BATCH_MS. With BATCH_MS 0, each action is a message.

import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "colyseus.js";

const ACTIONS_PER_SECOND = 15;
const ACTIONS_PER_LOCK = 7.5;
const [port, count, warmUp, seconds, batchMs] = process.argv.slice(2).map(Number);

const blank = () => ({ actions: 0, messagesUp: 0, messagesDown: 0, bytesDown: 0 });
let tally = blank();
let lost = 0;

/** @param {import("colyseus.js").Room} room */
async function play(room) {
  room.onLeave(() => lost++);
  room.connection.transport.ws.addEventListener("message", ({ data }) => {
    tally.messagesDown++;
    tally.bytesDown += data.byteLength + (data.byteLength < 126 ? 2 : 4);
  });
  const period = batchMs || 1000 / ACTIONS_PER_SECOND;
  const began = performance.now() + Math.random() * period;
  let done = 0;
  for (let turn = 1; ; turn++) {
    await sleep(Math.max(0, began + turn * period - performance.now()));
    const keys = [];
    for (; done < Math.round((turn * period * ACTIONS_PER_SECOND) / 1000); done++) {
      keys.push(done % ACTIONS_PER_LOCK < 1 ? "hard_drop" : "left");
    }
    room.send("keys", keys);
    tally.actions += keys.length;
    tally.messagesUp++;
  }
}

const client = new Client(`ws://127.0.0.1:${port}`);
for (let joined = 0; joined < count; joined += 2) {
  const room = await client.create("duel");
  play(room);
  play(await client.joinById(room.roomId));
}
await sleep(warmUp * 1000);
tally = blank();
const began = performance.now();
console.log(JSON.stringify({ type: "measuring" }));
await sleep(seconds * 1000);

const measured = (performance.now() - began) / 1000;
const each = (/** @type {number} */ total) => total / measured / count;
const summary = {
  seconds: measured,
  seconds_in_play: measured * count,
  actions: each(tally.actions),
  players: {
    count,
    messages_up: each(tally.messagesUp),
    messages_down: each(tally.messagesDown),
    bytes_down: each(tally.bytesDown),
  },
  delivered: lost === 0 && each(tally.actions) >= 0.97 * ACTIONS_PER_SECOND,
};
console.log(JSON.stringify({ type: "summary", summary }));
// The server's memory is read now, so its players stay a moment longer.
await sleep(1000);
process.exit(0);
