// Times the whole frame of a survivor game on this phone, with miniwits and written by hand, for ever more enemies.
'use strict';

const { crowdByHand } = require('./survivor/by-hand.js');
const { createSurvivor } = require('./survivor/game.js');
const { crowdInWorld } = require('./survivor/in-world.js');

/** @import { Runtime } from '../libs/miniwits/index.js' */

const COUNTS = [300, 600, 1200, 2500, 5000, 10000];
/** The crowd takes a while to close in. */
const WARM_FRAMES = 300;
const TIMED_FRAMES = 300;
/** The sides take turns of this many frames, which is enough for a clock that counts whole milliseconds. */
const TURN = 10;
/** It stops after the first count at which miniwits takes longer than this. */
const ENOUGH_MS = 4;
/** It gives the screen a turn this often. */
const SLICE_MS = 30;

/** @param {Runtime} ai @param {number} count */
const createSides = (ai, count) =>
  [crowdInWorld(ai), crowdByHand(count)].map((crowd) => ({ game: createSurvivor(count, crowd), ms: 0 }));

class Benchmark {
  /** @param {Runtime} ai */
  constructor(ai) {
    this.ai = ai;
    /** @type {{ agents: number, ms: number, byHandMs: number }[]} */
    this.results = [];
    this.sides = createSides(ai, COUNTS[0]);
    this.frames = 0;
  }

  get isDone() {
    return this.sides.length === 0;
  }

  /** Does one frame's share. */
  update() {
    for (const start = Date.now(); !this.isDone && Date.now() - start < SLICE_MS;) {
      for (const side of this.sides) {
        const before = Date.now();
        for (let frame = 0; frame < TURN; frame++) side.game.frame();
        if (this.frames >= WARM_FRAMES) side.ms += Date.now() - before;
      }
      if ((this.frames += TURN) === WARM_FRAMES + TIMED_FRAMES) return this.finishCount();
    }
  }

  finishCount() {
    const [ms, byHandMs] = this.sides.map((side) => side.ms / TIMED_FRAMES);
    const next = this.results.push({ agents: COUNTS[this.results.length], ms, byHandMs });
    this.stop();
    this.frames = 0;
    if (ms < ENOUGH_MS && next < COUNTS.length) this.sides = createSides(this.ai, COUNTS[next]);
  }

  stop() {
    for (const { game } of this.sides) game.crowd.dispose();
    this.sides = [];
  }
}

exports.Benchmark = Benchmark;
