// One lesson, or one round of a drill.

import { tool } from "../game/study-bar.js";
import { mountGoalScreen } from "../goal/screen.js";
import { t } from "../i18n.js";
import { navigate, rewriteAddress } from "../router.js";
import { h } from "../ui/dom.js";
import { noticePage } from "../ui/page.js";
import { useStrings, useStyles } from "../ui/resources.js";
import { ControlList } from "./control-list.js";
import { DRILLS, drillTask, roundsOf } from "./drills.js";
import { guide, solutionAfter } from "./guide.js";
import { LESSONS, lessonTask } from "./lessons.js";
import { builtRounds, noteBuilt, noteLearned } from "./records.js";

/**
 * @import { Options } from "../goal/screen.js"
 * @import { Visit } from "../router.js"
 */

useStyles("learn");
useStrings("learn");

/** @param {Visit} visit */
export async function mount(visit) {
  const lesson = LESSONS.find(({ id }) => id === visit.params.id);
  if (lesson) return playLesson(visit, lesson);
  const drill = DRILLS.find(({ id }) => id === visit.params.id);
  if (drill) return playDrill(visit, drill);
  const actions = h("a", { class: "button primary", href: "learn" }, t("learn.all"));
  visit.root.append(noticePage({ title: t("learn.missing"), actions }));
}

/**
 * @param {Visit} visit
 * @param {import("./lessons.js").Lesson} lesson
 */
function playLesson(visit, lesson) {
  const task = lessonTask(lesson);
  const number = LESSONS.indexOf(lesson) + 1;
  const following = LESSONS.at(number);
  const needsHeldKeys = task.strokes?.some(({ held }) => held);
  const controls = new ControlList(lesson.keys, { needsHeldKeys, signal: visit.signal });
  return play(visit, () => noteLearned(lesson), {
    task,
    title: t(`learn.${lesson.id}`),
    detail: t("learn.lesson_of", { number, total: LESSONS.length }),
    heading: t(`learn.${lesson.id}.goal`),
    notes: [advice(lesson.id), controls.element],
    next: following ? onward("learn.next_lesson", `learn/${following.id}`) : toOverview(),
    onChange: ({ key, outcome }) => controls.light(outcome ? null : key),
  });
}

/**
 * The round that the address names, or else the first that is not built yet.
 * @param {Visit} visit
 * @param {import("./drills.js").Drill} drill
 */
function playDrill(visit, drill) {
  const [rounds, built] = [roundsOf(drill), builtRounds(drill)];
  const round =
    rounds.find((round) => String(round) === visit.query.get("round")) ??
    rounds.find((round) => !built.includes(round)) ??
    1;
  /** @param {number} round */
  const address = (round) => `learn/${drill.id}?round=${round}`;
  rewriteAddress(address(round));
  return play(visit, () => noteBuilt(drill, round), {
    task: drillTask(drill, round),
    title: t(`learn.${drill.id}`),
    detail: t("learn.round_of", { number: round, total: rounds.length }),
    heading: t(`learn.${drill.id}.about`),
    notes: advice(drill.id),
    next: round < rounds.length ? onward("learn.next_round", address(round + 1)) : toOverview(),
  });
}

/**
 * @param {Visit} visit
 * @param {() => void} onSolved by the player, and not by "Show me"
 * @param {Options & Required<Pick<Options, "next">>} options
 */
async function play(visit, onSolved, options) {
  const board = await mountGoalScreen(visit, {
    ...options,
    back: "learn",
    tools: tool("stepForward", t("learn.skip"), options.next.go),
    onOutcome: ({ outcome, slip }) => {
      if (outcome === "solved") onSolved();
      return slip && h("p", { class: "slip" }, t(`learn.slip.${slip}`));
    },
    onChange: (standing) => {
      board?.outline(guide(options.task, standing.moves));
      board?.setSolution(solutionAfter(options.task, standing.moves));
      options.onChange?.(standing);
    },
  });
}

/** @param {string} id */
function advice(id) {
  return h("p", { class: "advice" }, t(`learn.${id}.text`));
}

/** @param {string} label a string's key @param {string} address */
function onward(label, address) {
  return { label: t(label), go: () => navigate(address, { replace: true }) };
}

function toOverview() {
  return onward("learn.all", "learn");
}
