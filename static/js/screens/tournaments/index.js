// The visitor's own tournaments and the public ones. With `?new`, the form that makes one.

import { t } from "../../i18n.js";
import { api } from "../../net/api.js";
import { onIdentity } from "../../net/identity.js";
import { loadCode } from "../../router.js";
import { tournamentRows } from "../../tournaments/listing.js";
import { TROPHY } from "../../tournaments/parts.js";
import { blocks } from "../../ui/blocks.js";
import { h } from "../../ui/dom.js";
import { icon } from "../../ui/icons.js";
import { page } from "../../ui/page.js";
import { patch } from "../../ui/patch.js";

const REFRESH_MS = 15_000;

/** @param {import("../../router.js").Visit} visit */
export async function mount(visit) {
  const { root, query, signal } = visit;
  if (query.has("new")) {
    const form = await loadCode(() => import("./new.js"), signal);
    return signal.aborted ? undefined : form.mount(visit);
  }
  const lists = h("div", { class: "stack" });
  const load = async () => patch(lists, sections(await api("tournaments", { signal })));
  await load();
  // What is on show stays, if a later request fails.
  const reload = () => document.hidden || load().catch(() => {});
  const timer = setInterval(reload, REFRESH_MS);
  signal.addEventListener("abort", () => clearInterval(timer));
  onIdentity((now, before) => now.id !== before.id && reload(), signal);

  const hero = h(
    "header",
    { class: "cups-hero panel" },
    blocks(TROPHY),
    h("div", null, h("h1", null, t("nav.tournaments")), h("p", { class: "muted" }, t("cup.pitch"))),
    h("a", { class: "button primary large", href: "tournaments?new" }, icon("plus"), t("cup.new")),
  );
  root.append(page({ title: t("nav.tournaments"), class: "cups stack" }, hero, lists));
}

/** @param {import("../../types/api.js").TournamentList} lists */
function sections({ tournaments, mine }) {
  const others = tournaments.filter(({ id }) => !mine.some((own) => own.id === id));
  const groups = Object.entries({
    mine,
    running: others.filter(({ state }) => state === "running"),
    open: others.filter(({ state }) => state === "open"),
    finished: others.filter(({ state }) => state === "finished"),
  }).filter(([, group]) => group.length > 0);
  if (groups.length === 0) return h("p", { class: "notice muted" }, t("cup.none"));
  return groups.map(([name, group]) =>
    h(
      "section",
      { class: "panel", "data-key": name },
      h("h2", { class: "eyebrow" }, t(`cup.list.${name}`)),
      tournamentRows(group),
    ),
  );
}
