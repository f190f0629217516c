/** The exports of a new instance. scripts/build-fallback.mjs makes this module for each preset. */
export default function instantiate(): object;
