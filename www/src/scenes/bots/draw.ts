import type { AgentId, World } from 'miniwits';
import { drawCritter, drawHero } from '../../draw/figures.js';
import { drawTiles } from '../../draw/ground.js';
import type { Pen } from '../../draw/pen.js';
import { ADVANTAGE, type Field } from './field.js';
import { MOODS } from './words.js';

const PELLET_TINTS = ['pink', 'lime', 'violet', 'amber'] as const;

export const moodOf = (world: World, bot: AgentId): keyof typeof MOODS =>
  world.getSymbolVar(bot, 'mood') as keyof typeof MOODS;

export function drawField(pen: Pen, game: Field, showsChoices: boolean): void {
  const { world, hero } = game;
  drawTiles(pen, 80);
  drawPellets(pen, game);
  if (showsChoices) for (const { agent } of game.bots) drawChoice(pen, world, agent);
  const heroRadius = game.bots[0].radius;
  for (const { agent, radius } of [...game.bots].sort((a, b) => a.radius - b.radius)) {
    const [at, facing, mood] = [world.getInterpolated(agent), world.getFacing(agent), moodOf(world, agent)];
    if (agent === hero) {
      drawHero(pen, at, radius, { facing });
      continue;
    }
    const horns = radius > ADVANTAGE * heroRadius;
    drawCritter(pen, at, radius, MOODS[mood].tint, { facing, horns, mood: mood === 'hunt' ? 'angry' : 'calm' });
  }
}

/** One path for each colour. */
function drawPellets(pen: Pen, { world, pellets }: Field): void {
  const { context, px } = pen;
  const { view } = world;
  const { positions } = view;
  const { minX, minY, maxX, maxY } = pen.bounds;
  PELLET_TINTS.forEach((fill, turn) => {
    context.beginPath();
    for (const [pellet, size] of pellets) {
      const index = view.indexOf(pellet);
      const [x, y] = [positions[2 * index], positions[2 * index + 1]];
      if (index % PELLET_TINTS.length !== turn || x < minX || y < minY || x > maxX || y > maxY) continue;
      const radius = Math.max(size + 1, px);
      context.moveTo(x + radius, y);
      context.arc(x, y, radius, 0, 2 * Math.PI);
    }
    pen.paint({ fill, alpha: 0.85 });
  });
}

function drawChoice(pen: Pen, world: World, bot: AgentId): void {
  const { tint, variable } = MOODS[moodOf(world, bot)];
  const other = world.getAgentVar(bot, variable);
  if (other === 0) return;
  const [from, to] = [world.getInterpolated(bot), world.getInterpolated(other)];
  pen.line([from.x, from.y, to.x, to.y], { stroke: tint, alpha: 0.4, dash: variable === 'threat' ? 2 : 0 });
}
