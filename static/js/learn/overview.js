// The way in to lessons, drills and puzzles, with what the player has done.

import { t } from "../i18n.js";
import { onProgress } from "../progress/store.js";
import { blocks } from "../ui/blocks.js";
import { fill, h } from "../ui/dom.js";
import { icon } from "../ui/icons.js";
import { page } from "../ui/page.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { DRILLS, roundsOf } from "./drills.js";
import { CHAPTERS, LESSONS } from "./lessons.js";
import { builtRounds, isLearned } from "./records.js";

/**
 * @import { Children } from "../ui/dom.js"
 * @import { Drill } from "./drills.js"
 * @import { Lesson } from "./lessons.js"
 */

useStyles("learn");
useStrings("learn");

/** @param {import("../router.js").Visit} visit */
export function mount({ root, signal }) {
  const content = h("div", { class: "course" });
  const draw = () => {
    const next = LESSONS.find((lesson) => !isLearned(lesson));
    fill(
      content,
      summary(next),
      CHAPTERS.map((name) =>
        chapter(
          name,
          LESSONS.filter(({ chapter }) => chapter === name).map((each) => lessonCard(each, next)),
        ),
      ),
      chapter("drills", DRILLS.map(drillCard)),
      puzzles(),
    );
  };
  draw();
  onProgress(draw, signal);
  root.append(page({ title: t("mode.learn") }, content));
}

/** @param {Lesson | undefined} next the first that is not done */
function summary(next) {
  const [done, total] = [LESSONS.filter(isLearned).length, LESSONS.length];
  const [href, label] = next
    ? [`learn/${next.id}`, t(done > 0 ? "learn.continue" : "learn.start")]
    : ["play/versus", t("home.bot")];
  return h(
    "header",
    { class: "course-head" },
    h(
      "div",
      null,
      h("h1", null, t("mode.learn")),
      h("p", { class: "muted" }, done > 0 ? t("learn.done_of", { done, total }) : t("learn.intro")),
    ),
    h("a", { class: "button primary large", href, "data-key": "start" }, icon("play"), label),
  );
}

/** @param {string} name @param {HTMLElement[]} cards */
function chapter(name, cards) {
  return h(
    "section",
    null,
    h("h2", null, t(`learn.chapter.${name}`)),
    h("div", { class: "course-cards" }, cards),
  );
}

/** @param {Lesson} lesson @param {Lesson | undefined} next */
function lessonCard(lesson, next) {
  const title = `${LESSONS.indexOf(lesson) + 1}. ${t(`learn.${lesson.id}`)}`;
  const about = t(`learn.${lesson.id}.goal`);
  const element = card(lesson.id, lesson.diagram, title, about, isLearned(lesson) && doneBadge());
  element.classList.toggle("next", lesson === next);
  return element;
}

/** @param {Drill} drill */
function drillCard(drill) {
  const [built, total] = [builtRounds(drill).length, roundsOf(drill).length];
  const badge =
    built === total
      ? doneBadge()
      : built > 0 && h("span", { class: "badge accent" }, `${built} / ${total}`);
  const [title, about] = [t(`learn.${drill.id}`), t(`learn.${drill.id}.about`)];
  return card(drill.id, drill.diagram.replaceAll("+", "."), title, about, badge);
}

function doneBadge() {
  return h("span", { class: "badge good" }, icon("check"), t("learn.done"));
}

/**
 * @param {string} id
 * @param {string} diagram
 * @param {string} title
 * @param {string} about
 * @param {Children} badge
 */
function card(id, diagram, title, about, badge) {
  return h(
    "a",
    { class: "course-card", href: `learn/${id}`, "data-key": id },
    h("span", { class: "diagram" }, blocks(diagram)),
    h("span", null, h("b", null, title), h("span", { class: "hint" }, about), badge),
  );
}

function puzzles() {
  return h(
    "section",
    { class: "panel course-head" },
    h(
      "div",
      null,
      h("h2", null, t("mode.puzzles")),
      h("p", { class: "muted" }, t("learn.puzzles_text")),
    ),
    h("a", { class: "button", href: "puzzles", "data-key": "puzzles" }, t("learn.to_puzzles")),
  );
}
