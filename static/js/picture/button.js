// The result's button that shares it as a picture.

import { errorText, t } from "../i18n.js";
import { loadCode } from "../router.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStrings } from "../ui/resources.js";
import { download } from "../ui/share.js";
import { toast } from "../ui/toast.js";

/** @import { Subject } from "./card.js" */

useStrings("moments");

/** @param {Subject} subject */
export function pictureButton(subject) {
  const onclick = () => share(subject).catch((error) => toast(errorText(error)));
  return h("button", { class: "button", onclick }, icon("upload"), t("picture.share"));
}

/**
 * By the system's share sheet where that takes files, and otherwise as a download.
 * @param {Subject} subject
 */
async function share(subject) {
  const { paintCard } = await loadCode(() => import("./card.js"));
  const canvas = paintCard(subject);
  /** @type {Blob | null} */
  const blob = await new Promise((resolve) => canvas.toBlob(resolve));
  if (!blob) throw new Error(t("picture.failed"));
  const { mode, replay } = subject.game;
  const file = new File([blob], `stackfeud-${mode}-${replay}.png`, { type: blob.type });
  if (navigator.canShare?.({ files: [file] })) {
    try {
      return await navigator.share({ files: [file], title: subject.headline });
    } catch (error) {
      // The player closed the sheet, or it is open already.
      const { name } = /** @type {Error} */ (error);
      if (name === "AbortError" || name === "InvalidStateError") return;
    }
  }
  download(file.name, file, file.type);
}
