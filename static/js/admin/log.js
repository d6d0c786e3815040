// What moderators have done, and the chat log where the host keeps one.

import { t } from "../i18n.js";
import { entryRow } from "./entries.js";
import { chatLines, list, Pages, panel } from "./parts.js";

/** @import { LogEntry, SpokenLine } from "../types/api.js" */

const [ENTRIES_IN_A_PAGE, LINES_IN_A_PAGE] = [50, 100];

/**
 * @param {import("./index.js").Desk} desk
 * @returns {import("./index.js").Tab}
 */
export function logTab({ get, draw, reload }) {
  /** @type {Pages<LogEntry>} */
  const log = new Pages(
    ENTRIES_IN_A_PAGE,
    async (last) => (await get(last ? `log?before=${last.at}` : "log")).entries,
  );
  /** @type {Pages<SpokenLine>} */
  const chat = new Pages(
    LINES_IN_A_PAGE,
    async (last) => (await get(last ? `chat?before=${last.at_micros}` : "chat")).lines,
  );
  return {
    load: () => Promise.all([log.load(), chat.load()]),
    view: () => [
      chat.items.length > 0 &&
        panel(
          t("admin.policy.chat_log_days"),
          chat.moreButton(draw),
          chatLines(chat.items.toReversed()),
        ),
      panel(
        t("admin.log.actions"),
        list(
          log.items.map((entry) => entryRow(entry, reload)),
          t("admin.log.none"),
        ),
        log.moreButton(draw),
      ),
    ],
  };
}
