// The same crowd in miniwits, with its default options and nothing put off.
'use strict';

const { RULES } = require('./game.js');

/** @param {import('../../libs/miniwits/index.js').Runtime} ai @returns {import('./game.js').Crowd} */
exports.crowdInWorld = (ai) => {
  const { body: radius, speed, dt } = RULES;
  const world = ai.createWorld({ budgetMs: Infinity });
  const hero = world.createAgent({ x: 200, y: 0, radius, team: 1, motion: 'external' });
  const enemies = { team: 2 };
  /** @type {number[]} */
  const agents = [];
  return {
    spawn(x, y) {
      const agent = world.createAgent({ x, y, radius, speed, team: 2 });
      const n = world.view.indexOf(agent);
      world.chase((agents[n] = agent), hero);
      return n;
    },
    remove(n) {
      world.destroyAgent(agents[n]);
    },
    knockBack(n, x, y) {
      world.knockBack(agents[n], x, y);
    },
    step(x, y) {
      world.setPosition(hero, x, y);
      world.tick(dt);
    },
    findHits(bullets, hits) {
      world.findNearestAgents(bullets, hits, enemies);
      for (let n = 0; n < hits.length; n++) hits[n] = hits[n] === 0 ? -1 : world.view.indexOf(hits[n]);
    },
    positions: () => agents.filter((agent) => world.isAlive(agent)).map((agent) => world.getPosition(agent)),
    dispose: () => world.dispose(),
  };
};
