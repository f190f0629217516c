// One round of the game. miniwits moves everyone and decides for the enemies; health and score are the game's.
'use strict';

const { guardBrain, swarmerBrain, withVars } = require('../libs/miniwits/brains.js');
const { attachWorker } = require('../libs/miniwits/worker.js');
const { level } = require('./level.js');

/** @import { AgentId, Point, Runtime } from '../libs/miniwits/index.js' */

const HERO = 1;
const GUARDS = 2;
const BUGS = 3;
const RULES = {
  health: 100,
  damage: /** @type {Record<string, number>} */ ({ strike: 15, bite: 1 }),
  reach: 44,
  gemReach: 26,
  gemHealth: 15,
  pulseSeconds: 1.5,
  pulseRange: 84,
  maxBugs: 600,
  trailSeconds: 0.3,
};

class Round {
  /** @param {Runtime} ai @param {WechatMinigame.Worker | null} worker @param {number} seed */
  constructor(ai, worker, seed) {
    const world = (this.world = ai.createWorld({ seed }));
    const map = (this.map = world.createGrid(level.grid));
    this.pathWorker = attachWorker(world, worker);
    const { x, y } = level.start;
    this.hero = world.createAgent({ x, y, radius: 11, speed: 150, mass: 20, team: HERO, map, importance: 'high' });

    const brain = world.defineBrain(withVars(guardBrain, { sightRange: 170, sightAngle: 80, alertRange: 200 }));
    this.guards = level.patrols.map((patrol) => {
      const { x, y } = patrol[0];
      return world.createAgent({ x, y, radius: 13, speed: 118, mass: 10, team: GUARDS, map, brain, patrol });
    });
    this.bugBrain = world.defineBrain(swarmerBrain);
    world.setRelation(GUARDS, BUGS, 'ally');
    world.on('attack', (attacker, target, skill) => target === this.hero && this.suffer(attacker, skill));

    this.health = RULES.health;
    this.score = 0;
    this.gem = level.gems[seed % level.gems.length];
    this.bugsHatched = 0;
    /** The way to the gem, x and y in turn. @type {Float32Array} */
    this.trail = new Float32Array(0);
    /** The game's seconds, and when each of these last happened. */
    this.time = 0;
    this.last = { hurt: -Infinity, pulse: -Infinity, trail: -Infinity };
    /** Where the last pulse was, and the bugs that it cleared. @type {{ centre: Point, cleared: Point[] }} */
    this.pulse = { centre: level.start, cleared: [] };
    this.found = new Int32Array(RULES.maxBugs);
  }

  get isOver() {
    return this.health <= 0;
  }

  /** @param {Point} goal */
  sendHero({ x, y }) {
    this.world.moveTo(this.hero, x, y, { partial: true });
  }

  /** @param {number} dt */
  update(dt) {
    const { world, last } = this;
    this.time += dt;
    world.tick(dt);
    const hero = world.getPosition(this.hero);
    if (Math.hypot(hero.x - this.gem.x, hero.y - this.gem.y) < RULES.gemReach) this.takeGem(hero);
    if (this.time - last.pulse > RULES.pulseSeconds) this.sendPulse(hero);
    if (this.time - last.trail > RULES.trailSeconds) this.findTrail(hero);
    // They hatch ever faster.
    while (this.bugsHatched < 30 + 8 * this.time + 0.15 * this.time ** 2) this.hatch();
  }

  hatch() {
    const number = this.bugsHatched++;
    if (this.world.agentCount >= RULES.maxBugs) return;
    const { x, y } = level.nests[number % level.nests.length];
    const speed = 48 + (number % 7) * 4;
    this.world.createAgent({ x, y, radius: 6, speed, team: BUGS, map: this.map, brain: this.bugBrain });
  }

  /** A blow that has begun lands even on a target that has stepped away, so the game decides whether it was dodged.
   * @param {AgentId} attacker @param {string} skill */
  suffer(attacker, skill) {
    const [from, to] = [this.world.getPosition(attacker), this.world.getPosition(this.hero)];
    if (Math.hypot(from.x - to.x, from.y - to.y) > RULES.reach) return;
    this.health = Math.max(this.health - RULES.damage[skill], 0);
    this.last.hurt = this.time;
  }

  /** @param {Point} hero */
  takeGem(hero) {
    this.score++;
    this.health = this.isOver ? 0 : Math.min(this.health + RULES.gemHealth, RULES.health);
    this.gem = level.gems[(level.gems.indexOf(this.gem) + 3) % level.gems.length];
    this.trail = new Float32Array(0);
    this.last.trail = -Infinity;
    // Guards who hear it come to look.
    this.world.makeNoise(hero.x, hero.y, 260, this.hero);
  }

  /** Clears the bugs in range, if there are any, and throws guards back. @param {Point} hero */
  sendPulse(hero) {
    const { world, found } = this;
    const count = world.queryCircle(hero.x, hero.y, RULES.pulseRange, found, { enemiesOf: HERO });
    if (count === 0) return;
    this.last.pulse = this.time;
    this.pulse = { centre: hero, cleared: [] };
    for (const enemy of found.subarray(0, count)) {
      const place = world.getPosition(enemy);
      if (this.guards.includes(enemy)) world.knockBack(enemy, (place.x - hero.x) / 2, (place.y - hero.y) / 2);
      else {
        this.pulse.cleared.push(place);
        world.destroyAgent(enemy);
      }
    }
  }

  /** @param {Point} hero */
  findTrail(hero) {
    this.last.trail = this.time;
    const { gem } = this;
    this.world.findPathAsync(this.map, gem.x, gem.y, hero.x, hero.y, { radius: 11 }).then(({ points }) => {
      if (gem === this.gem) this.trail = points;
    });
  }
}

module.exports = { Round, RULES };
