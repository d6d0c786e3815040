// Runs the real binary on a free port with a data folder of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** Not `localhost`, which browsers treat as secure: this is plain HTTP, as on a LAN. */
export const HOST = "game.test";

export const REPOSITORY = resolve(import.meta.dirname, "../..");
export const BINARY = resolve(REPOSITORY, process.env.STACKFEUD_BIN ?? "target/debug/stackfeud");

export class Server {
  port = 0;
  /** What it has printed since it last started. */
  output = "";
  #data = mkdtempSync(join(tmpdir(), "stackfeud-e2e-"));
  #flags;
  #process;

  constructor(flags = []) {
    this.#flags = flags;
  }

  /** The address for browsers. */
  get url() {
    return `http://${HOST}:${this.port}/`;
  }

  /** The address for the test's own requests. */
  get directUrl() {
    return `http://127.0.0.1:${this.port}/`;
  }

  /** Started again, it has the same port and data. */
  async start() {
    const flags = ["--listen", `127.0.0.1:${this.port}`, "--data", this.#data, ...this.#flags];
    const child = spawn(BINARY, ["serve", ...flags], { cwd: REPOSITORY });
    this.#process = child;
    this.port = await new Promise((resolve, reject) => {
      this.output = "";
      let log = "";
      child.stdout.on("data", (chunk) => {
        this.output += chunk;
        const address = this.output.match(/http:\/\/[\w.]+:(\d+)\D/);
        if (address) resolve(Number(address[1]));
      });
      child.stderr.on("data", (chunk) => {
        log += chunk;
      });
      child.on("error", reject);
      child.on("exit", () => reject(new Error(`the server did not start:\n${log}`)));
    });
    return this;
  }

  async stop(signal = "SIGKILL") {
    if (this.#process?.kill(signal)) await once(this.#process, "exit");
  }

  async dispose() {
    await this.stop();
    rmSync(this.#data, { recursive: true, force: true });
  }
}
