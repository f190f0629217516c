// Takes the place of core.ts on the platforms that have no wasm.
export { load } from '../../fallback.js';
export { Stopwatch } from '../../hosts/stopwatch.js';
