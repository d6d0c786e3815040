// The ways into the dialog for a report, whose code is fetched only when it is wanted.

import { errorText } from "../i18n.js";
import { iconButton } from "../ui/controls.js";
import { resourcesLoaded, useStrings, useStyles } from "../ui/resources.js";
import { toast } from "../ui/toast.js";

useStyles("report");
useStrings("report");

/** @import { Subject } from "./dialog.js" */

/** @param {Subject} subject */
export async function report(subject) {
  try {
    const { openReport } = await import("./dialog.js");
    await resourcesLoaded();
    openReport(subject);
  } catch {
    toast(errorText({ code: "not_loaded" }));
  }
}

/**
 * A small flag.
 * @param {string} label
 * @param {Subject} subject
 */
export function reportButton(label, subject) {
  const button = iconButton("flag", label, () => report(subject));
  button.classList.add("report-flag");
  return button;
}
