/* tslint:disable */
/* eslint-disable */

export class Practice {
    free(): void;
    [Symbol.dispose](): void;
    advance(now: number): void;
    /**
     * Gives a `Frame` as JSON. A session's also has the fields of `Pressure`.
     */
    frame(now: number): string;
    /**
     * Throws an error whose message is a code.
     */
    fumen(): string;
    /**
     * Takes a `Position` as JSON. Throws an error whose message is a code.
     */
    load(position: string, seed: number, now: number): void;
    constructor(seed: number, now: number);
    /**
     * Gives the present `Position` as JSON.
     */
    position(): string;
    /**
     * As `position`, with the pieces that follow the previews.
     */
    position_ahead(): string;
    press(name: string, at: number): void;
    release(name: string, at: number): void;
    release_all(at: number): void;
    restart(seed: number, now: number): void;
    /**
     * As `load`, but a restart still leads where it did.
     */
    resume(position: string, seed: number, now: number): void;
    seed(): number;
    set_gravity(on: boolean, now: number): void;
    /**
     * Takes a `Handling` as JSON.
     */
    set_handling(handling: string): void;
    /**
     * Gives the `Position` that a restart leads to as JSON.
     */
    start(): string;
    /**
     * Gives the `Position` at each piece since the start, each as JSON on a line of its own.
     */
    steps(): string;
    undo(now: number): void;
    wait(now: number): void;
}

/**
 * Gives a `Position` as JSON. Throws an error whose message is a code.
 */
export function read_fumen(text: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_practice_free: (a: number, b: number) => void;
    readonly practice_advance: (a: number, b: number) => void;
    readonly practice_frame: (a: number, b: number) => [number, number, number, number];
    readonly practice_fumen: (a: number) => [number, number, number, number];
    readonly practice_load: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly practice_new: (a: number, b: number) => number;
    readonly practice_position: (a: number) => [number, number, number, number];
    readonly practice_position_ahead: (a: number) => [number, number, number, number];
    readonly practice_press: (a: number, b: number, c: number, d: number) => [number, number];
    readonly practice_release: (a: number, b: number, c: number, d: number) => [number, number];
    readonly practice_release_all: (a: number, b: number) => void;
    readonly practice_restart: (a: number, b: number, c: number) => void;
    readonly practice_resume: (a: number, b: number, c: number, d: number, e: number) => [number, number];
    readonly practice_seed: (a: number) => number;
    readonly practice_set_gravity: (a: number, b: number, c: number) => void;
    readonly practice_set_handling: (a: number, b: number, c: number) => [number, number];
    readonly practice_start: (a: number) => [number, number, number, number];
    readonly practice_steps: (a: number) => [number, number, number, number];
    readonly practice_undo: (a: number, b: number) => void;
    readonly practice_wait: (a: number, b: number) => void;
    readonly read_fumen: (a: number, b: number) => [number, number, number, number];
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
