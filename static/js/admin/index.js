// The moderators' page: the site's health over five tabs, kept current while it is in view.

import { errorText, t } from "../i18n.js";
import { ApiError, api } from "../net/api.js";
import { identity, onIdentity } from "../net/identity.js";
import { refresh, rewriteAddress } from "../router.js";
import { secretInAddress } from "../screens/account/sign-up.js";
import { h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { page } from "../ui/page.js";
import { patch } from "../ui/patch.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { entrance } from "./entrance.js";
import { logTab } from "./log.js";
import { peopleTab } from "./people.js";
import { policiesTab } from "./policies.js";
import { reportsTab } from "./reports.js";
import { roomsTab } from "./rooms.js";
import { siteSummary } from "./site.js";

useStyles("admin");
useStrings("admin");

/**
 * @import { SiteOverview } from "../types/api.js"
 *
 * @typedef {object} Desk What the parts of the page share.
 * @property {SiteOverview} site
 * @property {(path: string) => Promise<any>} get below `api/v1/admin/`
 * @property {() => void} draw
 * @property {() => Promise<void>} reload asks the server again, and draws
 *
 * @typedef {{ load(): Promise<unknown>, view(): import("../ui/dom.js").Children }} Tab
 */

const RELOAD_MS = 5000;

/** @type {Record<string, [import("../ui/icons.js").IconName, (desk: Desk) => Tab]>} */
const TABS = {
  reports: ["flag", reportsTab],
  people: ["users", peopleTab],
  rooms: ["grid", roomsTab],
  policies: ["settings", policiesTab],
  log: ["undo", logTab],
};

/** @param {import("../router.js").Visit} visit */
export async function mount({ root, query, signal }) {
  onIdentity((now, before) => now.token !== before.token && refresh(), signal);
  const key = secretInAddress("key");
  /** @param {string} path */
  const get = (path) => api(`admin/${path}`, { signal });
  /** @type {SiteOverview | undefined} */
  const site = identity().claimed ? await get("site").catch(unlessRefused) : undefined;
  if (!site) return root.append(entrance(key));

  const body = h("div", { class: "stack" });
  /** @type {Desk} */
  const desk = { site, get, draw, reload };
  const tabs = Object.fromEntries(
    Object.entries(TABS).map(([name, [, make]]) => [name, make(desk)]),
  );
  const loaded = new Set();
  let shown = Object.keys(TABS).find((name) => name === query.get("tab")) ?? "reports";
  let trouble = "";

  async function reload() {
    const name = shown;
    try {
      [desk.site] = await Promise.all([get("site"), tabs[name].load()]);
      loaded.add(name);
      trouble = "";
    } catch (error) {
      if (signal.aborted) return;
      // What a former moderator has on screen goes too.
      if (isRefusal(error)) return refresh();
      trouble = errorText(error);
    }
    draw();
  }

  /** @param {string} name */
  function tabButton(name) {
    const onclick = () => {
      shown = name;
      rewriteAddress(`admin?tab=${name}`);
      scrollTo(0, 0);
      draw();
      reload();
    };
    const waiting = name === "reports" ? desk.site.open_reports + desk.site.marked_games : 0;
    return h(
      "button",
      { "aria-current": name === shown ? "page" : null, "data-key": name, onclick },
      icon(TABS[name][0]),
      h("span", null, t(`admin.tab.${name}`)),
      waiting > 0 && h("b", { class: "count" }, waiting),
    );
  }

  function draw() {
    const content = loaded.has(shown)
      ? tabs[shown].view()
      : h("span", { class: "spinner", role: "img", "aria-label": t("common.loading") });
    patch(
      body,
      siteSummary(desk),
      h("p", { class: "bad", role: "alert", hidden: !trouble }, trouble),
      h(
        "nav",
        { class: "admin-tabs", "aria-label": t("admin.title") },
        Object.keys(TABS).map(tabButton),
      ),
      h("div", { class: "stack", "data-key": `tab ${shown}` }, content),
    );
  }

  draw();
  root.append(page({ title: t("admin.title"), class: "admin" }, body));
  const ifInView = () => document.hidden || reload();
  const timer = setInterval(ifInView, RELOAD_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  document.addEventListener("visibilitychange", ifInView, { signal });
  await reload();
}

/** @param {unknown} error */
function isRefusal(error) {
  return (
    error instanceof ApiError && ["not_moderator", "signed_out", "banned"].includes(error.code)
  );
}

/** @param {unknown} error */
function unlessRefused(error) {
  if (!isRefusal(error)) throw error;
}
