// Caddy on loopback and plain HTTP, running a sample in `deploy/`.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { HOST, REPOSITORY } from "./server.js";

/** `site` names the sample's variable for its own address. */
export async function startCaddy(sample, site, variables) {
  const [cwd, port] = [mkdtempSync(join(tmpdir(), "stackfeud-caddy-")), await freePort()];
  const text = readFileSync(join(REPOSITORY, "deploy", sample), "utf8");
  writeFileSync(join(cwd, "Caddyfile"), `{\n admin off\n default_bind 127.0.0.1\n}\n${text}`);
  const own = { XDG_DATA_HOME: cwd, XDG_CONFIG_HOME: cwd, [site]: `:${port}` };
  const env = { ...process.env, ...own, ...variables };
  const child = spawn("caddy", ["run"], { cwd, env, stdio: "ignore" });
  const ask = () => fetch(`http://127.0.0.1:${port}/healthz`, { redirect: "manual" });
  await expect(ask).toPass({ timeout: 30_000 });
  return {
    url: `http://${HOST}:${port}/`,
    async stop() {
      if (child.kill("SIGQUIT")) await once(child, "exit");
      rmSync(cwd, { recursive: true, force: true });
    },
  };
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}
