// Who at this device plays with what: a half of the keyboard, a gamepad or the touch screen. Nothing
// here touches the page, so it is tested without a browser.

/**
 * @import { Pad } from "../input/gamepad.js"
 *
 * @typedef {"keyboard" | "left" | "right"} KeyArea all of the keyboard, or a half of it
 * @typedef {Pad & { kind: "pad", missing?: "unplugged" | "asleep" }} PadDevice
 *   `asleep`: after a reload, browsers hide a pad until one of its buttons is pressed
 * @typedef {{ kind: KeyArea | "touch" } | PadDevice} Device
 * @typedef {{ number: number, device: Device }} Station
 *   The number says whose name and settings it has. They are not the order on screen
 */

/** The number of the browser's own player. */
export const OWNER = 0;
export const NUMBERS = [OWNER, 1, 2, 3];

/**
 * @param {Device} device
 * @returns {KeyArea | undefined}
 */
export function keyAreaOf({ kind }) {
  return kind === "pad" || kind === "touch" ? undefined : kind;
}

/** @type {(pad: Pad) => PadDevice} */
export const padDevice = ({ slot, model }) => ({ kind: "pad", slot, model });

/** @type {(a: Pad, b: Pad) => boolean} */
const samePad = (a, b) => a.slot === b.slot && a.model === b.model;

/**
 * @param {Station[]} stations
 * @param {Device} wanted
 */
export function holderOf(stations, wanted) {
  return stations.find(({ device }) =>
    device.kind === "pad" && wanted.kind === "pad"
      ? !device.missing && samePad(device, wanted)
      : device.kind === wanted.kind,
  );
}

/**
 * Who joins by pressing something on a free device. People keep to their side of a keyboard, so a
 * half brings back whoever had it last; but the browser's own player is one of the first two.
 * @param {Station[]} stations
 * @param {Device} device
 * @param {(number: number) => string | undefined} lastKind the kind of device that each last had
 * @returns {number | undefined} nothing if there are four already
 */
export function numberFor(stations, device, lastKind) {
  const free = NUMBERS.filter((number) => !stations.some((station) => station.number === number));
  const ownerIsDue = free[0] === OWNER && (stations.length > 0 || !keyAreaOf(device));
  return ownerIsDue ? OWNER : (free.find((number) => lastKind(number) === device.kind) ?? free[0]);
}

/**
 * Gives a player a device. Whoever had it gets theirs, and whoever had all of the keyboard keeps
 * the other half.
 * @param {Station[]} stations
 * @param {number} number
 * @param {Device} device
 * @returns {Station[]} from left to right, as the people sit
 */
export function withDevice(stations, number, device) {
  const own = stations.find((station) => station.number === number);
  const holder = holderOf(stations, device);
  const otherHalf = device.kind === "left" ? "right" : device.kind === "right" && "left";
  /** @type {(station: Station) => Station} */
  const makeWay = (station) => {
    if (own && station === holder) return { ...station, device: own.device };
    const splits = otherHalf && station.device.kind === "keyboard";
    return splits ? { ...station, device: { kind: otherHalf } } : station;
  };
  /** @param {Station} station */
  const side = ({ device: { kind } }) => Number(kind === "right") - Number(kind === "left");
  return [...stations.filter((station) => station !== own).map(makeWay), { number, device }].sort(
    (a, b) => side(a) - side(b) || a.number - b.number,
  );
}

/**
 * What a player could change to.
 * @param {Station[]} stations
 * @param {Station} own
 * @param {Pad[]} pads those that are connected
 * @param {boolean} touch whether there is a touch screen, which is for the browser's own player
 * @returns {Device[]}
 */
export function deviceChoices(stations, own, pads, touch) {
  const halved = stations.some(
    (other) => other !== own && ["left", "right"].includes(other.device.kind),
  );
  /** @type {Device[]} */
  const all = [{ kind: "left" }, { kind: "right" }, { kind: "keyboard" }, { kind: "touch" }];
  const choices = [...all, ...pads.map(padDevice)].flatMap((device) => {
    const holder = holderOf(stations, device);
    if (holder === own) return [own.device];
    if (device.kind === "touch") return touch && own.number === OWNER ? [device] : [];
    const barred =
      (device.kind === "keyboard" && halved) || (holder && own.device.kind === "touch");
    return barred ? [] : [device];
  });
  return choices.includes(own.device) ? choices : [own.device, ...choices];
}

/**
 * @param {Station[]} stations
 * @returns {(Station & { device: PadDevice })[]}
 */
export function withoutPads(stations) {
  return stations.flatMap(({ number, device }) =>
    device.kind === "pad" && device.missing ? [{ number, device }] : [],
  );
}

/**
 * Whose an unclaimed pad may be.
 * @param {Station[]} stations
 * @param {Pad} pad
 */
export function claimants(stations, pad) {
  const all = withoutPads(stations);
  const alike = all.filter(({ device }) => device.model === pad.model);
  return alike.length > 0 ? alike : all;
}

/**
 * Notes which pads have gone, and hands back those whose player is certain. A pad returns in the
 * first free slot, so among several of one model its slot says nothing.
 * @param {Station[]} before
 * @param {Pad[]} pads those that are connected
 * @param {Pad[]} arrivals those that have appeared, and may be a player's
 * @returns {{ stations: Station[], unclaimed: Pad[] }} people must say whose the unclaimed are
 */
export function followPads(before, pads, arrivals) {
  /** @param {Pad} pad */
  const isConnected = (pad) => pads.some((other) => samePad(other, pad));
  let stations = before.map(
    /** @returns {Station} */ ({ number, device }) => {
      if (device.kind !== "pad" || device.missing === "unplugged") return { number, device };
      if (isConnected(device)) return { number, device: padDevice(device) };
      return { number, device: { ...device, missing: device.missing ?? "unplugged" } };
    },
  );
  /** @param {Pad} pad */
  const isFree = (pad) => isConnected(pad) && !holderOf(stations, padDevice(pad));
  const free = arrivals.filter(isFree);
  for (const pad of free) {
    const [only, rival] = claimants(stations, pad);
    const alone = !free.some((other) => other !== pad && other.model === pad.model);
    if (only?.device.model === pad.model && !rival && alone) {
      stations = withDevice(stations, only.number, padDevice(pad));
    }
  }
  return { stations, unclaimed: withoutPads(stations).length > 0 ? free.filter(isFree) : [] };
}

/**
 * @param {unknown} stored what was kept over a reload
 * @returns {Station[]}
 */
export function readStations(stored) {
  /** @type {Station[]} */
  let stations = [];
  for (const entry of Array.isArray(stored) ? stored : []) {
    const { number, device } = entry ?? {};
    const known = ["keyboard", "left", "right", "touch", "pad"].includes(device?.kind);
    if (!known || !NUMBERS.includes(number)) continue;
    const asleep = device.kind === "pad" && { missing: "asleep" };
    stations = withDevice(stations, number, { ...asleep, ...device });
  }
  return stations;
}
