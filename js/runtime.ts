import { Prices } from './base/budget.js';
import { Caller } from './base/caller.js';
import * as check from './base/check.js';
import type { Core } from './base/core.js';
import { generateDungeon, type Dungeon, type DungeonOptions } from './dungeon.js';
import { MiniwitsError } from './base/errors.js';
import * as calls from './generated/calls.js';
import type { Build } from './hosts/host.js';
import { Stopwatch } from './hosts/stopwatch.js';
import { Bridge, type Services } from './world/bridge.js';
import type { World, WorldClass } from './world/world.js';

/** What `createWorld` takes. */
export interface WorldOptions {
  /** Seeds every agent's random stream. The default is 0. */
  seed?: number;
  /** Steps a second. The default is 60. */
  stepHz?: number;
  /** The time that a frame may take. The default is 2, and Infinity puts nothing off. */
  budgetMs?: number;
  /** Work units for each step, in place of `budgetMs`. Results then do not depend on the device's speed. */
  budgetWork?: number;
}

/** One wasm instance, which holds any number of worlds. */
export class Runtime {
  readonly build: Build;
  private readonly services: Services;
  private readonly World: WorldClass;

  /** @internal */
  constructor(core: Core, build: Build, isInterpreted: boolean, World: WorldClass) {
    this.World = World;
    this.build = build;
    this.services = {
      runtime: new Caller(core, 0),
      prices: new Prices(isInterpreted),
      requestPrices: new Prices(isInterpreted),
      stopwatch: new Stopwatch(),
    };
  }

  /** Whether the instance has run out of memory or hit a bug. If so, its worlds are lost, and it takes a new `load()`. */
  get crashed(): boolean {
    return this.services.runtime.core.crash !== undefined;
  }

  /** Makes an empty world. Call its `dispose` when you are done with it. */
  createWorld(options?: WorldOptions): World {
    const { seed, stepHz, budgetMs, budgetWork } = check.options('options', options, [
      'seed',
      'stepHz',
      'budgetMs',
      'budgetWork',
    ]);
    if (budgetMs !== undefined && budgetWork !== undefined) {
      throw new MiniwitsError('invalid-argument', 'give budgetMs or budgetWork, not both');
    }
    const handle = calls.createWorld(this.services.runtime, seed, stepHz, budgetMs, budgetWork);
    return new this.World(new Bridge(this.services, handle));
  }

  /** Makes a world from a snapshot. It refuses to step until the game has defined the handlers that its brains use. */
  restoreWorld(snapshot: Uint8Array | ArrayBuffer): World {
    const world = this.createWorld();
    try {
      world.restore(snapshot);
    } catch (error) {
      world.dispose();
      throw error;
    }
    return world;
  }

  /** Makes rooms and corridors by binary space partitioning. */
  generateDungeon(options: DungeonOptions): Dungeon {
    return generateDungeon(this.services.runtime, options);
  }
}
