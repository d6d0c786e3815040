// Checks that the committed WebAssembly module gives the same logs and state hashes as the native build:
//   cargo run -q -p stackfeud-client --example transcript | node scripts/wasm-parity.mjs
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { initSync, Session } from "../static/pkg/stackfeud.js";

initSync({ module: readFileSync(new URL("../static/pkg/stackfeud_bg.wasm", import.meta.url)) });
const session = new Session();
let hashes = 0;

for await (const line of createInterface({ input: process.stdin })) {
  /** @type {{ call: "receive" | "press" | "release", argument: string, at: number, sent: string[] }} */
  const { call, argument, at, sent } = JSON.parse(line);
  session[call](argument, at);
  session.advance(at);
  for (const native of sent) {
    assert.equal(session.poll_outgoing(), native);
    hashes += JSON.parse(native).hashes?.length ?? 0;
  }
  assert.equal(session.poll_outgoing(), undefined);
}

assert.ok(hashes > 1000, `the transcript had only ${hashes} hashes`);
console.log(`${hashes} state hashes are the same natively and in WebAssembly`);
