// A file dropped anywhere on the page opens in the replay viewer.

import { navigate } from "../../router.js";

/** @type {File | undefined} */
let dropped;

export function acceptDroppedReplays() {
  /** @param {DragEvent} event a slip of the hand should not end a game */
  const wanted = (event) =>
    event.dataTransfer?.types.includes("Files") &&
    !document.querySelector(".arena:not(.study, [data-state=over])");
  addEventListener("dragover", (event) => wanted(event) && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented || !wanted(event)) return;
    event.preventDefault();
    watchFile(file);
  });
}

/** @param {File} file */
export function watchFile(file) {
  dropped = file;
  navigate("replay?file");
}

/** The last file given, so that the way back from practice finds it. A reload forgets it. */
export function droppedFile() {
  return dropped;
}
