// Asks the searches in a Web Worker. A question whose signal aborts is dropped with its worker.

import { ApiError } from "../net/api.js";

/**
 * @import { Position } from "../types/engine.js"
 * @import { Answer, Task } from "../types/goal.js"
 */

/** A worker that has answered, and waits for the next question. @type {Worker | undefined} */
let idle;

/**
 * A shortest solution.
 * @param {Task} task
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function solve(task, signal) {
  return JSON.parse(await ask("solve", [JSON.stringify(task)], signal));
}

/**
 * The heights at which a perfect clear can be looked for, lowest first.
 * @param {Position} position
 * @param {AbortSignal} signal
 * @returns {Promise<number[]>}
 */
export async function perfectClearHeights(position, signal) {
  return [...(await ask("perfect_clear_heights", [JSON.stringify(position)], signal))];
}

/**
 * @param {{ position: Position, holdUsed: boolean, lines: number }} question
 * @param {AbortSignal} signal
 * @returns {Promise<Answer>}
 */
export async function perfectClear({ position, holdUsed, lines }, signal) {
  return JSON.parse(
    await ask("perfect_clear", [JSON.stringify(position), holdUsed, lines], signal),
  );
}

/**
 * @param {keyof typeof import("../../pkg/puzzle.js")} name
 * @param {unknown[]} args
 * @param {AbortSignal} signal
 * @returns {Promise<any>}
 */
function ask(name, args, signal) {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const worker =
      idle ?? new Worker(new URL("solver-worker.js", import.meta.url), { type: "module" });
    idle = undefined;
    /** @param {unknown} reason */
    const giveUp = (reason) => {
      worker.terminate();
      reject(reason);
    };
    const onAbort = () => giveUp(signal.reason);
    signal.addEventListener("abort", onAbort);
    worker.onerror = () => giveUp(new ApiError("not_loaded", "the solver did not start"));
    worker.onmessage = ({ data: { result, code } }) => {
      signal.removeEventListener("abort", onAbort);
      if (code) return giveUp(new ApiError(code, code));
      idle?.terminate();
      idle = worker;
      resolve(result);
    };
    worker.postMessage({ name, args });
  });
}
