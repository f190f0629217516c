import type { AgentId, Point } from 'miniwits';
import { drawCritter } from '../../draw/figures.js';
import { drawTiles } from '../../draw/ground.js';
import type { Pen } from '../../draw/pen.js';
import { drawShots } from '../../draw/shots.js';
import { along } from '../../geometry.js';
import { KINDS, type Battle, type Squad, type Unit } from './battle.js';
import { CELL, type Field } from './field.js';

export const SIDE_TINTS = { blue: 'sky', red: 'coral' } as const;

export function drawBattle(pen: Pen, game: Battle, selected?: Squad): void {
  const { world } = game;
  drawField(pen, game.field, world.time);
  for (const member of selected?.members ?? []) {
    const slot = world.getGroup(member) !== 0 && world.getGroupSlot(member);
    if (slot) pen.circle(slot, 3, { fill: 'hero', alpha: 0.35 });
    pen.circle(world.getInterpolated(member), 11, { fill: 'hero', alpha: 0.3 });
  }
  for (const [agent, unit] of game.units) if (unit.squad) drawSoldier(pen, game, agent, unit);
  for (const [agent, unit] of game.units) if (!unit.squad) drawBuilding(pen, world.getPosition(agent), unit);
  drawShots(pen, game.arrows.red, 11, { stroke: 'text', width: 1.2 });
  drawShots(pen, game.arrows.blue, 11, { stroke: 'amber', width: 1.2 });
}

function drawField(pen: Pen, { height, river: { left, right }, bridges }: Field, time: number): void {
  drawTiles(pen, 2 * CELL);
  pen.rect(left, 0, right - left, height, { fill: 'water' });
  for (let ripple = 0; ripple < 26; ripple++) {
    const [x, y] = [left + 12 + ((ripple * 37) % (right - left - 24)), (ripple * 89 + 16 * time) % height];
    pen.line([x, y, x, y + 16], { stroke: 'sky', alpha: 0.2 });
  }
  for (const { y, width } of bridges) {
    const top = y - width / 2;
    pen.rect(left - 6, top, right - left + 12, width, { fill: 'wood-side' });
    for (let x = left + 6; x < right; x += 12)
      pen.line([x, top, x, top + width], { stroke: 'page', alpha: 0.25, width: 1 });
    for (const rail of [top - 5, top + width])
      pen.rect(left - 8, rail, right - left + 16, 5, { fill: 'wood', round: 2 });
  }
}

function drawSoldier(pen: Pen, { world }: Battle, agent: AgentId, { side, kind, wounds }: Unit): void {
  const [at, facing] = [world.getInterpolated(agent), world.getFacing(agent)];
  const { radius, health } = KINDS[kind];
  const { x, y } = at;
  const tint = kind === 'archer' ? (side === 'blue' ? 'violet' : 'amber') : SIDE_TINTS[side];
  // The wounded fade.
  drawCritter(pen, at, radius, tint, { facing, shadow: false, alpha: 1 - (0.55 * wounds) / health });
  if (kind === 'shield') pen.circle(at, radius, { stroke: 'text', width: 2.5 / pen.px });
  if (kind === 'healer')
    pen.line([x - 4, y, x + 4, y, x, y, x, y - 4, x, y + 4], { stroke: 'text', width: 2.5 / pen.px });
  if (kind !== 'sword' || world.getSkillPhase(agent) !== 'recovery') return;
  const [hilt, tip] = [along(at, facing, radius), along(at, facing, 2.4 * radius)];
  pen.line([hilt.x, hilt.y, tip.x, tip.y], { stroke: 'text' });
}

function drawBuilding(pen: Pen, { x, y }: Point, { side, kind, wounds }: Unit): void {
  const { radius: half, health } = KINDS[kind];
  pen.rect(x - half, y - half, 2 * half, 2 * half, { fill: 'wall-side', round: 5 });
  pen.rect(x - half, y - half, 2 * half, 1.75 * half, { fill: 'wall', round: 5 });
  for (const across of [-1, 1])
    for (const down of [-1, 0.75])
      pen.circle({ x: x + 0.75 * half * across, y: y + 0.75 * half * down }, 0.24 * half, { fill: 'muted' });
  const [top, size] = [y - 0.6 * half, 0.55 * half];
  pen.polygon([x - 3, top, x + size, top + size / 2, x - 3, top + size], { fill: SIDE_TINTS[side] });
  pen.line([x - 3, top, x - 3, y + 0.4 * half], { stroke: 'text' });
  if (wounds > 0) pen.bar({ x, y: y - half - 7 }, 2 * half, 1 - wounds / health, SIDE_TINTS[side]);
}
