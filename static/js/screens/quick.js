// Waiting for a rated opponent, with something to do meanwhile.

import { errorText, t } from "../i18n.js";
import { search } from "../lobby/search.js";
import { api } from "../net/api.js";
import { followOnline, headCount } from "../people/online.js";
import { navigate } from "../router.js";
import { without } from "../rules/styles.js";
import { rulesSummary } from "../rules/summary.js";
import { blocks } from "../ui/blocks.js";
import { fill, h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { page } from "../ui/page.js";
import { patch } from "../ui/patch.js";

/** @param {import("../router.js").Visit} visit */
export function mount({ root, signal }) {
  const current = search();
  const clock = h("p", { class: "clock", role: "timer" });
  const trouble = h("p", { class: "bad", role: "alert" });
  const [title, text] = [h("h1"), h("p", { class: "muted" })];
  const crowd = h("p", { class: "row crowd-count" });
  followOnline(0, (list) => fill(crowd, headCount(list)), signal, { makesGuest: false });
  const meanwhile = h("section", { class: "panel row spread" });
  const draw = () => {
    patch(meanwhile, pastimes(current.botOnOffer));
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
        crowd,
        trouble,
        h("button", { class: "button", onclick: () => current.cancel() }, t("quick.cancel")),
      ),
      meanwhile,
    ),
  );
}

/** @param {number | undefined} level of the bot on offer */
function pastimes(level) {
  const bot = level
    ? { class: "button primary", href: `play/versus?bot=${level}` }
    : { class: "button", href: "play/versus" };
  const label = level ? t("waiting.play_bot", { name: t(`bot.level_${level}`) }) : t("home.bot");
  return [
    h(
      "div",
      { role: "status" },
      h("h2", null, t(level ? "waiting.offer" : "quick.meanwhile")),
      h("p", { class: "hint" }, t("quick.called")),
    ),
    h(
      "div",
      { class: "row" },
      h("a", bot, icon("bot"), label),
      h("a", { class: "button", href: "play/practice" }, icon("play"), t("mode.practice")),
    ),
  ];
}
