import type { AgentId, Point, World } from 'miniwits';
import { drawCritter, drawHero } from '../../draw/figures.js';
import { drawTiles, drawWalls } from '../../draw/ground.js';
import type { Tint } from '../../draw/palette.js';
import type { Pen } from '../../draw/pen.js';
import { along } from '../../geometry.js';
import { CELL } from '../../level/level.js';
import { stateOf } from '../states.js';
import { BOSS_RADIUS, BRAINS, RADIUS, TELEGRAPH_SECONDS, type Raid, type Role } from './raid.js';
import { PHASES, STATES } from './words.js';
import type { Zone } from './zones.js';

export const healthOf = (world: World, agent: AgentId, role: Role): number =>
  agent === 0 ? 0 : Number(world.getVar(agent, 'hp')) / BRAINS[role].vars.hp;

export function drawRaid(pen: Pen, { world, plan, quests: [quest], hero }: Raid): void {
  const { boss, lair, start } = quest;
  drawTiles(pen, CELL);
  pen.circle(lair, 3 * CELL, { stroke: 'line', width: 3 });
  pen.circle(lair, 2.5 * CELL, { stroke: 'line', dash: 6 });
  pen.glow(start, 2 * CELL, 'mint', boss === 0 ? 0.5 : 0.15);
  for (const zone of quest.zones) {
    drawZone(pen, zone, 1, 0.16);
    drawZone(pen, zone, Math.min((world.time - quest.droppedAt) / TELEGRAPH_SECONDS, 1), 0.22);
  }
  drawWalls(pen, plan, CELL);

  const drawHealth = (agent: AgentId, role: Role, { x, y }: Point, tint: Tint): void => {
    const share = healthOf(world, agent, role);
    if (share < 1) pen.bar({ x, y: y + RADIUS + 6 }, 2 * RADIUS, share, tint);
  };
  const attackers = world.getClaimHolders('attack', hero);
  for (const minion of quest.minions) {
    const [at, attacks] = [world.getInterpolated(minion), attackers.includes(minion)];
    const look = { facing: world.getFacing(minion), horns: true, mood: attacks ? 'angry' : 'calm' } as const;
    drawCritter(pen, at, RADIUS - 1, attacks ? 'coral' : 'violet', look);
    drawHealth(minion, 'minion', at, 'coral');
  }
  if (boss !== 0) {
    const [at, phase] = [world.getInterpolated(boss), stateOf(world, boss, PHASES)];
    const { label, tint } = PHASES[phase];
    const mood = phase === 'asleep' ? 'asleep' : 'angry';
    drawCritter(pen, at, BOSS_RADIUS, tint, { facing: world.getFacing(boss), horns: true, mood });
    pen.label(at, label, tint, { lift: (1.3 * BOSS_RADIUS) / pen.px + 10 });
  }
  for (const companion of quest.party.slice(1)) {
    const [at, { tint }] = [world.getInterpolated(companion), STATES[stateOf(world, companion, STATES)]];
    drawCritter(pen, at, RADIUS, tint, { facing: world.getFacing(companion) });
    drawHealth(companion, 'companion', at, 'mint');
  }
  drawHero(pen, world.getInterpolated(hero), RADIUS + 1, { facing: world.getFacing(hero) });
}

/** `share` is how much of it has filled. */
export function drawZone(pen: Pen, zone: Zone, share: number, alpha: number): void {
  const { at } = zone;
  if (zone.shape === 'circle') pen.circle(at, share * zone.radius, { fill: 'coral', alpha });
  else if (zone.shape === 'sector')
    pen.sector(at, share * zone.radius, zone.way, zone.degrees, { fill: 'coral', alpha });
  else {
    const end = along(at, { x: zone.end.x - at.x, y: zone.end.y - at.y }, share);
    pen.line([at.x, at.y, end.x, end.y], { stroke: 'coral', alpha, width: zone.width / pen.px });
  }
}
