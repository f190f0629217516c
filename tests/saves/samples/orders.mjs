// A world with every kind of order under way, each on a map of its own, so that all of them can end.
import { drawn } from '../../support/grids.mjs';
import { createWorld } from '../../support/world.mjs';

const ROWS = ['............', '.#######....', '.......#.33.', '.......#.33.', '.#######....', '............'];
const BODY = { radius: 5, speed: 90 };

export function createOrdersSample() {
  const world = createWorld({ seed: 5, budgetWork: 2000 });
  const agents = {};
  const maps = [];
  const grid = (more) =>
    maps[maps.push(world.createGrid(drawn(ROWS, { cellSize: 32, originX: 1000 * maps.length, ...more }))) - 1];
  const spawn = (name, map, more) =>
    (agents[name] = world.createAgent({ ...BODY, ...world.cellToWorld(map, 0, 2), map, ...more }));
  const exitOf = (map) => world.cellToWorld(map, 11, 3);
  const send = (agent, map, options) => world.moveTo(agent, exitOf(map).x, exitOf(map).y, options);

  // Slots that have been used before, and one that is free.
  world.destroyMap(world.createGrid(drawn(['..'])));
  const dead = [0, 1, 2].map(() => world.createAgent({ x: 0, y: -500, vars: { stale: 1 } }));
  dead.forEach((agent) => world.destroyAgent(agent));

  for (const shape of ['square', 'hex', 'isometric', 'staggered']) {
    const map = grid({ shape, terrain: Array(72).fill(0) });
    world.setWall(map, 9, 0, true);
    world.setWall(map, 3, 1, false);
    world.setCost(map, 5, 5, 4);
    world.setOpaque(map, 2, 0, true);
    world.setTerrain(map, 8, 2, 1);
    send(spawn(shape, map, { radius: 3, speed: 60 }), map);
  }
  let map = grid({ directions: 4 });
  maps.push(world.createMovementClass(map, { crossesWalls: true, costs: [2] }));
  send(spawn('flier', maps.at(-1)), map);
  world.prepareMap((map = grid()), { radius: 20, landmarks: 2, hierarchy: true });
  const prey = spawn('prey', map, { ...exitOf(map), motion: 'external', team: 1, tags: 5 });
  for (const name of ['chaser', 'orcaChaser'])
    world.chase(
      spawn(name, map, { avoidance: name === 'chaser' ? 'separation' : 'orca', mass: 3, priority: 1 }),
      prey,
      { range: 25 },
    );
  const searches = [
    world.startPath(map, ...Object.values(world.cellToWorld(map, 0, 2)), exitOf(map).x, exitOf(map).y),
    world.startPathToAny(map, exitOf(map).x, exitOf(map).y, [
      world.cellToWorld(map, 0, 0),
      world.cellToWorld(map, 6, 3),
    ]),
  ];
  searches.forEach((search) => world.stepPath(search, 2));

  map = grid();
  const fields = [world.createFlowField(map, [exitOf(map)], { radius: 5 })];
  world.followField(spawn('creep', map), fields[0], { range: 4 });
  map = grid();
  world.followPath(
    spawn('pathFollower', map),
    [
      [0, 0],
      [8, 0],
      [8, 5],
    ].map((cell) => world.cellToWorld(map, ...cell)),
  );
  for (const kind of ['slow', 'haste', 'stun', 'root', 'knocked']) send(spawn(kind, (map = grid())), map);
  spawn('immune', (map = grid()), { immunities: ['stun', 'slow'], importance: 'high', avoids: 2, avoidance: 'none' });
  world.occupyCell(agents.immune, 0, 2);
  world.reserveCell(agents.immune, 1, 2);

  map = grid();
  const [from, to] = [world.cellToWorld(map, 0, 3), world.cellToWorld(map, 8, 2)];
  const ends = { fromX: from.x, fromY: from.y, toX: to.x, toY: to.y, cost: 1 };
  const links = [
    world.addLink(map, { ...ends, kind: 'jump', oneWay: true }),
    world.addLink(map, { ...ends, kind: 'door', open: false }),
  ];
  send(spawn('jumper', map), map);

  // A floor, a ramp from its right edge, and a storey above the floor.
  const top = 2000;
  const corners = [
    [0, 0, 0],
    [200, 0, 0],
    [200, 100, 0],
    [0, 100, 0],
    [300, 0, 0],
    [300, 100, 0],
    [300, 200, 50],
    [200, 200, 50],
    [300, 300, 50],
    [200, 300, 50],
    [0, 300, 100],
    [0, 200, 100],
    [-100, 300, 100],
    [-100, 200, 100],
    [-100, 0, 100],
    [0, 0, 100],
    [100, 0, 100],
    [100, 200, 100],
  ];
  const mesh = world.createNavMesh({
    vertices: corners.flatMap(([x, y]) => [x, top + y]),
    heights: corners.map((corner) => corner[2]),
    polygons: [
      [0, 1, 2, 3],
      [1, 4, 5, 2],
      [2, 5, 6, 7],
      [7, 6, 8, 9],
      [11, 7, 9, 10],
      [13, 11, 10, 12],
      [14, 15, 11, 13],
    ],
    maxStep: 10,
  });
  const storey = world.createNavMesh({
    vertices: [0, 1].flatMap(() => [0, 3000, 300, 3000, 300, 3100, 0, 3100]),
    heights: [0, 0, 0, 0, 80, 80, 80, 80],
    polygons: [
      [0, 1, 2, 3],
      [4, 5, 6, 7],
    ],
    radius: 5,
  });
  const obstacles = [
    world.addObstacle(mesh, { x: 120, y: top + 40, width: 20, height: 50, angle: 20 }),
    world.addObstacle(storey, { x: 150, y: 3050, radius: 20, minHeight: 60, maxHeight: 100 }),
  ];
  world.removeObstacle(world.addObstacle(mesh, { x: 250, y: top + 50, radius: 10 }));
  links.push(
    world.addLink(storey, {
      fromX: 280,
      fromY: 3050,
      toX: 280,
      toY: 3050,
      fromHeight: 0,
      toHeight: 80,
      kind: 'teleport',
    }),
  );
  world.moveTo((agents.rampWalker = world.createAgent({ ...BODY, x: 20, y: top + 50, map: mesh })), -50, top + 50, {
    height: 100,
  });
  world.moveTo((agents.climber = world.createAgent({ ...BODY, x: 20, y: 3050, height: 0, map: storey })), 20, 3050, {
    height: 80,
  });
  world.moveTo((agents.upstairs = world.createAgent({ ...BODY, x: 20, y: 3020, height: 80, map: storey })), 240, 3085, {
    height: 80,
  });

  const graph = world.createWaypointGraph({
    points: [0, 4000, 200, 4000, 200, 4200],
    lanes: [
      { from: 0, to: 1, weight: 2 },
      { from: 1, to: 2, twoWay: true },
    ],
  });
  world.followGraph((agents.cart = world.createAgent({ ...BODY, x: 0, y: 4000 })), graph, { goal: 2 });
  world.moveTo((agents.mapless = world.createAgent({ ...BODY, x: 0, y: 5000 })), 200, 5000);
  const steer = (name, y, type, options) =>
    world.steer(
      (agents[name] = world.createAgent({ ...BODY, x: 0, y })),
      world.defineSteering({ behaviors: [{ type }] }),
      { range: 4, ...options },
    );
  steer('arriver', 6000, 'arrive', { target: { x: 200, y: 6000 } });
  steer('pathSteerer', 7000, 'followPath', { path: [100, 7000, 100, 7150] });
  dead.push(world.createAgent({ x: 0, y: -500 }));

  world.step(40);
  world.destroyAgent(dead.at(-1));
  for (const kind of ['slow', 'haste', 'stun', 'root']) world.applyEffect(agents[kind], kind, 1.5);
  world.knockBack(agents.knocked, 0, 10, 0.5);
  world.timeScale = 0.5;
  world.tick(0.05);
  world.paused = true;
  return { world, agents, dead, maps, meshes: [mesh, storey], links, fields, obstacles, searches, graph };
}

/** Plays on until every order has had time to end. */
export function finishOrders(world, agents) {
  for (let second = 0; second < 20; second++) {
    for (const agent of Object.values(agents)) if (world.getCrossing(agent) !== 0) world.finishLink(agent);
    world.step(60);
  }
}
