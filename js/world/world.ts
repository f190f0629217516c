// Puts topics together as one flat object.
import { needsPreset } from '../base/errors.js';
import type { Bridge, Topic } from './bridge.js';
import type { Adapting } from './topics/adapting.js';
import type { Agents } from './topics/agents.js';
import type { Brains } from './topics/brains.js';
import type { Bulk } from './topics/bulk.js';
import type { Cells } from './topics/cells.js';
import type { Effects } from './topics/effects.js';
import type { Endless } from './topics/endless.js';
import type { Events } from './topics/events.js';
import type { Fields } from './topics/fields.js';
import type { Following } from './topics/following.js';
import type { Graphs } from './topics/graphs.js';
import type { Groups } from './topics/groups.js';
import type { Links } from './topics/links.js';
import type { Maps } from './topics/maps.js';
import type { Meshes } from './topics/meshes.js';
import type { Moves } from './topics/moves.js';
import type { Networks } from './topics/networks.js';
import type { Occupancy } from './topics/occupancy.js';
import type { Paths } from './topics/paths.js';
import type { Places } from './topics/places.js';
import type { Preparations } from './topics/preparations.js';
import type { Queries } from './topics/queries.js';
import type { Senses } from './topics/senses.js';
import type { Setups } from './topics/setups.js';
import type { Skills } from './topics/skills.js';
import type { Snapshots } from './topics/snapshots.js';
import type { Steering } from './topics/steering.js';
import type { Stepping } from './topics/stepping.js';
import type { Tactics } from './topics/tactics.js';
import type { Vars } from './topics/vars.js';

/** Maps, agents and brains, advanced together in fixed steps. */
export interface World
  extends
    Events,
    Stepping,
    Maps,
    Cells,
    Paths,
    Places,
    Links,
    Agents,
    Moves,
    Fields,
    Graphs,
    Occupancy,
    Effects,
    Queries,
    Bulk,
    Snapshots,
    Vars,
    Brains,
    Senses,
    Skills,
    Steering,
    Following,
    Groups,
    Meshes,
    Preparations,
    Setups,
    Endless,
    Networks,
    Adapting,
    Tactics {}

/** @internal */
export type WorldClass = new (bridge: Bridge) => World;

/** @internal */
export interface TopicClass {
  readonly prototype: Topic;
}

/** The methods of each larger preset that this one lacks. The build fills it in. */
declare const LACKING_METHODS: Record<string, string[]>;

/** One class for all instances, so that a game's call sites see one kind of object. */
let flat: WorldClass | undefined;

/** @internal A class that has the methods of all the topics as its own. */
export function worldOf(topics: readonly TopicClass[]): WorldClass {
  if (flat !== undefined) return flat;
  class World {
    constructor(readonly bridge: Bridge) {}
  }
  const add = (name: string, member: PropertyDescriptor): unknown =>
    Object.defineProperty(World.prototype, name, member);
  for (const { prototype } of topics) {
    for (const name of Object.getOwnPropertyNames(prototype))
      if (name !== 'constructor') add(name, Object.getOwnPropertyDescriptor(prototype, name) as PropertyDescriptor);
  }
  for (const preset of Object.keys(LACKING_METHODS)) {
    for (const name of LACKING_METHODS[preset]) {
      const refuse = (): never => {
        throw needsPreset(name, preset);
      };
      add(name, { value: refuse, writable: true, configurable: true });
    }
  }
  return (flat = World as WorldClass);
}
