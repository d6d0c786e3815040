// Runs the review's search away from the page. `reviewer.js` is the other end.

import init, { Review } from "../../pkg/review.js";

/** @import { Request } from "./reviewer.js" */

const PROGRESS_EVERY_MS = 100;

/** @type {Review} */
let review;

addEventListener("message", async (/** @type {MessageEvent<Request & { id: number }>} */ event) => {
  const { id } = event.data;
  try {
    postMessage({ id, answer: await answer(event.data) });
  } catch (error) {
    postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  }
});

/** @param {Request} request */
async function answer(request) {
  if (request.type === "answers") return JSON.parse(review.answers(request.index));
  if (request.type === "attempt") {
    return JSON.parse(review.attempt(request.index, JSON.stringify(request.spot)));
  }
  const [bytes] = await Promise.all([request.file.arrayBuffer(), init()]);
  review = new Review(new Uint8Array(bytes), request.seat);
  const pieces = review.pieces();
  for (let done = 0, told = 0; review.step(); done++) {
    if (performance.now() - told < PROGRESS_EVERY_MS) continue;
    told = performance.now();
    postMessage({ progress: { done, pieces } });
  }
  const scenes = Array.from({ length: pieces }, (_, index) => JSON.parse(review.scene(index)));
  return { ...JSON.parse(review.report()), aim: review.aim(), scenes };
}
