// The baker, for the maps that bake themselves.
import { loadBakerOn, type Baker } from '../../bake/baker.js';
import type { Library } from '../library.js';
import { cocosHost } from './host.js';

export function loadBaker(library: Library): Promise<Baker> {
  return loadBakerOn(cocosHost(library));
}
