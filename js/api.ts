// What every entry point exports, beside its own load().
export { MiniwitsError } from './errors.js';
export type { ErrorCode } from './errors.js';
export type * from './generated/brain.js';
export type {
  Avoidance,
  EffectKind,
  Importance,
  MoveStatus,
  PathMethod,
  PathStatus,
  Relation,
  Sensation,
  SkillPhase,
  Stacking,
  Stage,
} from './generated/enums.js';
export type { Build } from './hosts/host.js';
export type { LoadOptions } from './load.js';
export { readNavMesh } from './navmesh-file.js';
export type { BakedNavMesh, NavMeshLink } from './navmesh-file.js';
export type { Runtime, WorldOptions } from './runtime.js';
export type { AgentOptions, AgentTraits } from './world/agents.js';
export type { ConditionOptions } from './world/brains.js';
export type { EffectOptions } from './world/combat.js';
export type { Action, ActionStatus, Condition, Params, WorldEvents } from './world/handlers.js';
export type { GridOptions, Path, PathOptions } from './world/maps.js';
export type { MoveOptions } from './world/moves.js';
export type { AgentBuffer, QueryFilter, RayFilter } from './world/queries.js';
export type { StageStats, Stats } from './world/stats.js';
export type { AgentId, BrainId, MapId, Point, Points, RunId, SearchId } from './world/types.js';
export type { VarValue } from './world/values.js';
export type { AgentView } from './world/view.js';
export type { World } from './world/world.js';
