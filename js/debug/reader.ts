// Asks the core for its reports, which cross as JSON.
import type { World } from '../api.js';
import type { Core } from '../base/core.js';
import { REPORT_KINDS, type ReportKind } from '../generated/enums.js';
import type * as reports from '../generated/reports.js';
import type { Watcher } from '../world/base.js';

/** What `World::inspect` gives for each kind. */
interface Reports {
  settings: reports.Settings;
  explanation: reports.Explanation;
  label: string;
  brain: number;
  parts: reports.PartReport[];
  memories: reports.MemoryReport[];
  trip: reports.TripReport;
  contents: reports.Contents;
  map: reports.MapReport;
  polygons: reports.PolygonReport[];
  flow: reports.FlowReport[];
  search: reports.SearchReport | null;
}

/** @internal What a world keeps from its users. */
export interface Insides {
  readonly core: Core;
  readonly id: number;
  watcher: Watcher | undefined;
}

/** @internal */
export class Reader {
  private readonly insides: Insides;

  constructor(readonly world: World) {
    this.insides = world as unknown as Insides;
  }

  /** `which` is a handle or a field's number, and `points` are x and y in turn. */
  ask<Kind extends ReportKind>(kind: Kind, which = 0, points: readonly number[] = []): Reports[Kind] {
    const { core, id } = this.insides;
    core.floatBuffer(points.length).set(points);
    core.call.inspect(id, REPORT_KINDS.indexOf(kind), which);
    return JSON.parse(core.readText());
  }

  /** Switches the trace on or off, and forgets what it holds. */
  setTracing(isOn: boolean): void {
    const { core, id } = this.insides;
    core.call.set_tracing(id, +isOn);
  }
}
