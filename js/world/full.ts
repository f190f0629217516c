// Every topic.
import { Adapting } from './topics/adapting.js';
import { Agents } from './topics/agents.js';
import { Brains } from './topics/brains.js';
import { Cells } from './topics/cells.js';
import { Effects } from './topics/effects.js';
import { Events } from './topics/events.js';
import { Fields } from './topics/fields.js';
import { Graphs } from './topics/graphs.js';
import { Links } from './topics/links.js';
import { Maps } from './topics/maps.js';
import { Meshes } from './topics/meshes.js';
import { Moves } from './topics/moves.js';
import { Networks } from './topics/networks.js';
import { Occupancy } from './topics/occupancy.js';
import { Paths } from './topics/paths.js';
import { Places } from './topics/places.js';
import { Queries } from './topics/queries.js';
import { Senses } from './topics/senses.js';
import { Skills } from './topics/skills.js';
import { Snapshots } from './topics/snapshots.js';
import { Steering } from './topics/steering.js';
import { Stepping } from './topics/stepping.js';
import { Vars } from './topics/vars.js';
import { worldOf } from './world.js';

/** @internal */
export const FullWorld = worldOf([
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
  Snapshots,
  Vars,
  Brains,
  Senses,
  Skills,
  Steering,
  Meshes,
  Networks,
  Adapting,
]);
