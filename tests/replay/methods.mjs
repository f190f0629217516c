// The public methods of a world, from the declarations that users get.
import { readdirSync, readFileSync } from 'node:fs';

const FOLDER = new URL('../../pkg/types/world/topics/', import.meta.url);

/** These never change the hash, which tests/random-calls/random-calls.test.mjs checks for most of them. */
const READS = /^(get|is|has|can|find|query)[A-Z]/;
const OTHERS = `
  on off tick step hash snapshot restore dispose
  startPath startPathToAny stepPath cancelPath stepSetup
  cellToWorld worldToCell raycast moveAlongSurface sampleField checkPlacement runNetwork savePredictor
`.split(/\s+/);

export function publicMethods(world) {
  const text = readdirSync(FOLDER)
    .map((file) => readFileSync(new URL(file, FOLDER), 'utf8'))
    .join('\n');
  const names = new Set(Array.from(text.matchAll(/^ {4}(\w+)[(<]/gm), ([, name]) => name));
  return Array.from(names).filter((name) => name !== 'constructor' && typeof world[name] === 'function');
}

export const changingMethods = (world) =>
  publicMethods(world).filter((name) => !READS.test(name) && !OTHERS.includes(name));
