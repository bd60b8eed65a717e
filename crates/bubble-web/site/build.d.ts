// `scripts/web` writes build.js.

export const PROGRAM: string;
export const PROGRAM_BYTES: number;
/** All that is needed to play with no network. */
export const FILES: string[];
