// The baseline: a Colyseus room that keeps two boards in sync and has no game logic.
// Usage: node server.js PATCH_MS. Prints its port.

import { Room, Server } from "@colyseus/core";
import { schema } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const CELLS = 200;
const patchMs = Number(process.argv[2]);

const Board = schema({ cells: ["uint8"], x: "uint8", y: "uint8", score: "uint32" });
const State = schema({ boards: { map: Board } });

class Duel extends Room {
  maxClients = 2;
  ticks = 0;

  onCreate() {
    this.state = new State();
    this.patchRate = patchMs;
    this.setSimulationInterval(() => this.ticks++, 1000 / 60);
    this.onMessage("keys", (client, keys) => {
      for (const key of keys) press(this.state.boards.get(client.sessionId), key);
    });
  }

  onJoin(client) {
    const board = new Board({ x: 0, y: 0, score: 0 });
    board.cells = Array(CELLS).fill(0);
    this.state.boards.set(client.sessionId, board);
  }

  onLeave(client) {
    this.state.boards.delete(client.sessionId);
  }
}

/**
 * Changes about as much state as a real key would: a coordinate, or four cells and the score.
 * @param {InstanceType<typeof Board>} board
 * @param {string} key
 */
function press(board, key) {
  if (key !== "hard_drop") {
    board.x = (board.x + 1) % 10;
    return;
  }
  for (let cell = 0; cell < 4; cell++) {
    const index = (board.score * 4 + cell) % CELLS;
    board.cells[index] = (board.cells[index] + 1) % 8;
  }
  board.score++;
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("duel", Duel);
await server.listen(0, "127.0.0.1");
console.log(JSON.stringify({ port: transport.server.address().port }));
