// A map of any shape, kept both in a world and in plain JavaScript, and what paths on it ought to be.
import assert from 'node:assert/strict';
import { distance } from './movement.mjs';
import { legsOf } from './oracle.mjs';
import { seeded } from './random.mjs';
import { gapTo, geometryOf, shareInside, SHAPES } from './shapes.mjs';
import { assertAtLeast, assertNear, createWorld } from './world.mjs';

const COSTS = [0.5, 1, 1, 1, 3, 10];

export class Model {
  links = [];

  constructor(world, grid, movementClass) {
    Object.assign(this, { world, grid, movementClass, ...geometryOf(grid) });
    this.base = world.createGrid(grid);
    /** The handle to search on. */
    this.map = movementClass ? world.createMovementClass(this.base, movementClass) : this.base;
  }

  /** Infinity for a wall. */
  costOf({ index }) {
    const { grid, movementClass } = this;
    if (index < 0 || (grid.walls[index] && !movementClass?.crossesWalls)) return Infinity;
    return (grid.costs?.[index] ?? 1) * (movementClass?.costs?.[grid.terrain[index]] ?? 1);
  }

  isFloor = (cell) => this.costOf(cell) < Infinity;

  get floor() {
    return this.cells.filter(this.isFloor);
  }

  get isUniform() {
    return !this.grid.costs && (this.movementClass?.costs ?? []).every((cost) => cost === 1 || cost === Infinity);
  }

  get methods() {
    return ['auto', 'astar', 'hierarchical', ...(this.isUniform ? ['jps'] : [])];
  }

  setWall({ index, column, row }, wall) {
    this.world.setWall(this.map, column, row, wall);
    this.grid.walls[index] = +wall;
  }

  addLink(from, to, options = {}, map = this.base) {
    const id = this.world.addLink(map, { fromX: from.x, fromY: from.y, toX: to.x, toY: to.y, ...options });
    const cost = options.kind === 'teleport' ? 0 : distance(from, to);
    this.links.push({ id, from, to, cost, open: true, ...options });
    return id;
  }

  addRandomLink(random, kinds = ['walk', 'teleport', 'jump']) {
    const options = { kind: random.pick(kinds), oneWay: random() < 0.5, open: random() < 0.8 };
    if (random() < 0.3) options.cost = this.inner * random.pick([0, 1, 20]);
    this.addLink(random.pick(this.cells), random.pick(this.cells), options, random.pick([this.base, this.map]));
  }

  /** Makes a random edit of one of these kinds. */
  edit(random, kinds = ['wall', 'wall', 'wall', 'wall', 'cost', 'terrain', 'link']) {
    const { world, grid, base, links } = this;
    const [kind, cell, link] = [random.pick(kinds), random.pick(this.cells), random.pick(links)];
    if (kind === 'wall' || kind === 'build') this.setWall(cell, kind === 'build' || !grid.walls[cell.index]);
    if (kind === 'cost' && grid.costs)
      world.setCost(base, cell.column, cell.row, (grid.costs[cell.index] = random.pick([0.25, ...COSTS])));
    if (kind === 'terrain' && grid.terrain)
      world.setTerrain(base, cell.column, cell.row, (grid.terrain[cell.index] = random.below(4)));
    if (kind !== 'link' || link === undefined) return;
    if (random() < 0.7) return world.setLinkOpen(link.id, (link.open = !link.open));
    world.removeLink(links.splice(links.indexOf(link), 1)[0].id);
    this.addRandomLink(random);
  }

  /** The moves from a cell and their costs, among the cells that `isOpen`. */
  movesFrom(cell, isOpen = this.isFloor) {
    const cutsNoCorner = (next) => cell.sides.every((side) => isOpen(side) || !next.sides.includes(side));
    const diagonals = this.grid.directions === 4 ? [] : cell.corners.filter(isOpen).filter(cutsNoCorner);
    const steps = [...cell.sides.filter(isOpen), ...diagonals];
    const moves = steps.map((next) => [next, (distance(cell, next) * (this.costOf(cell) + this.costOf(next))) / 2]);
    for (const { from, to, cost, oneWay } of this.links.filter((link) => link.open)) {
      if (from === cell && isOpen(to)) moves.push([to, cost]);
      if (to === cell && !oneWay && isOpen(from)) moves.push([from, cost]);
    }
    return moves;
  }

  /** The cheapest cost from a cell to each, by index. */
  dijkstra(start, isOpen = this.isFloor) {
    const best = this.cells.map((cell) => (cell === start && isOpen(start) ? 0 : Infinity));
    const frontier = new Set(isOpen(start) ? [start] : []);
    while (frontier.size > 0) {
      let cell;
      for (const other of frontier) if (!(best[cell?.index] <= best[other.index])) cell = other;
      frontier.delete(cell);
      for (const [next, cost] of this.movesFrom(cell, isOpen)) {
        if (best[cell.index] + cost >= best[next.index]) continue;
        best[next.index] = best[cell.index] + cost;
        frontier.add(next);
      }
    }
    return best;
  }

