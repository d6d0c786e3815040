// The form that makes or changes a tournament, or a weekly one. Only the name has to be read: the
// rest has defaults, and what few need is folded away.

import { t } from "../i18n.js";
import { ROOM_ONLY, rulesForm } from "../rules/form.js";
import { completed, without } from "../rules/styles.js";
import { field, segmented, select, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { patch } from "../ui/patch.js";
import { useStyles } from "../ui/resources.js";
import { ownNameField } from "./naming.js";
import { EMBLEMS, emblem } from "./parts.js";
import { durationText, refusalText, weekdayName } from "./words.js";

/**
 * @import { Tournament } from "../types/api.js"
 *
 * @typedef {ReturnType<typeof defaults>} Plan
 * @typedef {{ plan: Plan, set(change: Partial<Plan>): void }} Draft
 *
 * @typedef {object} Options
 * @property {object} [plan] to begin from; whatever is no part of a plan is ignored
 * @property {keyof typeof FIELDS} purpose
 * @property {(fields: Record<string, any>, form: HTMLFormElement) => Promise<unknown>} submit
 */

useStyles("plan");

const MAX_NAME_LENGTH = 60;
const NO_SHOW_SECONDS = { arena: 30, others: 120 };
const HALF_HOUR_MS = 1_800_000;

const ALWAYS = ["name", "public", "no_show_seconds"];
const PLAY = [
  "format",
  "settings",
  "finals_first_to",
  "rounds",
  "duration_seconds",
  "check_in_minutes",
];
/** What each use of the form asks for, and sends. */
const FIELDS = {
  create: [...ALWAYS, ...PLAY, "seeding", "starts_at", "enter"],
  edit: [...ALWAYS, ...PLAY, "starts_at"],
  edit_started: ALWAYS,
  weekly: [...ALWAYS, ...PLAY, "seeding", "weekday", "time", "zone"],
};

function defaults() {
  const weekday = ((new Date().getDay() + 6) % 7) + 1;
  return {
    name: t("cup.form.default_name", { day: weekdayName(weekday) }),
    format: /** @type {Tournament["format"]} */ ("single"),
    /** @type {import("../rules/styles.js").Values} */
    settings: { first_to: 2 },
    finals_first_to: /** @type {number | null} */ (null),
    rounds: /** @type {number | null} */ (null),
    duration_seconds: 1800,
    no_show_seconds: NO_SHOW_SECONDS.others,
    seeding: "rating",
    public: false,
    enter: true,
    starts_at: /** @type {number | null} */ (null),
    check_in_minutes: 0,
    weekday,
    time: "18:00",
    zone: new Intl.DateTimeFormat().resolvedOptions().timeZone,
  };
}

/** @param {Options} options */
export function planForm({ plan: given = {}, purpose, submit }) {
  const fields = FIELDS[purpose];
  const known = Object.entries(given).filter(
    ([name, value]) => fields.includes(name) && value !== null,
  );
  /** @type {Plan} */
  const plan = { ...defaults(), ...Object.fromEntries(known) };
  const before = { ...plan };
  const form = h("form", { class: "plan stack" });
  let problem = "";

  /** @param {Partial<Plan>} change */
  const set = (change) => {
    Object.assign(plan, change);
    patch(form, view({ plan, set }, purpose, problem));
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.ariaBusy === "true") return;
    form.ariaBusy = "true";
    // Another organiser may be changing something else meanwhile.
    const sent = Object.entries(plan).filter(
      ([name, value]) =>
        fields.includes(name) &&
        (!purpose.startsWith("edit") || value !== before[/** @type {keyof Plan} */ (name)]),
    );
    problem = await submit(Object.fromEntries(sent), form).then(() => "", refusalText);
    form.ariaBusy = "false";
    set({});
  });
  set({});
  return form;
}

/**
 * @param {Draft} draft
 * @param {Options["purpose"]} purpose
 * @param {string} problem
 */
function view(draft, purpose, problem) {
  const { plan, set } = draft;
  const started = purpose === "edit_started";
  const name = h("input", {
    value: plan.name,
    required: true,
    maxlength: MAX_NAME_LENGTH,
    autocomplete: "off",
    oninput: ({ target }) => Object.assign(plan, { name: target.value }),
  });
  const noShow = menu(draft, "no_show_seconds", [30, 60, 120, 180, 300, 600, 1800], durationText);
  /** @param {"public" | "enter"} name */
  const flag = (name) =>
    toggle({
      label: t(`cup.form.${name}`),
      hint: t(`cup.form.${name}_hint`),
      value: plan[name],
      onChange: (on) => set({ [name]: on }),
    });
  const seeding = menu(draft, "seeding", ["rating", "random"], (way) => t(`cup.seeding.${way}`));
  const rules = rulesForm({
    value: plan.settings,
    omit: [...ROOM_ONLY, "first_to"],
    onChange: (change) => changeRules(draft, change),
  });
  return [
    h(
      "div",
      { class: "pairs" },
      field(t("cup.form.name"), name),
      purpose === "create" && ownNameField(),
    ),
    started
      ? noShow
      : [formats(draft), lengths(draft), purpose === "weekly" ? everyWeek(draft) : start(draft)],
    purpose === "create" && flag("enter"),
    flag("public"),
    !started &&
      h(
        "details",
        null,
        h("summary", null, icon("right"), t("cup.form.more")),
        h(
          "div",
          { class: "stack" },
          h("div", { class: "pairs" }, noShow, purpose !== "edit" && seeding),
          rules,
        ),
      ),
    h(
      "div",
      { class: "submit" },
      problem && h("p", { class: "bad", role: "alert" }, problem),
      h(
        "button",
        { class: "button primary large" },
        t(purpose === "create" ? "cup.form.create" : "common.save"),
      ),
    ),
  ].flat();
}

