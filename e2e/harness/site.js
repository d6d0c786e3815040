// Two servers on one PostgreSQL database, behind Caddy with the sample in `deploy/`, all on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { freePort, startCaddy } from "./caddy.js";
import { Server } from "./server.js";

/** PostgreSQL refuses to run as root. */
const USER = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : {};
/** Debian keeps its programs off the PATH. */
const VERSIONS = "/usr/lib/postgresql";

export class Site {
  nodes = {};
  #folder = mkdtempSync(join(tmpdir(), "stackfeud-site-"));
  #children = [];
  #caddy;

  async start() {
    const database = await this.#startPostgres();
    for (const name of ["a", "b"]) {
      this.nodes[name] = await new Server(["--database", database, "--node", name]).start();
    }
    this.#caddy = await startCaddy("cluster.Caddyfile", "SITE", {
      NODE_A: `127.0.0.1:${this.nodes.a.port}`,
      NODE_B: `127.0.0.1:${this.nodes.b.port}`,
    });
    this.url = this.#caddy.url;
    return this;
  }

  async dispose() {
    for (const node of Object.values(this.nodes)) await node.dispose();
    await this.#caddy?.stop();
    for (const child of this.#children) if (child.kill("SIGQUIT")) await once(child, "exit");
    rmSync(this.#folder, { recursive: true, force: true });
  }

  async #startPostgres() {
    const bin = existsSync(VERSIONS)
      ? join(VERSIONS, readdirSync(VERSIONS).sort().pop(), "bin")
      : "";
    if (USER.uid) chownSync(this.#folder, USER.uid, USER.gid);
    const env = {
      ...process.env,
      PGDATA: "postgres",
      PGHOST: "127.0.0.1",
      PGPORT: await freePort(),
    };
    const options = { ...USER, env, cwd: this.#folder, stdio: "ignore" };
    const run = (program, ...flags) => execFileSync(join(bin, program), flags, options);
    run(
      "initdb",
      "--no-sync",
      "--auth=trust",
      "--username=stackfeud",
      "--encoding=UTF8",
      "--no-locale",
    );
    this.#children.push(spawn(join(bin, "postgres"), ["-h", env.PGHOST, "-k", "", "-F"], options));
    await expect(() => run("pg_isready", "--username=stackfeud")).toPass({ timeout: 30_000 });
    return `postgres://stackfeud@${env.PGHOST}:${env.PGPORT}/postgres`;
  }
}

/** Decides what the proxy would leave to chance: which node gets the page's sockets that name no room. */
export function landOn(page, node) {
  return page.addInitScript((node) => {
    window.WebSocket = class extends WebSocket {
      constructor(address) {
        const url = new URL(address);
        if (!url.searchParams.has("room")) url.searchParams.set("room", `${node}2222222`);
        super(url);
      }
    };
  }, node);
}
