// The plain types that several topics share.

/** Handles are small positive integers. One whose object is gone is refused, and never reaches another. */
export type AgentId = number;
/** A handle from `defineBrain`. */
export type BrainId = number;
/** A handle from `createFlowField`. */
export type FieldId = number;
/** A handle from `createWaypointGraph`. */
export type GraphId = number;
/** A handle from `moveGroup`. */
export type GroupId = number;
/** The handle of a link. */
export type LinkId = number;
/** The handle of a grid, a navmesh or a movement class. */
export type MapId = number;
/** The handle of an obstacle on a navmesh. */
export type ObstacleId = number;
/** The handle of one run of an action, for `finishAction`. */
export type RunId = number;
/** A handle from `startPath`. */
export type SearchId = number;
/** A handle from `startGrid`, or from another set-up call that is done in slices. */
export type SetupId = number;
/** A handle from `defineSteering`. */
export type SteeringId = number;

/** A position or a direction on the plane. */
export interface Point {
  x: number;
  y: number;
}

/** A box in world units, with its sides along the axes. */
export interface Bounds {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** A cell of a grid. */
export interface Cell {
  column: number;
  row: number;
}

/** x and y in turn, or a list of points, each `{ x, y }` or `[x, y]`. */
export type Points = ArrayLike<number> | ReadonlyArray<Readonly<Point> | readonly number[]>;

/** A number, a boolean, a symbol, a point, or an agent. A point's `height` picks a storey. An agent of 0 or null is nobody. */
export type VarValue =
  number | boolean | string | Readonly<Point & { height?: number }> | { readonly agent: AgentId | null };
