// A small platform game: levels drawn as text, and box physics of its own, which share no code with the library's.
import { createPlatformer } from 'miniwits/platformer';
import { createWorld } from '../support/world.mjs';

/** In cells. */
export const HERO = { bodyWidth: 0.8, bodyHeight: 1.6, jumpHeight: 3.4, runSpeed: 6, gravity: 40 };
export const PIXELS = { cellSize: 32, yUp: false, originX: 0, originY: 0 };
export const METRES = { cellSize: 0.3, yUp: true, originX: -7.1, originY: 2.2 };
const GAP = 1e-6;

/** `#` is solid, `-` one-way, `H` a ladder, `+` both, and `^` a hazard. The first line is the top. */
export function optionsFor(lines, { view = PIXELS, body = HERO, ...others } = {}) {
  const rows = view.yUp ? lines.toReversed() : lines;
  const layer = (marks) => rows.map((line) => Array.from(line, (mark) => marks.includes(mark)));
  const lengths = Object.entries(body).map(([name, cells]) => [name, cells * view.cellSize]);
  const layers = { solids: layer('#'), oneWays: layer('-+'), ladders: layer('H+'), hazards: layer('^') };
  return {
    width: lines[0].length,
    height: lines.length,
    ...layers,
    ...view,
    ...Object.fromEntries(lengths),
    ...others,
  };
}

/** Bodies are `{ x, y }` in cells, with y down the page. `pull` is the share of a frame's gravity that acts first. */
export function createPhysics(lines, body, { pull = 1, hasOnlyKeys = false } = {}) {
  const mark = (column, row) => (column < 0 || column >= lines[0].length ? '#' : (lines[row]?.[column] ?? ' '));
  const isLadder = (column, row) => 'H+'.includes(mark(column, row));
  const isThin = (column, row) =>
    '-+'.includes(mark(column, row)) || (isLadder(column, row) && !isLadder(column, row - 1));
  function overlaps(x, top, bottom, test) {
    for (let column = Math.floor(x - body.bodyWidth / 2 + GAP); column < x + body.bodyWidth / 2 - GAP; column++)
      for (let row = Math.floor(top + GAP); row < bottom - GAP; row++) if (test(column, row)) return true;
    return false;
  }
  const touches = (kind, x, y) => overlaps(x, y - body.bodyHeight, y, (column, row) => mark(column, row) === kind);

  /** Goes as far as it can in small steps, and returns whether it was stopped. */
  function slide(state, dx, dy) {
    const steps = Math.ceil(Math.abs(dx + dy) / 0.05);
    for (let left = steps, share = 1 / steps; left > 0; left--) {
      const [x, y] = [state.x + dx * share, state.y + dy * share];
      const surface = Math.ceil(state.y - GAP);
      const isCaught = y > surface && surface !== state.leaving && overlaps(x, surface, surface + 1, isThin);
      if (isCaught || touches('#', x, y)) {
        const half = (Math.sign(dx) * body.bodyWidth) / 2;
        if (dx !== 0) state.x = Math.round(x + half) - half;
        else state.y = dy > 0 ? surface : Math.round(y - body.bodyHeight) + body.bodyHeight;
        return true;
      }
      Object.assign(state, { x, y });
      state.isHurt ||= touches('^', x, y);
    }
    return false;
  }

  return function advance(state, keys, dt) {
    slide(state, (hasOnlyKeys ? keys.right - keys.left : keys.move) * body.runSpeed * dt, 0);
    state.leaving = state.onGround && keys.down ? state.y : undefined;
    const atLadder = isLadder(Math.floor(state.x), Math.floor(state.y + (keys.down ? GAP : -GAP)));
    state.isClimbing = atLadder && (keys.up || keys.down || (state.isClimbing && !state.onGround));
    if (state.onGround && keys.jump) state.fall = -Math.sqrt(2 * body.gravity * body.jumpHeight);
    const falling = Math.min(state.fall + body.gravity * dt * pull, body.maxFallSpeed ?? Infinity);
    const speed = state.isClimbing ? (keys.down - keys.up) * 3 : falling;
    const isStopped = slide(state, 0, Math.abs(speed) < 1e-3 && !state.isClimbing ? 1e-4 : speed * dt);
    state.onGround = isStopped && speed >= 0;
    state.fall = isStopped || state.isClimbing ? 0 : state.fall + body.gravity * dt;
  };
}

/** `settings` has those of `optionsFor`, and `physics`, `hz` and `world`. */
export function createGame(lines, { physics, hz = 60, world = createWorld(), ...settings } = {}) {
  const { view = PIXELS, body = HERO } = settings;
  const platformer = createPlatformer(world, optionsFor(lines, settings));
  const toWorld = ({ x, y, onGround }) => ({
    x: view.originX + x * view.cellSize,
    y: view.originY + (view.yUp ? lines.length - y : y) * view.cellSize,
    onGround,
  });
  /** The feet of an agent at this point of the map. */
  const feetAt = (x, y) => {
    const row = (y - view.originY) / view.cellSize;
    return { x: (x - view.originX) / view.cellSize, y: Math.round((view.yUp ? lines.length - row : row) + 0.5) };
  };
  /** The feet of a body on a letter of the level. */
  const at = (letter) => {
    const row = lines.findIndex((line) => line.includes(letter));
    return { x: lines[row].indexOf(letter) + 0.5, y: row + 1 };
  };
  const game = {
    world,
    platformer,
    links: platformer.links,
    toWorld,
    feetAt,
    at,
    actors: [],
    advance: createPhysics(lines, body, physics),
  };

  game.spawn = (feet, options) => {
    const { x, y } = toWorld(feet);
    const actor = { ...feet, fall: 0, onGround: true, agent: platformer.createAgent({ x, y, ...options }) };
    game.actors.push(actor);
    return actor;
  };
  game.send = (actor, feet) => {
    const { x, y } = platformer.findFloor(toWorld(feet));
    world.moveTo(actor.agent, x, y, { range: 0.2 * view.cellSize });
  };
  game.frame = () => {
    world.tick(1 / hz);
    for (const actor of game.actors) {
      actor.keys = platformer.steer(actor.agent, toWorld(actor), 1 / hz);
      game.advance(actor, actor.interfere?.(actor.keys) ?? actor.keys, 1 / hz);
    }
  };
  /** Returns whether it came true in time. */
  game.runUntil = (isDone, seconds = 30) => {
    for (let frame = 0; frame < seconds * hz && !isDone(); frame++) game.frame();
    return isDone();
  };
  return game;
}
