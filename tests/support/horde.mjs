// The horde: agents start all over a map and chase a hero who paces a long route.
import { crowding } from './crowding.mjs';
import { largestRegion, wallDepth } from './grids.mjs';
import { seeded } from './random.mjs';

const CELL = 32;
const RADIUS = 10;
const SPEED = 100;
const HERO_SPEED = 60;

export function createHorde(world, plan, count) {
  const grid = { ...plan, cellSize: CELL };
  const map = world.createGrid(grid);
  const floor = largestRegion(grid);
  const random = seeded(1);
  const pointIn = (cell, x, y) => ({
    x: ((cell % grid.width) + x) * CELL,
    y: (Math.floor(cell / grid.width) + y) * CELL,
  });
  const anywhere = () => pointIn(random.pick(floor), random(), random());

  // From near one corner to near the opposite one.
  const nearest = (share) => {
    const distance = (cell) =>
      Math.hypot((cell % grid.width) - share * grid.width, cell / grid.width - share * grid.height);
    return pointIn(
      floor.reduce((best, cell) => (distance(cell) < distance(best) ? cell : best)),
      0.5,
      0.5,
    );
  };
  const [from, to] = [nearest(0.2), nearest(0.8)];
  const route = world.findPath(map, from.x, from.y, to.x, to.y, { radius: RADIUS }).points;
  const hero = world.createAgent({ ...from, radius: RADIUS, team: 1, motion: 'external' });
  const place = { ...from };
  let [next, direction] = [1, 1];

  function moveHero(dt) {
    for (let left = HERO_SPEED * dt; left > 0;) {
      const dx = route[2 * next] - place.x;
      const dy = route[2 * next + 1] - place.y;
      const distance = Math.sqrt(dx * dx + dy * dy);
      const share = Math.min(left / distance, 1);
      place.x += dx * share;
      place.y += dy * share;
      left -= distance;
      if (share < 1) break;
      if (next === 0 || 2 * next + 2 === route.length) direction = -direction;
      next += direction;
    }
    world.setPosition(hero, place.x, place.y);
  }

  function spawn() {
    const agent = world.createAgent({ ...anywhere(), radius: RADIUS, speed: SPEED, team: 2, map });
    world.chase(agent, hero);
    return agent;
  }
  const agents = Array.from({ length: count }, spawn);

  function measure() {
    const points = agents.map((agent) => world.getPosition(agent));
    return {
      distance: points.reduce((sum, { x, y }) => sum + Math.hypot(x - place.x, y - place.y), 0) / points.length,
      inWalls: points.filter(({ x, y }) => wallDepth(grid, x, y, RADIUS) > 0.01 * RADIUS).length,
      ...crowding(points, RADIUS),
    };
  }

  return { grid, map, hero, agents, moveHero, spawn, measure };
}
