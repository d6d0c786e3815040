/* tslint:disable */
/* eslint-disable */

export class Playback {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Whether the game was played under the rules of the mode that the file names.
     */
    follows_its_mode(): boolean;
    /**
     * Gives the `Frame` at `ms` into the round as JSON, with the fields of `Pressure`.
     */
    frame(ms: number): string;
    /**
     * Throws an error whose message is a code.
     */
    fumen(seat: number): string;
    /**
     * Whether the logs give the result that the file claims.
     */
    holds(): boolean;
    /**
     * Of a file.
     */
    static max_bytes(): number;
    /**
     * Throws an error whose message is a code.
     */
    constructor(file: Uint8Array | number[]);
    /**
     * Gives a list of `Placement` as JSON.
     */
    placements(seat: number): string;
    /**
     * Gives a `Position` as JSON, with the pieces that the player went on to get.
     */
    position(seat: number): string;
    select_round(round: number): void;
    /**
     * Gives a `ReplaySummary` as JSON, with the fields of `ReplayTerms`.
     */
    summary(): string;
}

export class Sandbox {
    free(): void;
    [Symbol.dispose](): void;
    advance(now: number): void;
    /**
     * Gives a `Frame` as JSON. A session's also has the fields of `Pressure`.
     */
    frame(now: number): string;
    /**
     * A game under the rules of practice mode.
     */
    constructor(seed: number, now: number);
    press(name: string, at: number): void;
    release(name: string, at: number): void;
    release_all(at: number): void;
    /**
     * Takes a `Handling` as JSON.
     */
    set_handling(handling: string): void;
}

export class Session {
    free(): void;
    [Symbol.dispose](): void;
    advance(now: number): void;
    /**
     * Gives a `Frame` as JSON. A session's also has the fields of `Pressure`.
     */
    frame(now: number): string;
    constructor();
    pause(now: number): void;
    pieces_taken_back(): number;
    poll_outgoing(): string | undefined;
    press(name: string, at: number): void;
    receive(text: string, now: number): void;
    release(name: string, at: number): void;
    release_all(at: number): void;
    /**
     * Takes a `Handling` as JSON.
     */
    set_handling(handling: string): void;
    stall_ms(now: number): number | undefined;
}

/**
 * Each piece as it spawns, for drawing hold and previews: a list of `PieceFrame` as JSON.
 */
export function shapes(): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_playback_free: (a: number, b: number) => void;
    readonly __wbg_sandbox_free: (a: number, b: number) => void;
    readonly __wbg_session_free: (a: number, b: number) => void;
    readonly playback_follows_its_mode: (a: number) => number;
    readonly playback_frame: (a: number, b: number) => [number, number, number, number];
    readonly playback_fumen: (a: number, b: number) => [number, number, number, number];
    readonly playback_holds: (a: number) => number;
    readonly playback_max_bytes: () => number;
    readonly playback_new: (a: number, b: number) => [number, number, number];
    readonly playback_placements: (a: number, b: number) => [number, number, number, number];
    readonly playback_position: (a: number, b: number) => [number, number, number, number];
    readonly playback_select_round: (a: number, b: number) => void;
    readonly playback_summary: (a: number) => [number, number, number, number];
    readonly sandbox_advance: (a: number, b: number) => void;
    readonly sandbox_frame: (a: number, b: number) => [number, number, number, number];
    readonly sandbox_new: (a: number, b: number) => number;
    readonly sandbox_press: (a: number, b: number, c: number, d: number) => [number, number];
    readonly sandbox_release: (a: number, b: number, c: number, d: number) => [number, number];
    readonly sandbox_release_all: (a: number, b: number) => void;
    readonly sandbox_set_handling: (a: number, b: number, c: number) => [number, number];
    readonly session_advance: (a: number, b: number) => void;
    readonly session_frame: (a: number, b: number) => [number, number, number, number];
    readonly session_new: () => number;
    readonly session_pause: (a: number, b: number) => void;
    readonly session_pieces_taken_back: (a: number) => number;
    readonly session_poll_outgoing: (a: number) => [number, number];
    readonly session_press: (a: number, b: number, c: number, d: number) => [number, number];
    readonly session_receive: (a: number, b: number, c: number, d: number) => [number, number];
    readonly session_release: (a: number, b: number, c: number, d: number) => [number, number];
    readonly session_release_all: (a: number, b: number) => void;
    readonly session_set_handling: (a: number, b: number, c: number) => [number, number];
    readonly session_stall_ms: (a: number, b: number) => number;
    readonly shapes: () => [number, number, number, number];
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path?: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
