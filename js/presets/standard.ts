// All of `crowd`, and brains, senses and snapshots. Cargo.toml lists the core's side of it.
import type { Build } from '../hosts/host.js';
import { Brains } from '../world/topics/brains.js';
import { Following } from '../world/topics/following.js';
import { Senses } from '../world/topics/senses.js';
import { Skills } from '../world/topics/skills.js';
import { Snapshots } from '../world/topics/snapshots.js';
import { Tactics } from '../world/topics/tactics.js';
import { Vars } from '../world/topics/vars.js';
import { TOPICS as CROWD } from './crowd.js';

declare const URL: new (path: string, base: string) => { href: string };

/** @internal */
export const TOPICS = CROWD.concat(Snapshots, Vars, Brains, Senses, Skills, Following, Tactics);

/** @internal What the names of its wasm files start with. */
export const STEM = 'miniwits-standard';

/** @internal Bundlers copy a file only when its name is written out in just this form. */
export function locate(build: Build): string {
  return build === 'simd'
    ? new URL('./miniwits-standard-simd.wasm', (import.meta as { url: string }).url).href
    : new URL('./miniwits-standard-baseline.wasm', (import.meta as { url: string }).url).href;
}
