// The live link to the brain editor.
import { bundleEntry } from '../bundling.mjs';

export default function buildLink() {
  return bundleEntry('link', 'js/link/index.ts', { siblings: ['debug', 'replay'] });
}
