// The sound of one note on each instrument.

/**
 * @typedef {object} Timbre
 * @property {OscillatorType | "noise"} wave
 * @property {number} gain at full volume
 * @property {number} attack in seconds
 * @property {number} fade the seconds in which a held note falls to about a third
 * @property {number} [ring] the seconds that it sounds past its written end
 * @property {[BiquadFilterType, hertz: number]} [filter]
 * @property {[from: number, to: number]} [sweep] in hertz, in place of the note's pitch
 */

/** @satisfies {Record<string, Timbre>} */
const TIMBRES = {
  bell: { wave: "triangle", gain: 0.05, attack: 0.006, fade: 0.5, ring: 0.5 },
  reed: { wave: "square", gain: 0.024, attack: 0.012, fade: 0.35, filter: ["lowpass", 1700] },
  pluck: { wave: "sawtooth", gain: 0.022, attack: 0.004, fade: 0.1, filter: ["lowpass", 1300] },
  pad: { wave: "triangle", gain: 0.014, attack: 0.35, fade: 4, ring: 0.4 },
  bass: { wave: "triangle", gain: 0.07, attack: 0.008, fade: 0.6 },
  kick: { wave: "sine", gain: 0.1, attack: 0.002, fade: 0.06, sweep: [120, 42] },
  snare: { wave: "noise", gain: 0.05, attack: 0.002, fade: 0.04, filter: ["bandpass", 2600] },
  hat: { wave: "noise", gain: 0.018, attack: 0.001, fade: 0.015, filter: ["highpass", 7000] },
};

/** @typedef {keyof typeof TIMBRES} Instrument */

const SHORTEST_RING = 0.06;
const SWEEP_SECONDS = 0.09;

export class Instruments {
  #output;
  #noise;
  /** Where each instrument's notes go: its filter, or the output. @type {Map<Instrument, AudioNode>} */
  #inputs = new Map();

  /** @param {AudioNode} output */
  constructor(output) {
    const { context } = output;
    this.#output = output;
    this.#noise = context.createBuffer(1, context.sampleRate / 2, context.sampleRate);
    const samples = this.#noise.getChannelData(0);
    for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
    for (const name of /** @type {Instrument[]} */ (Object.keys(TIMBRES))) {
      const { filter } = /** @type {Timbre} */ (TIMBRES[name]);
      if (!filter) continue;
      const node = new BiquadFilterNode(context, { type: filter[0], frequency: filter[1] });
      node.connect(output);
      this.#inputs.set(name, node);
    }
  }

  /**
   * @param {Instrument} name
   * @param {number} note semitones above middle C
   * @param {number} start on the context's clock
   * @param {number} seconds
   */
  play(name, note, start, seconds) {
    const { context } = this.#output;
    /** @type {Timbre} */
    const { wave, gain, attack, fade, ring = SHORTEST_RING, sweep } = TIMBRES[name];
    const source =
      wave === "noise"
        ? new AudioBufferSourceNode(context, { buffer: this.#noise })
        : new OscillatorNode(context, { type: wave, frequency: 261.63 * 2 ** (note / 12) });
    if (sweep && source instanceof OscillatorNode) {
      source.frequency.setValueAtTime(sweep[0], start);
      source.frequency.exponentialRampToValueAtTime(sweep[1], start + SWEEP_SECONDS);
    }
    const envelope = new GainNode(context, { gain: 0 });
    envelope.gain.setValueAtTime(0, start);
    envelope.gain.linearRampToValueAtTime(gain, start + attack);
    envelope.gain.setTargetAtTime(0, start + attack, fade);
    envelope.gain.setTargetAtTime(0, start + seconds, ring / 6);
    source.connect(envelope).connect(this.#inputs.get(name) ?? this.#output);
    source.start(start);
    source.stop(start + seconds + ring);
  }
}
