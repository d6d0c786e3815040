// A match's settings as a form: the few that most hosts want, and the rest folded away.

import { t } from "../i18n.js";
import { CLASSIC_MODES } from "../modes.js";
import { field, iconButton, segmented, select, toggle } from "../ui/controls.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { patch } from "../ui/patch.js";
import { useStyles } from "../ui/resources.js";
import { toast } from "../ui/toast.js";
import { changeToSet, deleteSet, MAX_NAME_LENGTH, MAX_SETS, savedSets, saveSet } from "./saved.js";
import {
  applies,
  changeOf,
  completed,
  departures,
  STYLES,
  shortened,
  styleOf,
  without,
} from "./styles.js";
import { rulesSummary, settingPhrase, settingText, styleName } from "./summary.js";

export { ROOM_ONLY } from "./styles.js";

/**
 * @import { Style, Values } from "./styles.js"
 * @import { Children } from "../ui/dom.js"
 *
 * @typedef {object} Options
 * @property {Values} value all the settings, or only those that differ from a new room's
 * @property {(change: Values) => unknown} onChange gets what to change, as `configure` takes it
 * @property {string[]} [omit] the settings that are not offered
 */

useStyles("rules");

/** What the form offers. The server takes more, and a link can carry it. */
const MENUS = /** @type {Record<string, (string | number)[]>} */ ({
  seats: [2, 3, 4, 5, 6, 8, 10, 12, 16, 20, 30, 40, 50, 75, 100],
  teams: [0, 2, 3, 4],
  first_to: [1, 2, 3, 4, 5, 7, 10, 15, 20],
  win_by: [1, 2, 3, 4, 5],
  time_limit: [0, 30, 60, 120, 180, 300, 600],
  rotation: ["srs_plus", "srs", "centre", "corner", "nudged"],
  previews: [0, 1, 2, 3, 4, 5, 6, 7],
  lock_delay: [0, 15, 30, 45, 60, 120, 300],
  gravity: [25, 50, 100, 200, 400, 1000, 5000, 100_000],
  gravity_after: [0, 30, 60, 120, 180, 300, 600],
  gravity_rise: [0, 1000, 2500, 3500, 5000, 10_000, 25_000],
  garbage_delay: [0, 10, 20, 30, 60, 120, 300, 600],
  garbage_cap: [1, 2, 4, 6, 8, 12, 20, 40],
  messiness: [0, 10, 25, 50, 75, 100],
});

const MAIN = [
  "seats",
  "teams",
  "first_to",
  "team_cancel",
  "public",
  "winner_stays",
  "auto_handicap",
];
const FOLDED = {
  match: ["win_by", "time_limit", "strict_lag"],
  pieces: ["rotation", "previews", "lock_delay", "hold", "half_turns"],
  gravity: ["gravity", "gravity_after", "gravity_rise"],
  garbage: ["garbage_delay", "garbage_cap", "messiness"],
};
/** By group, for the one menu whose name does not explain it. @type {Record<string, string>} */
const NOTES = { match: "rules.time_limit_hint", garbage: "rules.messiness_hint" };
/** The switches that need no explaining. */
const PLAIN = ["hold", "half_turns"];

/**
 * A form that keeps its own value, for a page that has no room to keep it.
 * @param {Partial<Options>} options `onChange` gets the new `value`
 * @returns {{ element: HTMLElement, value: Values }} `value` is what differs from a new room's
 */
export function rulesEditor({ value = {}, omit = [], onChange } = {}) {
  const editor = { element: h("div"), value: shortened(without(value, omit)) };
  /** @param {Values} change */
  const changed = (change) => {
    editor.value = shortened({ ...completed(editor.value), ...change });
    draw();
    onChange?.(editor.value);
  };
  const draw = () =>
    patch(editor.element, rulesForm({ value: editor.value, omit, onChange: changed }));
  draw();
  return editor;
}

/**
 * A view for `patch`.
 * @param {Options} options
 */
export function rulesForm({ value, onChange, omit = [] }) {
  /** @param {Values} change */
  const offered = (change) => onChange(without(change, omit));
  return h("div", { class: "rules" }, parts({ value: completed(value), onChange: offered, omit }));
}

/**
 * The same for those who cannot change it.
 * @param {Values} value
 */
export function rulesTable(value) {
  const settings = completed(value);
  const style = styleOf(settings);
  /** @type {(label: string, text: string) => HTMLElement} */
  const entry = (label, text) =>
    h("div", null, h("dt", { class: "hint" }, label), h("dd", null, text));
  /** @param {string} name */
  const setting = (name) => entry(t(`rules.${name}`), settingText(name, settings[name]));
  const main = MAIN.filter((name) => name in MENUS);
  const folded = Object.values(FOLDED)
    .flat()
    .filter((name) => applies(name, settings));
  const badges = departures(settings)
    .filter((name) => !main.includes(name) && applies(name, settings))
    .map((name) => h("span", { class: "badge accent" }, settingPhrase(name, settings[name])));
  return h(
    "div",
    { class: "rules" },
    h("dl", { class: "rule-grid" }, entry(t("rules.preset"), styleName(style)), main.map(setting)),
    h("p", { class: "hint" }, styleHint(style)),
    badges.length > 0 && h("div", { class: "row departures" }, badges),
    fold(0, h("dl", { class: "rule-grid" }, folded.map(setting))),
  );
}

/**
 * @param {Required<Options>} options
 * @returns {Children}
 */
