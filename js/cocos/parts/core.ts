// The shim of a preset.
import { loadOn, type LoadOptions } from '../../load.js';
import { STEM, TOPICS } from '../../presets/full.js';
import type { Runtime } from '../../runtime.js';
import type { Library } from '../library.js';
import { cocosHost } from './host.js';

export { Stopwatch } from '../../hosts/stopwatch.js';

export function load(library: Library, options: LoadOptions | undefined): Promise<Runtime> {
  return loadOn(cocosHost(library), STEM, TOPICS, options);
}
