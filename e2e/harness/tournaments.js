// Entrants without a page, and the API of tournaments as one of them.

/** Resolves to each one's `{ id, token }`. The page must be on the server's origin. */
export function makeGuests(page, names) {
  return page.evaluate(async (names) => {
    const guests = [];
    for (const name of names) {
      const socket = new WebSocket(new URL("ws", document.baseURI).href.replace("http", "ws"));
      socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: 1, name }));
      const { data } = await new Promise((resolve) => socket.addEventListener("message", resolve));
      const { token, player } = JSON.parse(data);
      guests.push({ id: player.id, token });
      socket.close();
    }
    return guests;
  }, names);
}

/** A function that calls the API with a player's token, and fails on a refusal. */
export function caller(server, { token }) {
  return async (method, path, body = method === "GET" ? undefined : {}) => {
    const response = await fetch(`${server.directUrl}api/v1/${path}`, {
      method,
      headers: { Authorization: `Bearer ${token}`, "Content-Type": "application/json" },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  };
}

export function identityOf(page) {
  return page.evaluate(() => JSON.parse(localStorage.getItem("stackfeud:/:identity")));
}
