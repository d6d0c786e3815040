// Plays the music while it is switched on and the tab is on show. It is fetched when first wanted.

import { onSettings, settings } from "../settings/store.js";
import { mood } from "./mood.js";
import { gainFor, Rendition } from "./rendition.js";

const TICK_MS = 100;
/** Notes are scheduled this far ahead, so a slow frame leaves no gap. */
const AHEAD_SECONDS = 0.35;
/** The share of the way to the mood's tension that each tick goes, so one clear is no lurch. */
const EASING = 0.08;

// Not the cues' context: this one is suspended in a hidden tab, where a call to a match must sound.
const context = new AudioContext({ latencyHint: "playback" });
const volume = new GainNode(context, { gain: 0 });
volume.connect(context.destination);

/** @type {Rendition | undefined} */
let playing;
let tension = 0;
let timer = 0;

onSettings(follow);
document.addEventListener("visibilitychange", follow);
// After a reload, browsers allow sound only once the player has done something.
for (const type of ["keydown", "pointerup"]) {
  addEventListener(type, () => timer && context.state !== "running" && follow(), { capture: true });
}
follow();

function follow() {
  const { music, music_volume, muted } = settings();
  const wanted = music && music_volume > 0 && !muted && !document.hidden;
  volume.gain.setTargetAtTime(gainFor(music_volume), context.currentTime, 0.03);
  clearInterval(timer);
  timer = wanted ? setInterval(tick, TICK_MS) : 0;
  (wanted ? context.resume() : context.suspend()).catch(() => {});
  if (wanted) tick();
}

function tick() {
  if (context.state !== "running") return;
  if (playing?.name !== mood.piece) {
    playing?.stop();
    playing = new Rendition(mood.piece, volume);
    tension = mood.tension;
  }
  tension += (mood.tension - tension) * EASING;
  playing.playUntil(context.currentTime + AHEAD_SECONDS, tension);
}
