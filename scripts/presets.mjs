// The forms in which the core ships. Each preset is a Cargo feature and a file of js/presets, and holds the one before.
export const PRESETS = ['crowd', 'standard', 'full'];
export const BUILDS = ['simd', 'baseline'];

export const wasmFile = (preset, build) => `miniwits${preset === 'full' ? '' : `-${preset}`}-${build}.wasm`;
/** Within pkg/. */
export const miniGameFolder = (preset) => (preset === 'full' ? 'minigame' : `minigame-${preset}`);
