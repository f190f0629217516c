// What one call costs, in a world of a usual size and in one of ten times as many agents.
import { meleeBrain } from 'miniwits/brains';
import { city } from '../../tests/support/grids.mjs';
import { figure, time } from '../harness.mjs';

const BATCH = 100;

/** Each takes the number of the call, and leaves the world as large as it was. */
function callsOn(ai, count) {
  const world = ai.createWorld({ budgetMs: Infinity });
  const side = 8 * Math.ceil(Math.sqrt(count) / 3);
  const map = world.createGrid({ ...city(side), cellSize: 32 });
  const brain = world.defineBrain(meleeBrain);
  const spot = (n) => world.findNearestFloor(map, (n * 7919) % (32 * side), (n * 104729) % (32 * side), { radius: 10 });
  const spots = Array.from({ length: count }, (_, n) => spot(n));
  const agents = spots.map(({ x, y }) =>
    world.createAgent({ x, y, radius: 10, speed: 60, team: 2, map, brain, vars: { hp: 9 } }),
  );
  const hero = world.createAgent({ x: spots[0].x, y: spots[0].y, radius: 10, team: 1, motion: 'external' });
  const field = world.createFlowField(map, [spots[0]], { radius: 10 });
  world.step(10);

  const [out, found, enemies] = [{ x: 0, y: 0 }, new Int32Array(16), { team: 2 }];
  const at = (call) => (n) => call(spots[n % count].x, spots[n % count].y, agents[n % count]);
  const calls = {
    nothing: at(() => {}),
    getVar: at((x, y, agent) => world.getVar(agent, 'hp')),
    setVar: at((x, y, agent) => world.setVar(agent, 'hp', x)),
    moveTo: at((x, y, agent) => world.moveTo(agent, y, x)),
    'createAgent, destroyAgent': at((x, y) =>
      world.destroyAgent(world.createAgent({ x, y, radius: 10, speed: 60, team: 2 })),
    ),
    'the same with a map and a brain': at((x, y) =>
      world.destroyAgent(world.createAgent({ x, y, radius: 10, speed: 60, team: 2, map, brain })),
    ),
    findNearestAgent: at((x, y) => world.findNearestAgent(x, y, 14, enemies)),
    queryCircle: at((x, y) => world.queryCircle(x, y, 60, found, enemies)),
    querySector: at((x, y) => world.querySector(x, y, 60, 1, 0, 90, found)),
    queryBox: at((x, y) => world.queryBox(x, y, x + 80, y + 80, found)),
    queryRay: at((x, y) => world.queryRay(x, y, x + 200, y + 90, found)),
    chase: at((x, y, agent) => world.chase(agent, hero)),
    followField: at((x, y, agent) => world.followField(agent, field)),
    'moveTo, stop': at((x, y, agent) => (world.moveTo(agent, y, x), world.stop(agent))),
    knockBack: at((x, y, agent) => world.knockBack(agent, 3, 4)),
    applyEffect: at((x, y, agent) => world.applyEffect(agent, 'slow', 1)),
    setPosition: at((x, y) => world.setPosition(hero, x, y)),
    teleport: at((x, y, agent) => world.teleport(agent, x, y)),
    'setPosition, getInterpolated': at((x, y) => (world.setPosition(hero, x, y), world.getInterpolated(hero, out))),
    setTraits: at((x, y, agent) => world.setTraits(agent, { speed: 61 })),
    getTraits: at((x, y, agent) => world.getTraits(agent)),
    getPosition: at((x, y, agent) => world.getPosition(agent, out)),
    getState: at((x, y, agent) => world.getState(agent)),
    isInState: at((x, y, agent) => world.isInState(agent, 'fight')),
    getMoveStatus: at((x, y, agent) => world.getMoveStatus(agent)),
    getDistanceLeft: at((x, y, agent) => world.getDistanceLeft(agent)),
    getTarget: at((x, y, agent) => world.getTarget(agent)),
    getAim: at((x, y, agent) => world.getAim(agent, out)),
    canSee: at((x, y, agent) => world.canSee(agent, x + 90, y)),
    getCooldown: at((x, y, agent) => world.getCooldown(agent, 'strike')),
    addThreat: at((x, y, agent) => world.addThreat(agent, hero, 1)),
    makeNoise: at((x, y) => world.makeNoise(x, y, 100, hero)),
    sendEvent: at((x, y, agent) => world.sendEvent(agent, 'hit')),
    setBrain: at((x, y, agent) => world.setBrain(agent, brain)),
    setWorldVar: at((x) => world.setWorldVar('alarm', x)),
    setTeamVar: at((x) => world.setTeamVar(2, 'morale', x)),
    occupyCell: at((x, y, agent) => world.occupyCell(agent, x >> 5, y >> 5)),
    getHolder: at((x, y) => world.getHolder(map, x >> 5, y >> 5)),
    isWall: at((x, y) => world.isWall(map, x >> 5, y >> 5)),
    hasLineOfSight: at((x, y) => world.hasLineOfSight(map, x, y, x + 200, y)),
    isReachable: at((x, y) => world.isReachable(map, x, y, y, x)),
    findNearestFloor: at((x, y) => world.findNearestFloor(map, x + 40, y, undefined, out)),
    findRandomPoint: at((x, y) => world.findRandomPoint(map, x, y, 200, undefined, out)),
    sampleField: at((x, y) => world.sampleField(field, x, y, out)),
  };
  return { world, calls };
}

/** Microseconds for each, less those of the loop. Calls fall on every agent in turn, and the quickest batches count. */
function measure(ai, count) {
  const { world, calls } = callsOn(ai, count);
  const costs = Object.values(calls).map((call) => {
    const batches = Array.from({ length: count / BATCH }, (_, batch) =>
      time(() => {
        for (let n = 0; n < BATCH; n++) call(batch * BATCH + n);
      }),
    );
    world.step();
    return (1000 / BATCH) * Math.min(...batches.slice(-Math.ceil(batches.length / 2)));
  });
  world.dispose();
  return Object.keys(calls)
    .map((name, at) => [name, costs[at] - costs[0]])
    .slice(1);
}

export default function calls(ai, { count, rounds }) {
  // The earlier rounds warm the JIT.
  for (let round = 1; round < rounds; round++) measure(ai, count);
  const [usual, tenfold] = [count, 10 * count].map((size) => measure(ai, size));
  return usual.map(([name, cost], at) => [
    name,
    `${figure(cost)} µs among ${count}; ${figure(tenfold[at][1])} among ${10 * count}`,
  ]);
}
