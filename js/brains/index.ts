// The entry point 'miniwits/brains': functions that build brains as plain data, and brains that are ready to use.
import type { BrainNode } from '../generated/brain.js';
import type * as self from './index.js';
import type { NodeOf } from './fields.js';

export { stateMachine } from './machine.js';
export * from './nodes.js';
export { bossBrain } from './ready-made/boss.js';
export { chargerBrain } from './ready-made/charger.js';
export { companionBrain } from './ready-made/companion.js';
export { critterBrain } from './ready-made/critter.js';
export { guardBrain } from './ready-made/guard.js';
export { healerBrain } from './ready-made/healer.js';
export { kiterBrain } from './ready-made/kiter.js';
export { meleeBrain } from './ready-made/melee.js';
export { swarmerBrain } from './ready-made/swarmer.js';
export { workerBrain } from './ready-made/worker.js';
export { varsFor, withVars } from './vars.js';

type Builders = { [Kind in BrainNode['type'] as Uncapitalize<Kind>]: (...fields: never[]) => NodeOf<Kind> };
type Complete<Exports extends Builders> = Exports;

/** @internal Fails to compile when the core has a kind of node that has no builder. */
export type EveryKindHasABuilder = Complete<typeof self>;
