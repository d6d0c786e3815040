// What a message of the site does on any screen. Its code is fetched for the first that needs it.

import { onSite } from "./net/site.js";
import { resourcesLoaded } from "./ui/resources.js";

/** @import { SiteMessage } from "./net/site.js" */

/** @type {[wants: (message: SiteMessage) => unknown, load: () => Promise<{ hear(message: any): void }>][]} */
const LISTENERS = [
  [isAboutChallenges, () => import("./people/challenges.js")],
  [({ tournament }) => typeof tournament === "string", () => import("./tournaments/called.js")],
  [({ type }) => type.startsWith("announcement"), () => import("./ui/announcement.js")],
];

/** @param {Promise<unknown>} ready the strings have loaded */
export function listenToSite(ready) {
  for (const [wants, load] of LISTENERS) {
    // One after another, so that a challenge's end is never heard before its beginning.
    let heard = ready;
    onSite((message) => {
      if (!wants(message)) return;
      heard = heard
        .then(load)
        .then((module) => resourcesLoaded().then(() => module.hear(message)))
        .catch(console.warn);
    });
  }
}

/** @param {SiteMessage} message */
function isAboutChallenges({ type, challenge, about }) {
  return challenge || type === "game_wanted" || about === "challenge" || about === "social";
}
