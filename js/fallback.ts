// The entry point for hosts with no WebAssembly.
import { Core } from './base/core.js';
import instantiate from './fallback-core.js';
import { TOPICS } from './presets/full.js';
import { Runtime } from './runtime.js';
import { worldOf } from './world/world.js';

export * from './api.js';

/** Gives the baseline build, translated into JavaScript. Each call gives an independent instance. */
export async function load(): Promise<Runtime> {
  return new Runtime(new Core(instantiate()), 'baseline', true, worldOf(TOPICS));
}
