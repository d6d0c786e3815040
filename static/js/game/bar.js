// The strip above a game: the way out, a title, the ping, sound, help and settings.

import { errorText, t } from "../i18n.js";
import { loadCode } from "../router.js";
import { changeSettings, settings } from "../settings/store.js";
import { iconButton } from "../ui/controls.js";
import { openDialog } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { toast } from "../ui/toast.js";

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

  /** @param {{ ping: number | null, stalled: boolean }} connection */
  showPing({ ping: ms, stalled }) {
    const figure = ms === null ? "" : t("unit.ms", { count: ms });
    setText(this.#ping, stalled ? t("link.no_answer") : figure);
    this.#ping.classList.toggle("stalled", stalled);
    this.#ping.classList.toggle("slow", (ms ?? 0) > SLOW_PING_MS);
  }

  /** In a dialog, since going to the settings page would leave the room. */
  async openSettings() {
    const life = new AbortController();
    const code = await this.#fetch(() => import("../settings-panel/panel.js"));
    if (!code) return;
    const dialog = openDialog(
      { title: t("nav.settings"), class: "wide" },
      code.settingsPanel(life.signal),
    );
    dialog.addEventListener("close", () => life.abort());
  }

  async #openHelp() {
    const code = await this.#fetch(() => import("./how-to-play.js"));
    if (code) openDialog({ title: t("nav.help"), class: "wide" }, code.howToPlay());
  }

  /**
   * @template Module
   * @param {() => Promise<Module>} load
   */
  #fetch(load) {
    this.#beforeDialog();
    return loadCode(load).catch((error) => void toast(errorText(error)));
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
