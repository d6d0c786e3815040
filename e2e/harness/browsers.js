// The system's own Firefox and WebKit, driven by WebDriver's commands. Playwright cannot drive
// either: it needs its own builds. Debian has no geckodriver, so Firefox gets the commands directly.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect } from "@playwright/test";

/** WebDriver names special keys by private-use characters. */
const KEYS = { Space: " ", ArrowLeft: "\ue012" };

/** Each command's method and path over HTTP. The keys are Firefox's names for them. */
const COMMANDS = {
  Navigate: ["POST", "url"],
  ExecuteScript: ["POST", "execute/sync"],
  PerformActions: ["POST", "actions"],
  TakeScreenshot: ["GET", "screenshot"],
};

export function withFirefox(use) {
  return run(use, connectToFirefox, (port, home) => {
    writeFileSync(join(home, "user.js"), `user_pref("marionette.port", ${port});`);
    return [process.env.FIREFOX ?? "firefox-esr", "--headless", "--marionette", "--profile", home];
  });
}

export function withWebKit(use) {
  const command = (port) => ["xvfb-run", "--auto-servernum", "WebKitWebDriver", `--port=${port}`];
  return run(use, connectToWebKit, command);
}

/** Starts a browser with a home folder of its own, gives it to `use`, and ends it. */
async function run(use, connectTo, command) {
  const [port, home] = [await freePort(), mkdtempSync(join(tmpdir(), "stackfeud-browser-"))];
  const [program, ...flags] = command(port, home);
  // Painting on the GPU, WebKitGTK 2.50 now and then crashes (https://webkit.org/b/304134).
  const env = { ...process.env, HOME: home, TMPDIR: home, WEBKIT_SKIA_ENABLE_CPU_RENDERING: "1" };
  // A process group of its own, so that all that it starts can be ended with it.
  const child = spawn(program, flags, { detached: true, stdio: "ignore", env });
  await once(child, "spawn");
  const exited = once(child, "exit");
  try {
    let send;
    await expect(async () => {
      send = await connectTo(port);
    }).toPass({ timeout: 90_000 });
    await use(browser(send));
  } finally {
    if (child.exitCode === null) process.kill(-child.pid);
    await exited;
    rmSync(home, { recursive: true, force: true, maxRetries: 10 });
  }
}

function browser(send) {
  const act = (type, ...actions) =>
    send("PerformActions", { actions: [{ id: type, type, actions }] });
  return {
    goto: (url) => send("Navigate", { url }),
    evaluate: (script, argument = null) =>
      send("ExecuteScript", { script: `return (${script})(arguments[0])`, args: [argument] }),
    press: (key, value = KEYS[key] ?? key) =>
      act("key", { type: "keyDown", value }, { type: "keyUp", value }),
    click: (x, y) =>
      act(
        "pointer",
        { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
        { type: "pointerDown", button: 0 },
        { type: "pointerUp", button: 0 },
      ),
    screenshot: async () => Buffer.from(await send("TakeScreenshot"), "base64"),
  };
}

async function connectToWebKit(port) {
  const request = async (method, path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/${path}`, {
      method,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  const { sessionId } = await request("POST", "session", { capabilities: {} });
  return (name, body) =>
    request(COMMANDS[name][0], `session/${sessionId}/${COMMANDS[name][1]}`, body);
}

/** Marionette: each message is its length in bytes, a colon, and JSON. */
async function connectToFirefox(port) {
  const socket = connect(port, "127.0.0.1");
  await once(socket, "connect");
  const chunks = socket[Symbol.asyncIterator]();
  let unread = Buffer.alloc(0);
  const receive = async () => {
    const start = unread.indexOf(":") + 1;
    const end = start + Number.parseInt(unread.subarray(0, start), 10);
    if (end <= unread.length) {
      const message = JSON.parse(unread.subarray(start, end));
      unread = unread.subarray(end);
      return message;
    }
    const { done, value } = await chunks.next();
    if (done) throw new Error("Firefox closed the connection");
    unread = Buffer.concat([unread, value]);
    return receive();
  };
  const send = async (name, body = {}) => {
    const json = JSON.stringify([0, 0, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(json)}:${json}`);
    const [, , error, result] = await receive();
    if (error) throw new Error(`${name}: ${error.error}: ${error.message}`);
    return result?.value;
  };
  // The greeting.
  await receive();
  await send("NewSession");
  return send;
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