/**
 * @param {Draft} draft
 * @param {import("../rules/styles.js").Values} change
 */
function changeRules({ plan, set }, change) {
  // All of them: the server would keep the old value of one that is left out.
  set({ settings: without({ ...completed(plan.settings), ...change }, ROOM_ONLY) });
}

/**
 * A list for one field of the plan.
 * @template {keyof Plan} Name
 * @param {Draft} draft
 * @param {Name} name
 * @param {Plan[Name][]} values
 * @param {(value: Plan[Name]) => string} text
 */
function menu({ plan, set }, name, values, text) {
  const label = t(`cup.form.${name}`);
  /** @type {Plan[Name]} */
  const value = plan[name];
  /** @type {[Plan[Name], string][]} */
  const options = (values.includes(value) ? values : [value, ...values]).map((each) => [
    each,
    text(each),
  ]);
  const element = field(
    label,
    select({ label, options, value, onChange: (chosen) => set({ [name]: chosen }) }),
  );
  element.dataset.key = name;
  return element;
}

/** @param {Draft} draft */
function formats({ plan, set }) {
  const names = /** @type {Tournament["format"][]} */ (Object.keys(EMBLEMS));
  /** @param {Tournament["format"]} format */
  const usualWait = (format) => NO_SHOW_SECONDS[format === "arena" ? "arena" : "others"];
  const choices = names.map((format) => {
    const wait =
      plan.no_show_seconds === usualWait(plan.format) ? usualWait(format) : plan.no_show_seconds;
    const onclick = () => set({ format, no_show_seconds: wait });
    const attributes = { type: "button", "aria-pressed": format === plan.format, onclick };
    return h("button", attributes, emblem(format), t(`cup.format.${format}`));
  });
  return h(
    "div",
    { class: "field", "data-key": "format" },
    h("span", null, t("cup.form.format")),
    h("div", { class: "formats", role: "group", "aria-label": t("cup.form.format") }, choices),
    h("p", { class: "hint", role: "status" }, t(`cup.format.${plan.format}_hint`)),
  );
}

/** @param {Draft} draft */
function lengths(draft) {
  const { format, settings } = draft.plan;
  const counts = [1, 2, 3, 4, 5, 7, 10];
  /** @param {number} count */
  const firstTo = (count) => t("cup.first_to", { count });
  const value = Number(completed(settings).first_to);
  const label = t("cup.form.first_to");
  const series = select({
    label,
    options: [...new Set([...counts, value])].map((count) => [count, firstTo(count)]),
    value,
    onChange: (first_to) => changeRules(draft, { first_to }),
  });
  return h(
    "div",
    { class: "pairs", "data-key": "lengths" },
    field(label, series),
    (format === "single" || format === "double") &&
      menu(draft, "finals_first_to", [null, ...counts.slice(1)], (count) =>
        count ? firstTo(count) : t("cup.form.same"),
      ),
    format === "swiss" &&
      menu(draft, "rounds", [null, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15], (count) =>
        String(count ?? t("cup.form.automatic")),
      ),
    format === "arena" &&
      menu(
        draft,
        "duration_seconds",
        [300, 600, 900, 1200, 1800, 2700, 3600, 5400, 7200],
        durationText,
      ),
  );
}

/** @param {Draft} draft */
function checkIn(draft) {
  return menu(draft, "check_in_minutes", [0, 5, 10, 15, 30, 60], (minutes) =>
    minutes
      ? t("cup.form.before", { time: durationText(minutes * 60) })
      : t("cup.form.no_check_in"),
  );
}

/** @param {Draft} draft */
function start(draft) {
  const { plan, set } = draft;
  const soon = () => (Math.round(Date.now() / HALF_HOUR_MS) + 1) * HALF_HOUR_MS;
  const timed = segmented({
    label: t("cup.form.start"),
    options: [
      [false, t("cup.form.by_hand")],
      [true, t("cup.form.timed")],
    ],
    value: plan.starts_at !== null,
    onChange: (on) => set({ starts_at: on ? (plan.starts_at ?? soon()) : null }),
  });
  /** @param {number} moment */
  const picker = (moment) =>
    h("input", {
      type: "datetime-local",
      required: true,
      value: new Date(moment - new Date(moment).getTimezoneOffset() * 60_000)
        .toISOString()
        .slice(0, 16),
      oninput: ({ target }) =>
        Object.assign(plan, { starts_at: Date.parse(target.value) || moment }),
    });
  return h(
    "div",
    { class: "stack", "data-key": "start" },
    h("div", { class: "field" }, h("span", null, t("cup.form.start")), timed),
    plan.starts_at !== null &&
      h(
        "div",
        { class: "pairs wide" },
        field(t("cup.form.starts_at"), picker(plan.starts_at)),
        checkIn(draft),
      ),
  );
}

/** @param {Draft} draft */
function everyWeek(draft) {
  const { plan } = draft;
  const time = h("input", {
    type: "time",
    required: true,
    value: plan.time,
    oninput: ({ target }) => Object.assign(plan, { time: target.value }),
  });
  return h(
    "div",
    { class: "pairs", "data-key": "weekly" },
    menu(draft, "weekday", [1, 2, 3, 4, 5, 6, 7], weekdayName),
    field(t("cup.form.time"), time),
    menu(draft, "zone", Intl.supportedValuesOf("timeZone"), (zone) => zone.replaceAll("_", " ")),
    checkIn(draft),
  );
}