  /** The cheapest cost from a cell to any of some others. */
  cheapest(start, goals, isOpen) {
    const best = this.dijkstra(start, isOpen);
    return Math.min(...goals.map((goal) => best[goal.index]));
  }

  /** How far a line keeps from the walls, up to `enough`. It is -1 if it goes more than `graze` cells into one. */
  clearance(a, b, enough, graze = 1e-3) {
    const walls = this.near(a, b, enough).filter((cell) => !this.isFloor(cell));
    if (walls.some((wall) => shareInside(wall, a, b, graze * this.inner) > 0)) return -1;
    return Math.min(enough, ...walls.map((wall) => gapTo(wall, a, b)));
  }

  /** Asserts that a path keeps `radius` from the walls, and takes only open links. */
  assertWalkable(path, radius, context) {
    legsOf(path).forEach(([a, b], point) => {
      const taken = path.links?.find((link) => link.point === point);
      if (taken !== undefined) return this.assertLeads(taken.link, a, b, context);
      const least = Math.max(radius - 0.003 * this.inner, 0);
      assertAtLeast(
        this.clearance(a, b, radius),
        least,
        `${context}: the clearance from ${[a.x, a.y]} to ${[b.x, b.y]}`,
      );
    });
  }

  /** Asserts that a path's cost is that of its line. Along the edge between two cells, it may be that of either. */
  assertPriced(path, context) {
    const price = (inset) =>
      legsOf(path).reduce((total, [a, b], point) => {
        const taken = path.links?.find((link) => link.point === point);
        if (taken !== undefined) return total + this.links.find((link) => link.id === taken.link).cost;
        const crossed = this.near(a, b).filter(this.isFloor);
        return crossed.reduce(
          (sum, cell) => sum + shareInside(cell, a, b, inset) * distance(a, b) * this.costOf(cell),
          total,
        );
      }, 0);
    const [least, most] = [price(2e-5 * this.inner), price(-2e-5 * this.inner)];
    this.assertCost(path.cost, Math.min(Math.max(path.cost, least), most), `${context}, by its line`);
  }

  assertLeads(id, a, b, context) {
    const link = this.links.find((link) => link.id === id);
    assert.ok(link?.open && this.isFloor(link.from) && this.isFloor(link.to), `${context}: the link cannot be used`);
    const joins = (from, to) => distance(a, from) + distance(b, to) < 1e-3 * this.inner;
    assert.ok(joins(link.from, link.to) || (!link.oneWay && joins(link.to, link.from)), `${context}: the link's ends`);
  }

  assertCost(actual, expected, context) {
    if (expected === Infinity) assert.equal(actual, expected, `${context}: the cost`);
    else assertNear(actual, expected, 3e-4 * (expected + this.inner), `${context}: the cost`);
  }
}

/** Random walls on a random shape, and now and then costs, four directions, an origin, a class and links. */
export function randomModel(world, random, wanted = {}) {
  const { side = 22, name = random.pick([...Object.keys(SHAPES), 'square', 'square', 'square']) } = wanted;
  const { density = random.pick([0, 0.05, 0.15, 0.3, 0.4]), links = random.pick([0, 0, 1, 3, 8]) } = wanted;
  const { hasCosts = random() < 0.4, hasClass = random() < 0.25 } = wanted;
  const [width, height] = [2 + random.below(side), 2 + random.below(side)];
  const fill = (make) => Array.from({ length: width * height }, make);
  const grid = { width, height, ...SHAPES[name], walls: fill(() => +(random() < density)) };
  if (grid.shape !== 'hex') grid.directions = wanted.directions ?? random.pick([4, 8, 8]);
  if (random() < 0.5) Object.assign(grid, { originX: random.below(2000) - 1000, originY: -333.25 });
  if (hasCosts) grid.costs = fill(() => random.pick(COSTS));
  if (hasClass) grid.terrain = fill(() => random.pick([0, 0, 0, 0, 1, 1, 2, 3]));
  const movementClass = { costs: [1, random.pick([1, 0.5, 4]), Infinity], crossesWalls: random() < 0.3 };
  const model = new Model(world, grid, hasClass ? movementClass : undefined);
  for (let link = 0; link < links; link++) model.addRandomLink(random, wanted.kinds);
  return Object.assign(model, { name });
}

/** Calls `check` with a random model that has some floor, for each seed. SEED picks one, and MORE multiplies them. */
export function forRandomModels(seeds, check, wanted) {
  const { SEED, MORE = 1 } = process.env;
  for (let seed = Number(SEED ?? 1); seed <= (SEED ?? seeds * MORE); seed++) {
    const [world, random] = [createWorld(wanted?.world), seeded(seed)];
    const model = randomModel(world, random, wanted);
    if (model.floor.length > 0) check({ world, model, map: model.map, random, context: `seed ${seed}, ${model.name}` });
    world.dispose();
  }
}

export const endsOf = (from, to) => [from.x, from.y, to.x, to.y];
