// Which keys or gamepad buttons do what.

import { t } from "../i18n.js";
import { gamepadLabel, keyLabel, learnKeyLabel } from "../input/labels.js";
import { ACTIONS, GAMEPAD_DEFAULTS, KEY_PRESETS, MAX_BINDINGS } from "../settings/schema.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { useStrings } from "../ui/resources.js";

useStrings("settings");

/**
 * @import { Action, Bindings } from "../settings/schema.js"
 * @import { Profile } from "../settings/store.js"
 * @typedef {"keyboard" | "gamepad"} Device
 *
 * @typedef {object} Keys What is offered to someone who has a part of the keyboard.
 * @property {readonly Action[]} actions
 * @property {Record<string, Bindings>} presets
 * @property {(input: string) => string[]} warnings about the other players' keys
 */

/** The wait for an input ends by itself, since any button of a gamepad would be bound. */
const LISTEN_MS = 8000;

/**
 * @param {Device} device
 * @param {() => void} redraw
 * @param {Profile} profile
 * @param {Keys} [keys]
 */
export function bindingsTab(device, redraw, profile, keys) {
  const bindings = profile.settings()[device];
  const usual = device === "keyboard" ? KEY_PRESETS : { gamepad: GAMEPAD_DEFAULTS };
  const { actions = ACTIONS, presets = usual, warnings } = keys ?? {};
  const label = device === "keyboard" ? keyLabel : gamepadLabel;
  /** @param {Partial<Bindings>} changes */
  const bind = (changes) => {
    profile.change({ [device]: { ...bindings, ...changes } });
    redraw();
  };

  const rows = actions.map((action) => {
    const inputs = bindings[action];
    const name = t(`action.${action}`);
    /** @param {string} input */
    const clashesOf = (input) => [
      ...actions
        .filter((other) => other !== action && bindings[other].includes(input))
        .map((other) => t("settings.clash", { key: label(input), action: t(`action.${other}`) })),
      ...(warnings?.(input) ?? []),
    ];
    const caps = inputs.map((input) =>
      h(
        "button",
        {
          class: clashesOf(input).length > 0 ? "cap clash" : "cap",
          "aria-label": t("settings.unbind", { key: label(input), action: name }),
          "data-key": `add ${action}`,
          onclick: () => bind({ [action]: inputs.filter((other) => other !== input) }),
        },
        label(input),
        icon("close"),
      ),
    );
    const clashes = inputs.flatMap(clashesOf);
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
