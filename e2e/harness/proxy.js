// A bad network between browser and server: it delays every byte, and can be cut.

import { once } from "node:events";
import { connect, createServer } from "node:net";
import { HOST } from "./server.js";

export class BadNetwork {
  /** Answers WebSocket upgrades with 400, as a proxy that is not set up for them does. */
  refuseUpgrades = false;
  #down = false;
  #sockets = new Set();
  #listener;

  constructor(server, roundTripMs) {
    this.#listener = createServer({ noDelay: true }, (browser) => {
      if (this.#down) return browser.destroy();
      const upstream = connect({ host: "127.0.0.1", port: server.port, noDelay: true });
      this.#relay(browser, upstream, roundTripMs / 2);
      this.#relay(upstream, browser, roundTripMs / 2);
    });
  }

  get url() {
    return `http://${HOST}:${this.#listener.address().port}/`;
  }

  async start() {
    await once(this.#listener.listen(0, "127.0.0.1"), "listening");
    return this;
  }

  /** Drops every connection, and refuses new ones until `mend`. */
  cut() {
    this.#down = true;
    for (const socket of this.#sockets) socket.destroy();
  }

  /** Leaves the present connections open, but passes nothing on them ever again. */
  swallow() {
    for (const socket of this.#sockets)
      socket.removeAllListeners("data").removeAllListeners("close");
  }

  mend() {
    this.#down = false;
  }

  stop() {
    this.cut();
    this.#listener.close();
  }

  #relay(from, to, delay) {
    this.#sockets.add(from);
    from.on("data", (bytes) => {
      if (this.refuseUpgrades && /^upgrade: websocket/im.test(bytes)) {
        from.end("HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n");
      } else setTimeout(() => to.write(bytes), delay);
    });
    from.on("close", () => setTimeout(() => to.end(), delay));
    from.on("error", () => from.destroy());
  }
}
