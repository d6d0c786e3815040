// Makes a tournament, and leads its organiser to it.

import { errorText, t } from "../../i18n.js";
import { api } from "../../net/api.js";
import { navigate } from "../../router.js";
import { takeName } from "../../tournaments/naming.js";
import { planForm } from "../../tournaments/plan-form.js";
import { h } from "../../ui/dom.js";
import { page } from "../../ui/page.js";
import { toast } from "../../ui/toast.js";

/** @param {import("../../router.js").Visit} visit */
export function mount({ root, signal }) {
  const form = planForm({
    purpose: "create",
    async submit({ enter, ...body }, form) {
      await takeName(form);
      /** @type {import("../../types/api.js").TournamentChanged} */
      const { id } = await api("tournaments", { body });
      // The tournament stands even if this fails, and its page has the button.
      if (enter)
        await api(`tournaments/${id}/entrants`, { body: {} }).catch((error) =>
          toast(errorText(error)),
        );
      if (!signal.aborted) navigate(`t/${id}`, { replace: true });
    },
  });
  const title = t("cup.new");
  root.append(
    page(
      { title, class: "narrow stack" },
      h("h1", null, title),
      h("div", { class: "panel" }, form),
    ),
  );
}
