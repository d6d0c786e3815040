// The top of the page: whether the site is well, and the announcement to everyone.

import { formatNumber } from "../format.js";
import { t } from "../i18n.js";
import { field } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { ask, durationField, send } from "./act.js";
import { smallButton } from "./parts.js";
import { DAY, duration, HOUR, moment } from "./time.js";

/** @import { Desk } from "./index.js" */

const MAX_ANNOUNCEMENT = 200;

/** @param {Desk} desk */
export function siteSummary(desk) {
  const { servers, silent, store_healthy, unsaved, announcement } = desk.site;
  const faults = [
    !store_healthy && t("admin.health.store"),
    unsaved > 0 && t("admin.health.unsaved", { number: formatNumber(unsaved) }),
    ...silent.map((node) => t("admin.health.silent", { node })),
  ].filter(Boolean);
  /** @param {"online" | "open_rooms"} figure */
  const total = (figure) => formatNumber(servers.reduce((sum, server) => sum + server[figure], 0));
  const nodes = servers.map(({ node, version, uptime_seconds, online }) =>
    h(
      "li",
      null,
      node && h("b", null, `${node} · `),
      t("admin.health.server", { version, time: duration(uptime_seconds / 60), online }),
    ),
  );
  return [
    h(
      "header",
      { class: "row spread" },
      h("h1", null, t("admin.title")),
      h(
        "button",
        { class: "button", onclick: () => announce(desk) },
        icon("sound"),
        t("admin.announce"),
      ),
    ),
    h(
      "details",
      { class: "admin-health" },
      h(
        "summary",
        null,
        h(
          "b",
          { class: faults.length ? "bad" : "good" },
          faults.join(" ") || t("admin.health.well"),
        ),
        ` · ${t("admin.health.load", { online: total("online"), rooms: total("open_rooms") })}`,
      ),
      h("ul", { class: "hint" }, nodes),
    ),
    announcement &&
      h(
        "div",
        { class: "admin-announcement panel row spread" },
        h(
          "p",
          null,
          h("b", { dir: "auto" }, announcement.text),
          h(
            "span",
            { class: "hint" },
            ` ${t("admin.until", { when: moment(announcement.ends_at) })}`,
          ),
        ),
        smallButton(t("admin.announce.end"), () => endAnnouncement(desk)),
      ),
  ];
}

/** @param {Desk} desk */
function announce({ reload }) {
  const action = t("admin.announce");
  const text = h("input", {
    name: "text",
    required: true,
    maxlength: MAX_ANNOUNCEMENT,
    autocomplete: "off",
  });
  ask(
    {
      title: action,
      action,
      text: t("admin.announce.text"),
      reasons: ["notice", "maintenance"],
      run: (values) => send("PUT", "announcement", { ...values, minutes: Number(values.minutes) }),
      after: reload,
    },
    field(t("admin.announce.message"), text),
    durationField("minutes", t("admin.how_long"), [1, 5, 15, HOUR, DAY], 5),
  );
}

/** @param {Desk} desk */
function endAnnouncement({ reload }) {
  const action = t("admin.announce.end");
  ask({
    title: action,
    action,
    reasons: ["over", "mistake"],
    run: (values) => send("DELETE", "announcement", values),
    after: reload,
  });
}
