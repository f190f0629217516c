/** A file, once inflated. src/replay/mod.rs has the same limit, and the others. */
export const MAX_CONTENT_BYTES = 256e6;
