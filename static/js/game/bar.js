// The strip above a game: the way out, a title, the ping, sound, help and settings.

import { t } from "../i18n.js";
import { changeSettings, settings } from "../settings/store.js";
import { iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { stylesLoaded } from "../ui/styles.js";

const SLOW_PING_MS = 300;

export class Bar {
  title = h("h1");
  middle = h("div", { class: "middle" });
  /** For a screen's own buttons. */
  tools = h("div", { class: "tools" });
  home = h(
    "a",
    { href: ".", class: "button quiet square", title: t("nav.home"), "aria-label": t("nav.home") },
    icon("back"),
  );
  #ping = h("span", { class: "ping", title: t("link.ping") });
  /** @type {number | null} */
  #shownPing = null;
  #beforeDialog;

  /** @param {() => void} beforeDialog */
  constructor(beforeDialog) {
    this.#beforeDialog = beforeDialog;
    const help = iconButton("help", t("nav.help"), () => this.#openHelp());
    help.classList.add("roomy");
    this.element = h(
      "header",
      { class: "arena-bar" },
      h("div", null, this.home, this.title),
      this.middle,
      h(
        "div",
        null,
        this.#ping,
        this.tools,
        muteButton(),
        help,
        iconButton("settings", t("nav.settings"), () => this.openSettings()),
      ),
    );
  }

  /** @param {number | null} ms */
  showPing(ms) {
    if (ms === this.#shownPing || ms === null) return;
    this.#shownPing = ms;
    setText(this.#ping, t("unit.ms", { count: ms }));
    this.#ping.classList.toggle("slow", ms > SLOW_PING_MS);
  }

  /** In a dialog, since going to the settings page would leave the room. */
  async openSettings() {
    this.#beforeDialog();
    const { settingsPanel } = await import("../screens/settings/panel.js");
    await stylesLoaded();
    const life = new AbortController();
    const dialog = openDialog(
      { title: t("nav.settings"), class: "wide" },
      settingsPanel(life.signal),
    );
    dialog.addEventListener("close", () => life.abort());
  }

  async #openHelp() {
    this.#beforeDialog();
    const { lessons } = await import("../screens/help.js");
    await stylesLoaded();
    openDialog({ title: t("nav.help"), class: "wide" }, lessons());
  }
}

function muteButton() {
  const button = iconButton("sound", t("settings.muted"), () => {
    changeSettings({ muted: !settings().muted });
    draw();
  });
  const draw = () => {
    button.ariaPressed = String(settings().muted);
    button.replaceChildren(icon(settings().muted ? "muted" : "sound"));
  };
  button.classList.add("roomy");
  draw();
  return button;
}
