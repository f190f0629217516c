// Side-view levels.
import { bundleEntry } from '../bundling.mjs';

export default function buildPlatformer() {
  return bundleEntry('platformer', 'js/platformer/index.ts');
}
