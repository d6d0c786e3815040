// Set phrases travel as their English text, and are shown in each reader's language.

import { t } from "../i18n.js";

const KEYS = new Map([
  ["Hello!", "hello"],
  ["Good luck!", "good_luck"],
  ["Ready?", "ready"],
  ["Yes", "yes"],
  ["No", "no"],
  ["One moment", "one_moment"],
  ["Nice one!", "nice"],
  ["Oops!", "oops"],
  ["Good game!", "good_game"],
  ["Again?", "again"],
  ["Thanks!", "thanks"],
  ["Bye!", "bye"],
]);

/** @param {string} text is given back as it is if it is no set phrase */
export function translatePhrase(text) {
  const key = KEYS.get(text);
  return key ? t(`chat.phrase.${key}`) : text;
}
