// Asks the core for its reports, which cross as JSON.
import type { World } from '../api.js';
import * as calls from '../generated/calls.js';
import type { ReportKind } from '../generated/enums.js';
import type * as reports from '../generated/reports.js';

/** What `World::inspect` gives for each kind. */
interface Reports {
  settings: reports.Settings;
  explanation: reports.Explanation;
  label: string;
  brain: number;
  parts: reports.PartReport[];
  memories: reports.MemoryReport[];
  queries: reports.QueryReport[];
  zones: reports.ZoneReport[];
  trip: reports.TripReport;
  contents: reports.Contents;
  map: reports.MapReport;
  polygons: reports.PolygonReport[];
  flow: reports.FlowReport[];
  search: reports.SearchReport | null;
}

/** @internal */
export class Reader {
  constructor(readonly world: World) {}

  /** `which` is a handle or a field's number, and `points` are x and y in turn. */
  ask<Kind extends ReportKind>(kind: Kind, which = 0, points: readonly number[] = []): Reports[Kind] {
    return JSON.parse(calls.inspect(this.world.bridge, kind, which, points));
  }

  /** Switches the trace on or off, and forgets what it holds. */
  setTracing(isOn: boolean): void {
    calls.setTracing(this.world.bridge, isOn);
  }
}
