// The values of `KeyboardEvent.code` that browsers give for keys.

/** @type {(stems: string, endings: Iterable<string | number>) => string[]} */
const each = (stems, endings) =>
  stems.split(" ").flatMap((stem) => [...endings].map((ending) => stem + ending));
/** @type {(first: number, last: number) => number[]} */
const numbers = (first, last) => Array.from({ length: last - first + 1 }, (_, n) => first + n);
/** @param {string} text */
const words = (text) => text.split(/\s+/);

export const KEY_CODES = [
  ...each("Key", "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
  ...each("Digit Numpad", numbers(0, 9)),
  ...each("F", numbers(1, 24)),
  ...each("Lang", numbers(1, 5)),
  ...each("Arrow Shift Control Alt Meta OS Bracket NumpadParen", words("Left Right")),
  ...each("Arrow Page", words("Up Down")),
  ...each("Volume AudioVolume", words("Up Down Mute")),
  ...each("Numpad", words("Add Subtract Multiply Divide Decimal Comma Enter Equal")),
  ...each("Numpad", words("Backspace Clear ClearEntry Hash Star")),
  ...each("Browser", words("Back Forward Favorites Home Refresh Search Stop")),
  ...each("Media", words("PlayPause Select Stop TrackNext TrackPrevious")),
  ...words(`Space Enter Tab Escape Backspace Delete Insert Home End Backquote Backslash Comma Equal
    Minus Period Quote Semicolon Slash ContextMenu Help CapsLock NumLock ScrollLock FnLock Fn
    PrintScreen Pause IntlBackslash IntlRo IntlYen Convert NonConvert KanaMode Hiragana Katakana
    Eject Power Sleep WakeUp LaunchApp1 LaunchApp2 LaunchMail Again Copy Cut Find Open Paste Props
    Select Undo`),
];

/** The inputs that a file may name. Saved settings hold only what a device has really sent. */
export const INPUT_NAMES = {
  keyboard: new RegExp(`^(${KEY_CODES.join("|")})$`),
  gamepad: /^(Button([1-9]?\d|1[01]\d|12[0-7])|Axis[1-5]?\d[+-])$/,
};
