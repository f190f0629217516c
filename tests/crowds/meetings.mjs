// Crowds that have to pass each other, at any scale. `unit` is a body's radius.
import { crowding } from '../support/crowding.mjs';
import { drawn } from '../support/grids.mjs';
import { settle } from '../support/movement.mjs';
import { createWorld } from '../support/world.mjs';

export const SCALES = { pixels: 10, metres: 0.4 };

export function plaza(unit, defaults = {}, worldOptions = {}) {
  const world = createWorld(worldOptions);
  const spawn = (x, y, traits) =>
    world.createAgent({
      x: x * unit,
      y: y * unit,
      radius: unit,
      speed: 9 * unit,
      avoidance: 'orca',
      ...defaults,
      ...traits,
    });
  const send = (x, y, toX, toY, traits) => {
    const agent = spawn(x, y, traits);
    world.moveTo(agent, toX * unit, toY * unit);
    return agent;
  };
  return { world, spawn, send };
}

export function ring(send, count) {
  const radius = Math.max(12, 0.55 * count);
  return Array.from({ length: count }, (_, number) => {
    const [x, y] = [Math.cos, Math.sin].map((axis) => radius * axis((2 * Math.PI * number) / count));
    return send(x, y, -x, -y);
  });
}

/** Two rooms of 12 by 11 cells, each 3.2 radii wide, with a door between them. */
export function twoRooms(unit, doorWidth) {
  const row = (at) => '.'.repeat(12) + (at >= 5 && at < 5 + doorWidth ? '.' : '#') + '.'.repeat(12);
  return drawn(
    Array.from({ length: 11 }, (_, at) => row(at)),
    { cellSize: 3.2 * unit },
  );
}

/** `count` from each of those rooms, each to the place of one from the other. */
export function swapRooms(send, map, count) {
  return Array.from({ length: 2 * count }, (_, number) => {
    const [x, y] = [5 + 4.5 * ((number >> 1) % 4), 6 + 4.5 * (number >> 3)];
    return number % 2 ? send(x, y, 80 - x, y, { map }) : send(80 - x, y, x, y, { map });
  });
}

/** Runs until all have stopped. `deepest` is the worst overlap at any step, as a share of a diameter. */
export function play(world, agents, unit, limit = 7200) {
  let deepest = 0;
  const steps = settle(world, agents, limit, () => {
    deepest = Math.max(
      deepest,
      crowding(
        agents.map((agent) => world.getPosition(agent)),
        unit,
      ).deepest,
    );
  });
  return { steps, deepest, statuses: [...new Set(agents.map((agent) => world.getMoveStatus(agent)))] };
}
