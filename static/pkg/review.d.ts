/* tslint:disable */
/* eslint-disable */

export class Review {
    free(): void;
    [Symbol.dispose](): void;
    aim(): string;
    answers(index: number): string;
    /**
     * Takes a `Spot` as JSON.
     */
    attempt(index: number, spot: string): string;
    /**
     * Throws an error whose message is a code.
     */
    constructor(file: Uint8Array | number[], seat: number);
    pieces(): number;
    report(): string;
    scene(index: number): string;
    step(): boolean;
}

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_review_free: (a: number, b: number) => void;
    readonly review_aim: (a: number) => [number, number];
    readonly review_answers: (a: number, b: number) => [number, number, number, number];
    readonly review_attempt: (a: number, b: number, c: number, d: number) => [number, number, number, number];
    readonly review_new: (a: number, b: number, c: number) => [number, number, number];
    readonly review_pieces: (a: number) => number;
    readonly review_report: (a: number) => [number, number, number, number];
    readonly review_scene: (a: number, b: number) => [number, number, number, number];
    readonly review_step: (a: number) => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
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
