import type { AgentId, Point, World } from 'miniwits';
import { drawCritter } from '../../draw/figures.js';
import { drawTiles, drawWalls } from '../../draw/ground.js';
import type { Pen } from '../../draw/pen.js';
import { along } from '../../geometry.js';
import { CELL } from '../../level/level.js';
import type { Plan } from '../../level/plan.js';
import { RADIUS, type Restaurant } from './restaurant.js';
import { STATES } from './words.js';

type State = keyof typeof STATES;

/** The meal is a machine inside a claim, so `getState` does not reach it. */
export const stateOfGuest = (world: World, guest: AgentId): State =>
  (Object.keys(STATES) as State[]).find((state) => world.isInState(guest, state)) ?? 'queue';

export function drawRestaurant(pen: Pen, game: Restaurant, showsClaims: boolean): void {
  const { world } = game;
  drawRoom(pen, game.plan);
  for (const stove of game.stoves) {
    const [cook] = world.getClaimHolders('stove', stove);
    const { x, y } = world.getPosition(stove);
    const isLit = cook !== undefined && world.getMoveStatus(cook) !== 'moving';
    if (isLit) pen.glow({ x, y: y - CELL }, 26 + 3 * Math.sin(18 * world.time + x), 'coral', 0.8);
    pen.circle({ x, y: y - CELL }, 9, { fill: 'page', stroke: isLit ? 'amber' : 'muted', width: 2 });
  }
  if (showsClaims) drawClaims(pen, game);
  for (const guest of game.guests) drawGuest(pen, game, guest);
  for (const waiter of game.waiters.keys()) drawWaiter(pen, world, waiter);
}

function drawRoom(pen: Pen, plan: Plan): void {
  drawTiles(pen, CELL);
  const street = plan.places('<')[0].y - CELL / 2;
  pen.rect(0, street, plan.width * CELL, 2 * CELL, { fill: 'grass', alpha: 0.7 });
  drawWalls(pen, { ...plan, walls: plan.mask('#') }, CELL);
  for (const { x, y } of plan.places('S')) pen.rect(x - 15, y - 15, 30, 30, { fill: 'wall-side', round: 4 });
  for (const chair of plan.places('c')) pen.rect(chair.x - 11, chair.y - 11, 22, 22, { fill: 'raised', round: 7 });
  for (const { x, y } of plan.places('T')) {
    pen.rect(x - 14, y - 11, 28, 26, { fill: 'wood-side', round: 6 });
    pen.rect(x - 14, y - 14, 28, 24, { fill: 'wood', round: 6 });
  }
  for (const { x, y } of plan.places('C')) pen.rect(x - 13, y - 16.5, 26, 33, { fill: 'wood-side' });
  for (const { x, y } of plan.places('=')) {
    pen.rect(x - 16.3, y - 13, 32.6, 26, { fill: 'wall-side' });
    for (const side of [-1, 1]) pen.circle({ x: x + 8 * side, y: y + 2 * side }, 8.5, { fill: 'grass' });
    pen.circle({ x: x + 6, y }, 4, { fill: 'mint-dim', alpha: 0.6 });
  }
  const [till] = plan.places('q');
  pen.rect(till.x - CELL - 8, till.y - 9, 16, 16, { fill: 'amber', round: 3 });
  drawCritter(pen, { x: till.x - 2 * CELL, y: till.y }, RADIUS - 1, 'pink', { facing: { x: 1, y: 0 } });
}

function drawClaims(pen: Pen, { world, tables, guests }: Restaurant): void {
  const join = (holder: AgentId, { x, y }: Point, stroke: 'violet' | 'hero'): void => {
    const from = world.getInterpolated(holder);
    pen.line([from.x, from.y, x, y], { stroke, alpha: 0.45, dash: 2 });
    pen.circle({ x, y }, RADIUS + 1, { stroke, alpha: 0.7 });
  };
  for (const table of tables)
    for (const guest of world.getClaimHolders('table', table))
      if (world.isInState(guest, 'sit')) join(guest, world.getPosition(table), 'violet');
  for (const guest of guests)
    for (const waiter of world.getClaimHolders('order', guest)) join(waiter, world.getInterpolated(guest), 'hero');
}

function drawGuest(pen: Pen, { world, map }: Restaurant, guest: AgentId): void {
  const [state, at] = [stateOfGuest(world, guest), world.getInterpolated(guest)];
  const { tint } = STATES[state];
  if (state !== 'wait' && state !== 'eat')
    return drawCritter(pen, at, RADIUS - 1, tint, { facing: world.getFacing(guest) });
  const chair = world.getPosition(world.getAgentVar(guest, 'table'));
  const { column, row } = world.worldToCell(map, chair.x, chair.y);
  const facing = { x: world.isWall(map, column + 1, row) ? 1 : -1, y: 0 };
  const table = along({ x: chair.x, y: chair.y - 2 }, facing, CELL);
  const waited = world.time - Number(world.getVar(guest, 'orderedAt'));
  const calm = state === 'eat' ? 1 : 1 - waited / Number(world.getVar(guest, 'patience'));
  drawCritter(pen, at, RADIUS - 1, tint, { facing, mood: calm < 0.4 ? 'angry' : 'calm' });
  if (state === 'eat') drawDish(pen, table);
  else pen.bar(table, 20, calm, calm < 0.4 ? 'coral' : 'amber');
}

function drawWaiter(pen: Pen, world: World, waiter: AgentId): void {
  const [at, facing] = [world.getInterpolated(waiter), world.getFacing(waiter)];
  drawCritter(pen, at, RADIUS - 1, 'hero', { facing });
  const { x, y } = at;
  pen.polygon([x - 5, y + 5, x + 5, y + 11, x + 5, y + 5, x - 5, y + 11], { fill: 'coral' });
  if (world.isInState(waiter, 'carry')) drawDish(pen, { x: x + 9 * facing.x, y: y - RADIUS });
}

function drawDish(pen: Pen, at: Point): void {
  pen.circle(at, 8, { fill: 'text', stroke: 'wood-side', width: 1 });
  pen.circle(at, 4.5, { fill: 'coral' });
}
