// Times a horde on this phone: ever more agents chase a moving hero through a town, with nothing put off.
'use strict';

/** @import { Runtime, World } from '../libs/miniwits/index.js' */

const COUNTS = [250, 500, 1000, 2000, 4000, 8000];
const WARM_STEPS = 60;
const TIMED_STEPS = 120;
/** It stops after the first horde whose step takes longer than this. */
const ENOUGH_MS = 8;
/** It gives the screen a turn this often. */
const SLICE_MS = 30;

/** Blocks of 5 × 5 cells, with streets of 3 between them. */
const TOWN = { width: 128, height: 128, cellSize: 32 };
const isBlock = (/** @type {number} */ line) => line % 8 >= 3;

/** @param {Runtime} ai @param {number} count */
function createHorde(ai, count) {
  const { width, height, cellSize } = TOWN;
  const world = ai.createWorld({ budgetMs: Infinity });
  const walls = Array.from(
    { length: width * height },
    (_, cell) => isBlock(cell % width) && isBlock(Math.floor(cell / width)),
  );
  const map = world.createGrid({ width, height, cellSize, walls });
  const hero = world.createAgent({ x: 1024, y: 2096, radius: 10, speed: 60, team: 1, map });
  world.moveTo(hero, 4000, 2096);

  const streets = walls.map((isWall, cell) => (isWall ? -1 : cell)).filter((cell) => cell >= 0);
  for (let number = 0; number < count; number++) {
    const cell = streets[Math.floor((number * streets.length) / count)];
    const x = ((cell % width) + 0.5) * cellSize;
    const y = (Math.floor(cell / width) + 0.5) * cellSize;
    world.chase(world.createAgent({ x, y, radius: 10, speed: 100, team: 2, map }), hero);
  }
  return world;
}

class Benchmark {
  /** @param {Runtime} ai */
  constructor(ai) {
    this.ai = ai;
    /** @type {{ agents: number, ms: number }[]} */
    this.results = [];
    /** @type {World | null} */
    this.world = createHorde(ai, COUNTS[0]);
    this.totalMs = 0;
  }

  get isDone() {
    return this.world === null;
  }

  /** Does one frame's share. */
  update() {
    for (const start = Date.now(); this.world !== null && Date.now() - start < SLICE_MS;) {
      const { world } = this;
      world.step();
      if (world.stepCount > WARM_STEPS) this.totalMs += world.stats.ms;
      if (world.stepCount === WARM_STEPS + TIMED_STEPS) return this.finishHorde();
    }
  }

  finishHorde() {
    const ms = this.totalMs / TIMED_STEPS;
    const next = this.results.push({ agents: COUNTS[this.results.length], ms });
    this.stop();
    this.totalMs = 0;
    if (ms < ENOUGH_MS && next < COUNTS.length) this.world = createHorde(this.ai, COUNTS[next]);
  }

  stop() {
    if (this.world !== null) this.world.dispose();
    this.world = null;
  }
}

exports.Benchmark = Benchmark;
