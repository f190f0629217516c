// Everything. Cargo.toml lists the core's side of it.
import type { Build } from '../hosts/host.js';
import { Adapting } from '../world/topics/adapting.js';
import { Endless } from '../world/topics/endless.js';
import { Groups } from '../world/topics/groups.js';
import { Meshes } from '../world/topics/meshes.js';
import { Networks } from '../world/topics/networks.js';
import { Preparations } from '../world/topics/preparations.js';
import { Setups } from '../world/topics/setups.js';
import { Steering } from '../world/topics/steering.js';
import { TOPICS as STANDARD } from './standard.js';

declare const URL: new (path: string, base: string) => { href: string };

/** @internal */
export const TOPICS = STANDARD.concat(Steering, Groups, Meshes, Preparations, Setups, Endless, Networks, Adapting);

/** @internal What the names of its wasm files start with. */
export const STEM = 'miniwits';

/** @internal Bundlers copy a file only when its name is written out in just this form. */
export function locate(build: Build): string {
  return build === 'simd'
    ? new URL('./miniwits-simd.wasm', (import.meta as { url: string }).url).href
    : new URL('./miniwits-baseline.wasm', (import.meta as { url: string }).url).href;
}
