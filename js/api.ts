// What every entry point exports, beside its own load().
export { MiniwitsError } from './base/errors.js';
export type { ErrorCode } from './base/errors.js';
export type * from './generated/brain.js';
export type {
  /** What a network's layer does to each of its sums. */
  Activation,
  /** How an agent treats other bodies. */
  Avoidance,
  /** Something that changes for a while how an agent moves or acts. */
  EffectKind,
  /** The shape of a group. */
  Formation,
  /** The shape and the layout of a grid's cells. */
  GridShape,
  /** How an agent holds a cell of a board. */
  Hold,
  /** How well an agent is served when the budget is short. */
  Importance,
  /** How a link is crossed. */
  LinkKind,
  /** What an agent is doing about its order, or why it stopped. */
  MoveStatus,
  /** The algorithm that searches a grid. */
  PathMethod,
  /** How a search ended. */
  PathStatus,
  /** What two teams are to each other. */
  Relation,
  /** What an agent's senses have noticed. */
  Sensation,
  /** The phase of a skill in use, or how the last one ended. */
  SkillPhase,
  /** How an effect combines with others of its kind. */
  Stacking,
  /** A part of the step. */
  Stage,
} from './generated/enums.js';
export type { Build } from './hosts/host.js';
export type { LoadOptions } from './load.js';
export { readNavMesh } from './base/navmesh-file.js';
export type { BakedNavMesh, NavMeshLink } from './base/navmesh-file.js';
export type { Runtime, WorldOptions } from './runtime.js';
export type { Prediction, PredictorFile } from './world/topics/adapting.js';
export type { AgentOptions, AgentTraits } from './world/topics/agents.js';
export type { MoveCell } from './world/topics/occupancy.js';
export type { BuildingOptions, Candidate, FindOptions, Query } from './world/topics/tactics.js';
export type { ConditionOptions } from './world/topics/brains.js';
export type { EffectOptions } from './world/topics/effects.js';
export type { Action, ActionStatus, Condition, Params, WorldEvents } from './world/game.js';
export type { Dungeon, DungeonOptions, RoomCell } from './dungeon.js';
export type { Footprint, Placement } from './world/topics/fields.js';
export type { GraphMoveOptions, Lane } from './world/topics/graphs.js';
export type { LinkOptions } from './base/link-options.js';
export type { Link } from './world/topics/links.js';
export type { GridCells, GridOptions, MovementClassOptions } from './world/grids.js';
export type { Path, PathOptions, PathToAny } from './world/topics/paths.js';
export type { Place, PlaceOptions, RandomPointOptions, ReachableCell } from './world/topics/places.js';
export type { PrepareOptions } from './world/topics/preparations.js';
export type { NavMeshData, ObstacleShape } from './world/topics/meshes.js';
export type { MoveOptions } from './world/topics/moves.js';
export type { NetworkFile, NetworkLayer } from './world/topics/networks.js';
export type { AgentTemplate } from './world/topics/bulk.js';
export type { AgentBuffer, QueryFilter, RayFilter } from './world/topics/queries.js';
export type { StageStats, Stats } from './world/stats.js';
export type {
  AgentId,
  Bounds,
  BrainId,
  Cell,
  FieldId,
  GraphId,
  GroupId,
  LinkId,
  MapId,
  ObstacleId,
  Point,
  Points,
  RunId,
  SearchId,
  SetupId,
  SteeringId,
  VarValue,
} from './world/types.js';
export type { FollowOptions } from './world/topics/following.js';
export type { GroupOptions } from './world/topics/groups.js';
export type { SteerOptions } from './world/topics/steering.js';
export type { AgentView } from './world/view.js';
export type { World } from './world/world.js';
