// Lets a gamepad work every menu: directions move the focus, A presses, B closes or goes back.

export const DIRECTIONS = /** @type {Record<string, [number, number]>} */ ({
  Button12: [0, -1],
  Button13: [0, 1],
  Button14: [-1, 0],
  Button15: [1, 0],
  "Axis0-": [-1, 0],
  "Axis0+": [1, 0],
  "Axis1-": [0, -1],
  "Axis1+": [0, 1],
});

/**
 * After play, the menus take no press until the pad has been left alone for this long. A card over
 * the well waits as long to focus its button, so that a late drop key does not press it either.
 */
export const REST_MS = 600;

const FOCUSABLE = "a[href], summary, :is(button, input, select, textarea):enabled, [tabindex='0']";
/** Left and right change the value of these. */
const STEPPED = "select, input:is([type=range], [type=number])";

/**
 * @param {string} input
 * @param {number} pad its slot
 */
export function pressInMenus(input, pad) {
  document.documentElement.dataset.gamepad = String(pad);
  const focused = document.activeElement;
  const dialog = [...document.querySelectorAll("dialog[open]")].at(-1);
  if (input in DIRECTIONS) {
    const [x, y] = DIRECTIONS[input];
    if (x !== 0 && focused?.matches(STEPPED)) adjust(focused, x);
    else moveFocus(dialog ?? document.body, x, y);
  } else if (input === "Button0" && focused instanceof HTMLElement) focused.click();
  else if (input === "Button1" && dialog instanceof HTMLDialogElement) dialog.close();
  // Not on a game's screen, where B also turns the piece.
  else if (input === "Button1" && !document.querySelector("[data-state]")) {
    /** @type {HTMLElement | null} */ (document.querySelector(".home-link"))?.click();
  }
}

addEventListener("pointerdown", () => delete document.documentElement.dataset.gamepad);

/**
 * Steps a slider, a number or a list.
 * @param {Element} element
 * @param {number} by
 */
function adjust(element, by) {
  if (element instanceof HTMLSelectElement) {
    element.selectedIndex = Math.min(element.length - 1, Math.max(0, element.selectedIndex + by));
  } else if (element instanceof HTMLInputElement) {
    // A replay's timeline has a step for each millisecond.
    const steps = Number(element.max) > 1000 ? Math.round(Number(element.max) / 50) : 1;
    element.stepUp(by * steps);
  }
  for (const type of ["input", "change"]) element.dispatchEvent(new Event(type, { bubbles: true }));
}

/**
 * Moves by where the controls lie, and by their order in the page where that alone would pass some
 * by: one that lies on another, or beside one that keeps left and right for itself.
 * @param {ParentNode} scope
 * @param {number} x
 * @param {number} y
 */
function moveFocus(scope, x, y) {
  const controls = /** @type {HTMLElement[]} */ ([...scope.querySelectorAll(FOCUSABLE)]).filter(
    (control) =>
      control.checkVisibility({ visibilityProperty: true }) && !control.closest("[inert]"),
  );
  const focused = controls.find((control) => control === document.activeElement);
  if (!focused)
    return (
      controls.find((control) => control.closest("main") && !control.closest("header")) ??
      controls[0]
    )?.focus();

  const next = controls[controls.indexOf(focused) + x + y];
  const inRow = controls.filter((control) => shareRow(focused, control));
  if (focused.matches(STEPPED) || (x !== 0 && inRow.includes(next))) next?.focus();
  else if (x !== 0) (nearest(focused, inRow, x, y) ?? next)?.focus();
  else nearest(focused, controls, x, y)?.focus();
}

/**
 * @param {Element} one
 * @param {Element} other
 */
function shareRow(one, other) {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return a.top < b.bottom && b.top < a.bottom;
}

/**
 * @param {Element} focused
 * @param {HTMLElement[]} controls
 * @param {number} x
 * @param {number} y
 * @returns {HTMLElement | undefined} the nearest in that direction
 */
function nearest(focused, controls, x, y) {
  const from = focused.getBoundingClientRect();
  const ahead = controls.flatMap((control) => {
    const to = control.getBoundingClientRect();
    const gaps = { left: from.left - to.right, right: to.left - from.right };
    const rises = { up: from.top - to.bottom, down: to.top - from.bottom };
    const along = x ? (x < 0 ? gaps.left : gaps.right) : y < 0 ? rises.up : rises.down;
    const aside = x ? 0 : Math.max(0, gaps.left, gaps.right);
    return along > -4 ? [{ control, distance: along + 0.3 * aside }] : [];
  });
  return ahead.sort((a, b) => a.distance - b.distance)[0]?.control;
}
