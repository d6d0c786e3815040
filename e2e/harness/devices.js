// Stand-ins for what a headless browser lacks: a gamepad, ears, and a tab that can be hidden.

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/**
 * Call before the page loads. Returns a function that presses buttons of the last pad, one after
 * another. In the page, `pads` can be changed, `polled()` waits until they have been read, and
 * `pressButton(index, slot)` presses a button of any.
 */
export async function plugInGamepad(
  page,
  devices = [{ mapping: "standard", buttons: 17, axes: [0, 0, 0, 0] }],
) {
  await page.addInitScript((devices) => {
    window.pads = devices.map((device) => ({
      ...device,
      buttons: Array.from({ length: device.buttons }, () => ({ pressed: false })),
    }));
    const polls = new EventTarget();
    navigator.getGamepads = () => {
      queueMicrotask(() => polls.dispatchEvent(new Event("poll")));
      return pads;
    };
    window.polled = async () => {
      await import(new URL("input/gamepad.js", document.querySelector("script[type=module]").src));
      await new Promise((done) => polls.addEventListener("poll", done, { once: true }));
    };
    window.pressButton = async (index, slot = -1) => {
      await polled();
      for (const pressed of [true, false]) {
        pads.at(slot).buttons[index].pressed = pressed;
        await polled();
      }
    };
  }, devices);
  return (...buttons) =>
    page.evaluate(async (buttons) => {
      for (const index of buttons) await pressButton(index);
    }, buttons);
}

/** Runs in the page. Takes every way that a d-pad can, and lists the controls that it never came to. */
export async function beyondTheGamepad() {
  const main = document.querySelector("script[type=module]").src;
  const { pressInMenus } = await import(new URL("input/menu-gamepad.js", main));
  const [up, down, left, right] = ["Button12", "Button13", "Button14", "Button15"];
  const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const before = document.activeElement;
  before.blur();
  pressInMenus(down, 0);
  const reached = new Set([document.activeElement]);
  for (const from of reached) {
    const hasValue = from.matches("select, [type=range], [type=number]");
    for (const button of hasValue ? [up, down] : [up, down, left, right]) {
      from.focus();
      pressInMenus(button, 0);
      reached.add(document.activeElement);
    }
  }
  const missed = [...scope.querySelectorAll("a, summary, button, input, select, textarea")].filter(
    (control) => {
      control.focus();
      return control === document.activeElement && !reached.has(control);
    },
  );
  document.activeElement.blur();
  before.focus();
  delete document.documentElement.dataset.gamepad;
  return missed.map((control) => control.cloneNode().outerHTML);
}

/** Returns a function that sends touch events, as the browser's own touch screen would. */
export async function fingers(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, touchPoints = [], timestamp) =>
    devtools.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
}

/** Call before the page loads. Returns a function that gives the number of tones so far. */
export async function countTones(page) {
  await page.addInitScript(() => {
    window.tones = 0;
    // Every tone has one attack.
    const { linearRampToValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.linearRampToValueAtTime = function (value, when) {
      window.tones += 1;
      return linearRampToValueAtTime.call(this, value, when);
    };
  });
  return () => page.evaluate(() => window.tones);
}

/** As browsers do it: the page is told, and gets no animation frames. */
export function hideTab(page) {
  return page.evaluate(() => {
    const { requestAnimationFrame } = window;
    const waiting = [];
    const setHidden = (value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    window.requestAnimationFrame = (callback) => waiting.push(callback);
    window.showTab = () => {
      window.requestAnimationFrame = requestAnimationFrame;
      setHidden(false);
      for (const callback of waiting) requestAnimationFrame(callback);
    };
    setHidden(true);
  });
}

/** Returns once the page has drawn again. */
export function showTab(page) {
  return page.evaluate(async () => {
    window.showTab();
    await new Promise(requestAnimationFrame);
  });
}
