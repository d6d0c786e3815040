// Stand-ins for what a headless browser lacks: a gamepad, ears, and a tab that can be hidden.

export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

/** Call before the page loads. Returns a function that presses a button once. */
export async function plugInGamepad(page) {
  await page.addInitScript(() => {
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    const polls = new EventTarget();
    navigator.getGamepads = () => {
      queueMicrotask(() => polls.dispatchEvent(new Event("poll")));
      return [{ buttons, axes: [0, 0, 0, 0] }];
    };
    const polled = () =>
      new Promise((done) => polls.addEventListener("poll", done, { once: true }));
    window.pressButton = async (index) => {
      dispatchEvent(new Event("gamepadconnected"));
      await import(
        new URL("input/menu-gamepad.js", document.querySelector("script[type=module]").src)
      );
      for (const pressed of [true, false]) {
        buttons[index].pressed = pressed;
        await polled();
      }
    };
  });
  return (index) => page.evaluate((index) => pressButton(index), index);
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