function parts(options) {
  const { value, onChange, omit } = options;
  const style = styleOf(value);
  const classic = CLASSIC_MODES.includes(style);
  /** @param {string} chosen */
  const choose = (chosen) => onChange(STYLES[/** @type {Style} */ (chosen)]);
  const styles = segmented({
    label: t("rules.preset"),
    options: [
      ["modern", styleName("modern")],
      ["league", styleName("league")],
      [classic ? style : CLASSIC_MODES[0], t("rules.old_school")],
    ],
    value: style,
    onChange: choose,
  });
  const classics = select({
    label: t("rules.old_school_set"),
    options: CLASSIC_MODES.map((mode) => [mode, t(`mode.${mode}`)]),
    value: style,
    onChange: choose,
  });
  const groups = Object.entries(FOLDED).map(([group, names]) =>
    h(
      "fieldset",
      null,
      h("legend", { class: "eyebrow" }, t(`rules.group_${group}`)),
      controls(names, options, NOTES[group]),
    ),
  );
  const changed = departures(without(value, [...MAIN, ...omit])).length;
  return [
    h("div", { class: "styles" }, styles, classic && classics),
    h("p", { class: "hint" }, styleHint(style)),
    setButtons(options),
    controls(MAIN, options),
    fold(changed, ...groups, saveField(options)),
  ];
}

/** @param {Style} style */
function styleHint(style) {
  return t(CLASSIC_MODES.includes(style) ? `about.${style}` : `rules.${style}_hint`);
}

/**
 * @param {number} count of the settings inside that have been changed
 * @param {Children[]} content
 */
function fold(count, ...content) {
  const badge = count > 0 && h("span", { class: "badge accent" }, t("rules.changed", { count }));
  const summary = h("summary", null, icon("right"), t("rules.more"), badge);
  return h("details", null, summary, h("div", { class: "stack" }, ...content));
}

/**
 * @param {string[]} names
 * @param {Required<Options>} options
 * @param {string} [note] the key of a line to go under the menus
 */
function controls(names, { value: settings, onChange, omit }, note) {
  const shown = names.filter((name) => !omit.includes(name) && applies(name, settings));
  /** @param {string} name */
  const control = (name) => {
    const [label, value, values] = [t(`rules.${name}`), settings[name], MENUS[name]];
    /** @param {Values[string]} chosen */
    const set = (chosen) => onChange(changeOf(settings, name, chosen));
    if (typeof value === "boolean") {
      const hint = PLAIN.includes(name) ? undefined : t(`rules.${name}_hint`);
      return keyed(name, toggle({ label, hint, value, onChange: set }));
    }
    const offered = values.includes(value) ? values : [value, ...values];
    /** @type {[string | number, string][]} */
    const options = offered.map((option) => [option, settingText(name, option)]);
    return keyed(name, field(label, select({ label, options, value, onChange: set })));
  };
  const [menus, switches] = [true, false].map((menu) =>
    shown.filter((name) => name in MENUS === menu).map(control),
  );
  return [
    menus.length > 0 && h("div", { class: "rule-grid" }, menus),
    note && h("p", { class: "hint" }, t(note)),
    switches.length > 0 && h("div", { class: "switches" }, switches),
  ];
}

/**
 * So that a control which comes or goes leaves the others in place.
 * @param {string} name
 * @param {HTMLElement} element
 */
function keyed(name, element) {
  element.dataset.key = `rule ${name}`;
  return element;
}

/**
 * The saved sets are no part of the value, so the form follows them by itself.
 * @param {Event} event from inside the form
 * @param {Required<Options>} options
 */
function redraw({ target }, options) {
  const form = target instanceof Element && target.closest(".rules");
  if (form) patch(form, parts(options));
}

/** @param {Required<Options>} options */
function setButtons(options) {
  const { value, onChange, omit } = options;
  const buttons = savedSets().map((set) => {
    const change = without(changeToSet(set), omit);
    const inForce = Object.entries(change).every(([name, wanted]) => value[name] === wanted);
    const choose = { type: "button", title: rulesSummary(change), onclick: () => onChange(change) };
    return h(
      "li",
      { "data-key": `set ${set.name}` },
      h("button", { ...choose, class: "button small", "aria-pressed": inForce }, set.name),
      iconButton("close", t("rules.delete", { name: set.name }), (event) => {
        deleteSet(set.name);
        redraw(event, options);
      }),
    );
  });
  return buttons.length > 0 && h("ul", { class: "sets", "aria-label": t("rules.saved") }, buttons);
}

/**
 * Not a `<form>`, since the whole may stand inside one.
 * @param {Required<Options>} options
 */
function saveField(options) {
  // A gamepad cannot type a name, so there is always one to hand.
  const names = savedSets().map(({ name }) => name);
  const numbered = Array.from({ length: MAX_SETS + 1 }, (_, index) =>
    t("rules.unnamed", { number: index + 1 }),
  );
  const unnamed = numbered.find((name) => !names.includes(name)) ?? "";
  /** @param {Event} event */
  const save = (event) => {
    event.preventDefault();
    const input = /** @type {Element} */ (event.target)
      .closest(".save-set")
      ?.querySelector("input");
    const name = input?.value.trim() || unnamed;
    if (!saveSet(name, options.value)) return toast(t("rules.too_many", { count: MAX_SETS }));
    if (input) input.value = "";
    toast(t("rules.saved_as", { name }));
    redraw(event, options);
  };
  const input = h("input", {
    maxlength: MAX_NAME_LENGTH,
    placeholder: unnamed,
    autocomplete: "off",
    onkeydown: (event) => event.key === "Enter" && !event.isComposing && save(event),
  });
  return h(
    "div",
    { class: "save-set" },
    field(t("rules.save_as"), input),
    h("button", { type: "button", class: "button", onclick: save }, t("rules.save")),
  );
}
