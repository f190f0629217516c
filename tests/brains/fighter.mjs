// The game's half of the fighter in fixtures/fighter.json.
import { readFileSync } from 'node:fs';

export const fighterText = readFileSync(new URL('../fixtures/fighter.json', import.meta.url), 'utf8');

const SKILLS_BY_WORTH = ['heavy', 'light'];

/** Defines the names that the file uses. Each action writes what it does to `log`. */
export function defineFighterNames(world, log = []) {
  const attacks = new Map();
  const bestSkill = (agent) => SKILLS_BY_WORTH.find((skill) => world.getCooldown(agent, skill) === 0);
  const lasting = (name, begin) => ({
    start: (agent) => (log.push(name), begin?.(agent), 'running'),
    abort: (agent) => world.isAlive(agent) && world.stop(agent),
  });
  world.defineCondition('IsHealthBelowPercent', 'health / maxHealth < percent');
  world.defineCondition('IsPlayerInAttackRange', 'target.distance <= 1.5');
  world.defineCondition('IsPlayerInSight', 'target.distance <= 10');
  world.defineAction('UseEscapeSkill', lasting('escape'));
  world.defineAction('Patrol', lasting('patrol'));
  world.defineAction(
    'SetStateToChase',
    lasting('chase', (agent) => world.chase(agent, world.getTarget(agent), { range: 1.2 })),
  );
  world.defineAction('SelectAttackSkill', {
    canStart: (agent) => bestSkill(agent) !== undefined,
    start: (agent) => (world.setVar(agent, 'skill', bestSkill(agent)), 'success'),
  });
  world.defineAction('ExecuteAttack', {
    start(agent, _, run) {
      const skill = world.getSymbolVar(agent, 'skill');
      log.push(skill);
      attacks.set(agent, run);
      return world.useSkill(agent, skill) ? 'running' : 'failure';
    },
    abort: (agent) => world.isAlive(agent) && world.interruptSkill(agent),
  });
  world.on('skill', (agent, _, phase) => {
    if (phase === 'done') world.finishAction(attacks.get(agent), 'success');
    if (phase === 'interrupted') world.finishAction(attacks.get(agent), 'failure');
  });
}
