/* tslint:disable */
/* eslint-disable */

export class Attempt {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Gives a `Frame` as JSON.
     */
    frame(now: number): string;
    /**
     * Takes a `Task` as JSON.
     */
    constructor(task: string, now: number);
    press(name: string, at: number): void;
    release(name: string, at: number): void;
    release_all(at: number): void;
    retry(now: number): void;
    /**
     * Takes a `Handling` as JSON.
     */
    set_handling(handling: string): void;
    /**
     * Takes a list of `Move`s as JSON.
     */
    set_solution(solution: string): void;
    show(now: number): void;
    /**
     * Gives a `Standing` as JSON.
     */
    standing(): string;
    undo(now: number): void;
}

/**
 * Takes a `Position` in practice and gives an `Answer`, as JSON. It can take seconds.
 */
export function perfect_clear(position: string, hold_used: boolean, lines: number): string;

/**
 * Takes a `Position` as JSON. Gives the heights, lowest first, at which a perfect clear can be looked for.
 */
export function perfect_clear_heights(position: string): Uint8Array;

/**
 * Takes a `Task` and gives an `Answer`, as JSON. It can take seconds.
 */
export function solve(task: string): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_attempt_free: (a: number, b: number) => void;
    readonly attempt_frame: (a: number, b: number) => [number, number, number, number];
    readonly attempt_new: (a: number, b: number, c: number) => [number, number, number];
    readonly attempt_press: (a: number, b: number, c: number, d: number) => [number, number];
    readonly attempt_release: (a: number, b: number, c: number, d: number) => [number, number];
    readonly attempt_release_all: (a: number, b: number) => void;
    readonly attempt_retry: (a: number, b: number) => void;
    readonly attempt_set_handling: (a: number, b: number, c: number) => [number, number];
    readonly attempt_set_solution: (a: number, b: number, c: number) => [number, number];
    readonly attempt_show: (a: number, b: number) => void;
    readonly attempt_standing: (a: number) => [number, number, number, number];
    readonly attempt_undo: (a: number, b: number) => void;
    readonly perfect_clear: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly perfect_clear_heights: (a: number, b: number) => [number, number, number, number];
    readonly solve: (a: number, b: number) => [number, number, number, number];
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
