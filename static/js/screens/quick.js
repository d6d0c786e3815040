// Waiting for a rated opponent, with something to do meanwhile.

import { errorText, t } from "../i18n.js";
import { search } from "../lobby/search.js";
import { api } from "../net/api.js";
import { navigate } from "../router.js";
import { without } from "../rules/styles.js";
import { rulesSummary } from "../rules/summary.js";
import { blocks } from "../ui/blocks.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { page } from "../ui/page.js";

/** @param {import("../router.js").Visit} visit */
export function mount({ root, signal }) {
  const current = search();
  const clock = h("p", { class: "clock", role: "timer" });
  const trouble = h("p", { class: "bad", role: "alert" });
  const [title, text] = [h("h1"), h("p", { class: "muted" })];
  const draw = () => {
    setText(title, current.title);
    setText(text, t(current.suspended ? "quick.suspended_text" : "quick.text"));
    setText(clock, current.waited);
    setText(trouble, current.trouble ? errorText(current.trouble) : "");
  };
  draw();
  const rules = h("p", { class: "ladder-rules" });
  // The search says for itself when the server cannot be reached.
  api("server", { signal }).then(
    ({ quick_match }) => setText(rules, rulesSummary(without(quick_match, ["strict_lag"]))),
    () => {},
  );
  current.addEventListener("change", draw, { signal });
  current.addEventListener("cancel", () => navigate(".", { replace: true }), { signal });

  root.append(
    page(
      { title: t("home.quick"), class: "narrow searching" },
      h(
        "div",
        { class: "notice" },
        blocks(".JJ.SS .J.SS. .J..OO IIIIOO"),
        title,
        rules,
        text,
        clock,
        trouble,
        h("button", { class: "button", onclick: () => current.cancel() }, t("quick.cancel")),
      ),
      h(
        "section",
        { class: "panel row spread" },
        h(
          "div",
          null,
          h("h2", null, t("quick.meanwhile")),
          h("p", { class: "hint" }, t("quick.called")),
        ),
        h(
          "div",
          { class: "row" },
          h("a", { class: "button", href: "play/versus" }, icon("bot"), t("home.bot")),
          h("a", { class: "button", href: "play/practice" }, icon("play"), t("mode.practice")),
        ),
      ),
    ),
  );
}
