// Finds the replay to watch, on the server or in a file, or says why there is none.

import { errorText, t } from "../../i18n.js";
import { ApiError } from "../../net/api.js";
import { Recording } from "../../recording.js";
import { loadCode } from "../../router.js";
import { h } from "../../ui/dom.js";
import { noticePage } from "../../ui/page.js";
import { useStrings } from "../../ui/resources.js";
import { droppedFile, watchFile } from "./dropping.js";
import { showViewer } from "./viewer.js";

useStrings("replay");

/** @param {import("../../router.js").Visit} visit */
export async function mount({ root, params, query, signal }) {
  const file = query.has("file") ? droppedFile() : undefined;
  try {
    if (params.id) {
      await show(await Recording.fetch(params.id, signal), { root, query, signal, id: params.id });
    } else if (file) {
      await show(await Recording.open(file, signal), { root, query, signal });
    } else {
      root.append(filePrompt(t("replay.open"), t("replay.open.text")));
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === "replay_expired") {
      root.append(
        filePrompt(t("replay.expired"), `${errorText(error)} ${t("replay.expired.text")}`),
      );
    } else if (error.code === "no_such_replay") {
      root.append(noticePage({ title: t("missing.title"), text: errorText(error) }));
    } else if (error.status === 0 && error.code !== "unreachable") {
      root.append(filePrompt(t("replay.unreadable"), errorText(error)));
    } else {
      throw error;
    }
  }
}

/** @type {(...given: Parameters<typeof showViewer>) => Promise<void>} */
async function show(recording, visit) {
  if (!visit.query.has("review")) return showViewer(recording, visit);
  const { showReview } = await loadCode(() => import("../../review/screen.js"), visit.signal);
  if (!visit.signal.aborted) showReview(recording, visit);
}

/**
 * @param {string} title
 * @param {string} text
 */
function filePrompt(title, text) {
  const input = h("input", { type: "file", hidden: true });
  input.addEventListener("change", () => input.files?.[0] && watchFile(input.files[0]));
  const choose = h(
    "button",
    { class: "button primary", onclick: () => input.click() },
    t("replay.choose"),
  );
  return noticePage({ title, text, picture: "T.. TT. T..", actions: [choose, input] });
}
