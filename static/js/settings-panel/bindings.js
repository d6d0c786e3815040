// Which keys or gamepad buttons do what.

import { t } from "../i18n.js";
import { keyLabel, learnKeyLabel } from "../input/labels.js";
import { ACTIONS, GAMEPAD_DEFAULTS, KEY_PRESETS, MAX_BINDINGS } from "../settings/schema.js";
import { changeSettings, settings } from "../settings/store.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";

/**
 * @import { Action, Bindings } from "../settings/schema.js"
 * @typedef {"keyboard" | "gamepad"} Device
 */

/** The wait for an input ends by itself, since any button of a gamepad would be bound. */
const LISTEN_MS = 8000;

const BUTTONS = "A B X Y LB RB LT RT Select Start L3 R3 ✚↑ ✚↓ ✚← ✚→".split(" ");

/**
 * @param {Device} device
 * @param {() => void} redraw
 */
export function bindingsTab(device, redraw) {
  const bindings = settings()[device];
  const label = device === "keyboard" ? keyLabel : gamepadLabel;
  /** @param {Partial<Bindings>} changes */
  const bind = (changes) => {
    changeSettings({ [device]: { ...bindings, ...changes } });
    redraw();
  };

  const rows = ACTIONS.map((action) => {
    const inputs = bindings[action];
    const name = t(`action.${action}`);
    /** @param {string} input */
    const rivals = (input) =>
      ACTIONS.filter((other) => other !== action && bindings[other].includes(input));
    const caps = inputs.map((input) =>
      h(
        "button",
        {
          class: rivals(input).length > 0 ? "cap clash" : "cap",
          "aria-label": t("settings.unbind", { key: label(input), action: name }),
          "data-key": `add ${action}`,
          onclick: () => bind({ [action]: inputs.filter((other) => other !== input) }),
        },
        label(input),
        icon("close"),
      ),
    );
    const clashes = inputs.flatMap((input) =>
      rivals(input).map((other) =>
        t("settings.clash", { key: label(input), action: t(`action.${other}`) }),
      ),
    );
    const add = h(
      "button",
      {
        class: "cap add",
        "aria-label": t("settings.bind", { action: name }),
        "data-key": `add ${action}`,
      },
      icon("plus"),
    );
    add.addEventListener("click", async () => {
      if (add.classList.contains("listening")) return;
      const input = await listen(device, add);
      if (input) bind({ [action]: [...new Set([...inputs, input])] });
    });
    // Escape cancels the wait for a key, so Pause gets it back by a button of its own.
    const escapeKey =
      device === "keyboard" &&
      action === "pause" &&
      !inputs.includes("Escape") &&
      h(
        "button",
        {
          class: "cap add",
          "aria-label": t("settings.bind_key", { key: label("Escape"), action: name }),
          "data-key": `add ${action}`,
          onclick: () => bind({ pause: [...inputs, "Escape"] }),
        },
        icon("plus"),
        label("Escape"),
      );
    return h(
      "li",
      { "data-action": action },
      h("span", null, name),
      h("div", { class: "row" }, caps, inputs.length < MAX_BINDINGS && [escapeKey, add]),
      clashes.length > 0 && h("p", { class: "bad", role: "alert" }, clashes.join(" ")),
    );
  });

  const presets = device === "keyboard" ? KEY_PRESETS : { gamepad: GAMEPAD_DEFAULTS };
  const buttons = Object.entries(presets).map(([name, preset]) =>
    h(
      "button",
      { class: "button small", "data-key": name, onclick: () => bind(preset) },
      t(`bindings.${name}`),
    ),
  );
  return [
    h(
      "div",
      { class: "row spread" },
      h("p", { class: "hint" }, t(`settings.${device}_hint`)),
      h("div", { class: "row" }, buttons),
    ),
    h("ul", { class: "bindings" }, rows),
  ];
}

/**
 * Waits for the next key or button, and keeps it from doing anything else.
 * @param {Device} device
 * @param {HTMLElement} button says so meanwhile
 * @returns {Promise<string | undefined>} nothing if the player gave up
 */
function listen(device, button) {
  const life = new AbortController();
  const { signal } = life;
  button.replaceChildren(t(`settings.press_${device}`));
  button.classList.add("listening");
  button.focus();

  return new Promise((resolve) => {
    /** @param {string} [input] */
    const finish = (input) => {
      life.abort();
      clearTimeout(timer);
      button.replaceChildren(icon("plus"));
      button.classList.remove("listening");
      resolve(input);
    };
    const timer = setTimeout(finish, LISTEN_MS);
    /** @param {KeyboardEvent} event */
    const keydown = (event) => {
      if (event.code === "Tab") return;
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat || !event.code) return;
      learnKeyLabel(event);
      // Releasing Space would press whichever button has the focus by then.
      addEventListener("keyup", (release) => release.preventDefault(), { once: true });
      finish(device === "keyboard" && event.code !== "Escape" ? event.code : undefined);
    };
    addEventListener("keydown", keydown, { capture: true, signal });
    button.addEventListener("blur", () => finish(), { signal });
    /** @param {WindowEventMap["gamepadinput"]} event */
    const gamepadinput = (event) => {
      if (!event.detail.down) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      finish(device === "gamepad" ? event.detail.input : undefined);
    };
    addEventListener("gamepadinput", gamepadinput, { capture: true, signal });
  });
}

/** @param {string} input such as `Button3` or `Axis0-` */
function gamepadLabel(input) {
  const index = Number(input.replace(/\D/g, ""));
  if (input.startsWith("Button")) return BUTTONS[index] ?? `#${index}`;
  const arrow = (index % 2 ? "↑↓" : "←→")[input.endsWith("+") ? 1 : 0];
  return `${["L", "R"][index >> 1] ?? `#${index}`} ${arrow}`;
}
