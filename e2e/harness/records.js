// Fills a server's tables by playing on real sockets, and reads the recorded games in the repository.

import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { REPOSITORY } from "./server.js";

export const recorded = (name) =>
  readFileSync(resolve(REPOSITORY, `shared/tests/replay/v1/${name}.json`), "utf8");

/**
 * Plays one solo game for each entry, all at once. `soft` is how many rows of its first piece a player
 * soft-drops, which costs a point each; `spread` makes the game last about thirty pieces.
 * Resolves to each player's `{ token, result }`. The page must be on the server's origin.
 */
export function playSolo(page, games) {
  return page.evaluate(
    (games) =>
      Promise.all(
        games.map(({ name, token, mode = "marathon", soft = 0, spread = false }) => {
          const socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
          const send = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
          const sides = spread ? [Array(4).fill("left"), Array(4).fill("right"), []] : [[]];
          const drops = Array.from({ length: 60 }, (_, n) => [
            ...sides[n % sides.length],
            "hard_drop",
          ]);
          let started = false;
          socket.onopen = () => send("hello", { protocol: 1, name, token });
          return new Promise((resolve, reject) => {
            socket.onmessage = ({ data }) => {
              const message = JSON.parse(data);
              if (message.type === "welcome") {
                token = message.token;
                send("create_room", { mode });
                send("ready");
              } else if (message.type === "diff" && message.tick > 0 && !started) {
                started = true;
                send("keys", { keys: [...Array(soft).fill("soft_drop"), ...drops.flat()] });
              } else if (message.type === "result" && message.saved) {
                socket.close();
                resolve({ token, result: message });
              } else if (message.type === "error") reject(new Error(data));
            };
          });
        }),
      ),
    games,
  );
}

/** Plays a quick match in which the second player leaves. Resolves to the two tokens. */
export function playRated(page, players) {
  return page.evaluate(
    (players) =>
      Promise.all(
        players.map(({ name, token }, index) => {
          const socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
          const send = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
          socket.onopen = () => send("hello", { protocol: 1, name, token });
          return new Promise((resolve, reject) => {
            socket.onmessage = ({ data }) => {
              const message = JSON.parse(data);
              const leaves = index === 1 && message.type === "diff" && message.tick > 0;
              if (message.type === "welcome") {
                token = message.token;
                send("quick_match");
              } else if (message.type === "matched") {
                send("join_room", { code: message.code });
              } else if (leaves || (message.type === "result" && message.saved)) {
                send("leave_room");
                socket.close();
                resolve(token);
              } else if (message.type === "error") reject(new Error(data));
            };
          });
        }),
      ),
    players,
  );
}

/** Makes the page's browser that player, from its next load on. */
export function become(page, token) {
  return page.evaluate(
    (token) => localStorage.setItem("stackfeud:/:identity", JSON.stringify({ token })),
    token,
  );
}

/** What the page copies from now on is in `window.copied`. Plain HTTP has no clipboard to read back. */
export function watchCopies(page) {
  return page.addInitScript(() =>
    addEventListener("copy", () => {
      window.copied = document.activeElement.value;
    }),
  );
}

/** From the page's next load on, `shown(seat)` in it gives the board that it last painted. */
export async function watchBoards(page) {
  await page.addInitScript(() => {
    const boards = [];
    const parse = JSON.parse;
    JSON.parse = (...text) => {
      const value = parse(...text);
      for (const board of (value?.phase && value.boards) || []) boards[board.seat] = board;
      return value;
    };
    window.shown = async (seat) => {
      await new Promise(requestAnimationFrame);
      await new Promise(requestAnimationFrame);
      return boards[seat];
    };
  });
}

/** Stack, piece, hold and previews, after `watchBoards`. */
export async function position(page, seat = 0) {
  const { rows, piece, hold, next } = await page.evaluate((seat) => shown(seat), seat);
  return { rows, piece: piece?.kind, hold, next };
}
