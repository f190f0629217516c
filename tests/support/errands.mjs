// Random levels in which walkers cross each other's ways.
import { loadBaker } from 'miniwits/bake';
import { largestRegion, open } from './grids.mjs';
import { seeded } from './random.mjs';
import { ai, createWorld } from './world.mjs';

const CELL = 32;
const baker = await loadBaker();

/** Corridors one cell wide, with some loops. */
function maze(side, random) {
  const grid = open(side, side);
  grid.walls.fill(1);
  const dig = (x, y) => {
    grid.walls[y * side + x] = 0;
    const steps = [2, -2].flatMap((step) => [
      [step, 0],
      [0, step],
    ]);
    while (steps.length > 0) {
      const [[across, down]] = steps.splice(random.below(steps.length), 1);
      const [toX, toY] = [x + across, y + down];
      if (Math.min(toX, toY) < 0 || Math.max(toX, toY) >= side) continue;
      const isNew = grid.walls[toY * side + toX] === 1;
      if (isNew || random() < 0.15) grid.walls[(y + down / 2) * side + x + across / 2] = 0;
      if (isNew) dig(toX, toY);
    }
  };
  dig(1, 1);
  return grid;
}

/** Open floor with scattered pillars. */
function hall(side, random) {
  const grid = open(side + 5, side + 5);
  grid.walls.forEach((_, cell) => (grid.walls[cell] = Number(random() < 0.06)));
  return grid;
}

/** `play` runs until all have arrived, and returns what went wrong. */
export function createErrands(seed) {
  const random = seeded(seed);
  const [plan, kind, avoidance, stepHz, widest] = [
    ['dungeon', 'dungeon', 'maze', 'hall'],
    ['square', 'square', 'hex', 'isometric', 'staggered', 'navmesh'],
    ['separation', 'orca'],
    [15, 30, 60, 60, 120],
    [6, 9, 12, 14],
  ].map((choices) => random.pick(choices));
  // In a hall there is room for bodies that are wider than a cell.
  const radius = plan === 'hall' ? 2 * widest : widest;
  const drawn = { maze, hall, dungeon: () => ai.generateDungeon({ width: 32, height: 32, seed }) }[plan](15, random);
  const grid = { width: drawn.width, height: drawn.height, walls: drawn.walls, cellSize: CELL };
  const world = createWorld({ stepHz });
  const isMesh = kind === 'navmesh';
  // A diamond's corridors are narrower than its cells are wide.
  const cellSize = kind === 'isometric' || kind === 'staggered' ? (plan === 'hall' ? 2.24 : 1.42) * CELL : CELL;
  const map = isMesh
    ? world.createNavMesh(baker.bakeGrid({ ...grid, radius }))
    : world.createGrid({ ...grid, cellSize, shape: kind });
  const addressOf = (cell) => [cell % grid.width, Math.floor(cell / grid.width)];
  const centreOf = (cell, [column, row] = addressOf(cell)) =>
    isMesh ? { x: (column + 0.5) * CELL, y: (row + 0.5) * CELL } : world.cellToWorld(map, column, row);
  const floor = largestRegion(grid);
  const [count, speed] = [2 + random.below(plan === 'maze' ? 6 : 16), random.pick([60, 100, 160])];
  const [starts, goals] = [[...floor], [...floor]];
  const take = (cells) => centreOf(cells.splice(random.below(cells.length), 1)[0]);
  const hasWay = (from, to) => world.findPath(map, from.x, from.y, to.x, to.y, { radius }).status === 'found';
  const [walking, faults] = [new Map(), []];
  for (let number = 0; number < count; number++) {
    const [from, to] = [take(starts), take(goals)];
    if (!hasWay(from, to)) continue;
    const own = isMesh ? radius : radius * random.pick([1, 1, 0.7]);
    const agent = world.createAgent({ ...from, radius: own, speed: speed * (0.8 + 0.4 * random()), map, avoidance });
    // A wide body may have been moved clear of the walls, into a pocket.
    if (hasWay(world.getPosition(agent), to)) {
      world.moveTo(agent, to.x, to.y);
      walking.set(agent, to);
    } else world.destroyAgent(agent);
  }
  world.on('stop', (agent, status) => {
    const [at, goal] = [world.getPosition(agent), walking.get(agent)];
    if (!goal) faults.push(`${agent} stopped twice`);
    else if (status !== 'arrived') faults.push(`${agent} was ${status} at ${world.time} s`);
    else if (Math.hypot(at.x - goal.x, at.y - goal.y) > 4.5 * radius) faults.push(`${agent} arrived far from its goal`);
    walking.delete(agent);
  });

  /** Opens a wall. Then it builds one that lasts until the next edit, unless that cuts anyone off or is near a walker or a goal. */
  let undo;
  function edit() {
    undo?.();
    const cell = random.pick(floor);
    const place = centreOf(cell);
    if (!isMesh) world.setWall(map, ...addressOf(random.below(grid.walls.length)), false);
    const obstacle = isMesh && world.addObstacle(map, { ...place, width: CELL, height: CELL });
    if (!isMesh) world.setWall(map, ...addressOf(cell), true);
    undo = () => {
      if (isMesh) world.removeObstacle(obstacle);
      else world.setWall(map, ...addressOf(cell), false);
      undo = undefined;
    };
    const isHarmed = ([agent, to], from = world.getPosition(agent)) =>
      [from, to].some(({ x, y }) => Math.hypot(x - place.x, y - place.y) < 2 * cellSize + radius) || !hasWay(from, to);
    if ([...walking].some((entry) => isHarmed(entry))) undo();
  }

  function play(afterStep = () => {}) {
    while (walking.size > 0 && faults.length === 0 && world.time < 24_000 / speed) {
      if (world.time < 10 && world.stepCount % stepHz === 0) {
        world.applyEffect(random.pick([...walking.keys()]), 'stun', 3 * random());
        edit();
      }
      world.step();
      afterStep();
    }
    return faults.length > 0 ? faults : [...walking.keys()].map((agent) => `${agent} is still on its way`);
  }
  const context = `seed ${seed}: ${[plan, kind, avoidance, `${stepHz} Hz`, `radius ${radius}`, `speed ${speed}`].join(', ')}`;
  return { world, grid, walking, context, play };
}
