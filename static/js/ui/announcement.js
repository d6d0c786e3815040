// A moderator's announcement, shown on any screen until it is dismissed or its time is up.

import { t } from "../i18n.js";
import { browserStorage, tabStorage } from "../storage.js";
import { closeCall, showCall } from "./calls.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

const KEY = "announcement";
/** In a room a call has one line, and on a phone that holds about so many characters. */
const FITS = 20;

/** @param {{ type: string, id: number, text: string, ms: number }} message comes again on each new socket */
export function hear({ type, id, text, ms }) {
  // The moderators' page shows it in a place of its own.
  const isShown = document.querySelector(".page.admin") !== null;
  if (type === "announcement_over" || isShown || browserStorage.get("announcement-read") === id) {
    closeCall(KEY);
    return;
  }
  const detail = t("calls.announcement");
  const markRead = () => browserStorage.set("announcement-read", id);
  const showInFull = () => {
    markRead();
    openDialog({ title: detail }, h("p", { dir: "auto" }, text));
  };
  const dismiss = { label: t("common.close"), run: markRead };
  const read = { label: t("calls.read"), run: showInFull };
  const actions = text.length > FITS ? [read, dismiss] : [dismiss];
  const quiet = tabStorage.get("announcement-heard") === id;
  tabStorage.set("announcement-heard", id);
  showCall({ key: KEY, text, detail, actions, ms, quiet });
}
