// A file dropped anywhere on the page opens in the replay viewer.

import { t } from "../../i18n.js";
import { leaveFor } from "../../router.js";

/** @type {File | undefined} */
let dropped;

export function acceptDroppedReplays() {
  // A drop that the page does not take, the browser opens by itself, over the game.
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    if (document.querySelector(".arena:not(.study, [data-state=over])")) {
      import("../../ui/toast.js").then(({ toast }) => toast(t("replay.not_now")));
    } else watchFile(file);
  });
}

/** @param {File} file */
export function watchFile(file) {
  dropped = file;
  leaveFor("replay?file");
}

/** The last file given, so that the way back from practice finds it. A reload forgets it. */
export function droppedFile() {
  return dropped;
}
