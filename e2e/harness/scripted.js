// A player who is a bare script on a real socket. It costs far less than a browser, and shows
// exactly what the server told it.

/**
 * Opens a socket from `page`, which must stay on the server's origin, and sends `entry`: a
 * `join_room` or a `create_room`. Resolves once it is in the room.
 */
export async function scriptedPlayer(page, name, entry) {
  const player = await page.evaluateHandle(
    ({ name, entry }) => {
      const socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
      const player = { heard: [], send: (message) => socket.send(JSON.stringify(message)) };
      socket.onopen = () => player.send({ type: "hello", protocol: 1, name });
      return new Promise((resolve, reject) => {
        socket.onmessage = ({ data }) => {
          const message = JSON.parse(data);
          if (message.type !== "diff") player.heard.push(message);
          if (message.type === "welcome") player.send(entry);
          if (message.type === "room") resolve(player);
          if (message.type === "error") reject(new Error(data));
        };
      });
    },
    { name, entry },
  );
  const send = (type, fields) =>
    player.evaluate((player, message) => player.send(message), { type, ...fields });
  return {
    send,
    heard: (type) =>
      player.evaluate(({ heard }, type) => heard.filter((message) => message.type === type), type),
    topOut: () => send("keys", { keys: Array(30).fill("hard_drop") }),
  };
}
