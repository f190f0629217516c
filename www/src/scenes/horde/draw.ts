import type { AgentId } from 'miniwits';
import type { CrowdLayer } from '../../draw/crowd.js';
import { drawCritter, drawGem, drawHero } from '../../draw/figures.js';
import { drawLevel } from '../../draw/ground.js';
import type { Pen } from '../../draw/pen.js';
import { drawShots } from '../../draw/shots.js';
import { CELL } from '../../level/level.js';
import { stateOf } from '../states.js';
import { KINDS, type Enemy } from './horde.js';
import { HERO_RADIUS, REACHES, type Survival } from './survival.js';
import { KIND_LOOKS, STATES } from './words.js';

/** Farther out than this many world units to a pixel, labels would hide the level. */
const MOST_PX_FOR_LABELS = 3;
const [CHASERS, ELITES] = [['swarm', 'grunt', 'brute'] as const, ['kiter', 'charger', 'guard', 'boss'] as const];

export function drawSurvival(pen: Pen, game: Survival, crowd: CrowdLayer): void {
  const { world, horde, hero } = game;
  drawLevel(pen, game.land.level, CELL);
  for (const charger of horde.byKind.charger) drawDashLine(pen, game, charger);
  // A little small, so that touching bodies can be told apart.
  const crowds = CHASERS.map((kind) => ({
    agents: horde.byKind[kind],
    radius: 0.92 * KINDS[kind].radius,
    tint: KIND_LOOKS[kind].tint,
  }));
  crowd.draw(pen, world.view, crowds);
  for (const gem of game.gems) drawGem(pen, world.getPosition(gem), 10, 'pink');
  for (const kind of ELITES)
    for (const agent of horde.byKind[kind]) drawElite(pen, game, agent, horde.enemies.get(agent) as Enemy);
  drawShots(pen, game.bullets, 7, { stroke: 'hero', width: 3.5 / pen.px, alpha: 0.8 });
  drawShots(pen, game.enemyShots, 6, { stroke: 'coral', width: 9 / pen.px });

  const here = world.getInterpolated(hero);
  const size = Math.max(1.15 * HERO_RADIUS, 4 * pen.px);
  drawHero(pen, here, size, { facing: world.getFacing(hero) });
  if (world.time < game.hurtAt + 0.1) pen.circle(here, size, { fill: 'coral', alpha: 0.55 });
}

function drawDashLine(pen: Pen, { world }: Survival, charger: AgentId): void {
  const end = world.getDashEnd(charger);
  if (!end) return;
  const { x, y } = world.getInterpolated(charger);
  pen.line([x, y, end.x, end.y], { stroke: 'coral', alpha: 0.22, width: (2 * KINDS.charger.radius) / pen.px });
  pen.paint({ stroke: 'coral', alpha: 0.8, dash: 5 });
}

function drawElite(pen: Pen, { world }: Survival, agent: AgentId, { kind, health, fullHealth }: Enemy): void {
  const at = world.getInterpolated(agent);
  const reach = kind === 'guard' ? REACHES.strike : kind === 'boss' ? REACHES.slam : 0;
  if (reach > 0 && world.getSkillPhase(agent) === 'windUp') {
    pen.circle(at, reach, { fill: 'coral', alpha: 0.2 });
    pen.paint({ stroke: 'coral' });
  }
  const size = Math.max(KINDS[kind].radius, 3 * pen.px);
  const look = { facing: world.getFacing(agent), mood: 'angry', horns: kind !== 'kiter' } as const;
  drawCritter(pen, at, size, KIND_LOOKS[kind].tint, look);
  if (pen.px > MOST_PX_FOR_LABELS) return;
  if (health < fullHealth) pen.bar({ x: at.x, y: at.y + 1.4 * size }, 2 * size, health / fullHealth, 'coral');
  if (kind !== 'guard') return;
  const { label, tint } = STATES[stateOf(world, agent, STATES)];
  pen.label(at, label, tint, { lift: (1.3 * size) / pen.px + 12 });
}
