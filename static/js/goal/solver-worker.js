// Runs the searches, which can take seconds, off the page's thread.

import load, * as searches from "../../pkg/puzzle.js";

const loading = load();

addEventListener("message", async ({ data: { name, args } }) => {
  try {
    await loading;
  } catch {
    return postMessage({ code: "not_loaded" });
  }
  try {
    const search = /** @type {Record<string, Function>} */ (/** @type {unknown} */ (searches))[
      name
    ];
    postMessage({ result: search(...args) });
  } catch (error) {
    postMessage({ code: error instanceof Error ? error.message : String(error) });
  }
});
