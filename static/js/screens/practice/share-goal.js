// The dialog that gives a drawn position a goal, checks that it can be met, and makes a link of it.

import { MOST, SHAREABLE, taskAddress } from "../../goal/address.js";
import { solve } from "../../goal/solver.js";
import { errorText, t } from "../../i18n.js";
import { absolute } from "../../router.js";
import { field, select } from "../../ui/controls.js";
import { openDialog } from "../../ui/dialog.js";
import { h } from "../../ui/dom.js";
import { useStrings, useStyles } from "../../ui/resources.js";
import { copyText } from "../../ui/share.js";

/** @import { Goal, Task } from "../../types/goal.js" */

useStrings("goal");
useStyles("goal");

/** @param {import("../../types/engine.js").Position} position */
export function openShareDialog(position) {
  const given = Math.max(1, position.queue.length + (position.hold ? 1 : 0));
  let type = SHAREABLE[0];
  let search = new AbortController();
  const count = h("input", { type: "number", min: 1, value: 2, required: true });
  const pieces = h("input", { type: "number", min: 1, max: given, value: given, required: true });
  const countField = field(t("share_goal.count"), count);
  const verdict = h("p", { class: "verdict", role: "status" });
  const tryLink = h("a", { class: "button" }, t("share_goal.try"));

  /** @returns {Task} */
  const task = () => ({
    ...position,
    goal: /** @type {Goal} */ (type in MOST ? { type, count: count.valueAsNumber } : { type }),
    pieces: pieces.valueAsNumber,
  });
  /** @type {(text: string, tone?: string) => void} */
  const say = (text, tone = "muted") => {
    verdict.className = `verdict ${tone}`;
    verdict.textContent = text;
  };
  const check = async () => {
    search.abort();
    search = new AbortController();
    const { signal } = search;
    countField.hidden = count.disabled = !(type in MOST);
    count.max = String(MOST[type] ?? 1);
    const wrong = [count, pieces].find((input) => !input.checkValidity());
    const playable = !wrong && position.queue !== "";
    copy.disabled = tryLink.hidden = !playable;
    if (!playable) return say(wrong?.validationMessage ?? t("error.task_pieces"), "bad");
    tryLink.href = taskAddress(task());
    say(t("goal.searching"));
    try {
      const found = await solve(task(), signal);
      if (found.answer === "found")
        say(t("share_goal.found", { count: found.moves.length }), "good");
      else say(t(`goal.${found.answer}`), found.answer === "impossible" ? "bad" : "muted");
    } catch (error) {
      if (!signal.aborted) say(errorText(error), "bad");
    }
  };

  const goals = select({
    label: t("share_goal.goal"),
    options: SHAREABLE.map((option) => [option, t(`goal.name.${option}`)]),
    value: type,
    onChange: (chosen) => {
      type = chosen;
      check();
    },
  });
  for (const input of [count, pieces]) input.addEventListener("input", check);
  const onclick = () => copyText(absolute(taskAddress(task())));
  const copy = h("button", { class: "button primary", onclick }, t("common.copy_link"));
  openDialog(
    { title: t("share_goal.title"), class: "share-goal" },
    field(t("share_goal.goal"), goals),
    countField,
    field(t("share_goal.pieces"), pieces, t("share_goal.pieces_hint")),
    verdict,
    h("div", { class: "row" }, copy, tryLink),
  ).addEventListener("close", () => search.abort());
  check();
}
