import { stateMachine } from '../machine.js';
import { keepDistance, selector, wander } from '../nodes.js';
import { AUTO, DIE, LEASH, attackInView, orElse, orRadii, readyMade, timedSkill, timesSpeed } from './parts.js';

const RANGE = orRadii('attackRange', 14);

/** Shoots from a distance, and backs away between shots from whoever comes near. */
export const kiterBrain = readyMade({
  vars: {
    hp: 100,
    sightRange: AUTO,
    reactionDelay: 0.2,
    aimError: 3,
    leash: AUTO,
    wanderRadius: AUTO,
    walkSpeed: 0.5,
    pause: 1,
    minRange: AUTO,
    attackRange: AUTO,
    shotSpeed: 0,
    windUp: 0.3,
    recovery: 0.1,
    cooldown: 1.2,
  },
  senses: {
    sightRange: orElse('sightRange', `1.5 * ${RANGE}`),
    reactionDelay: 'reactionDelay',
    aimError: 'aimError',
    leash: LEASH,
  },
  skills: { shoot: { ...timedSkill(RANGE), shotSpeed: 'shotSpeed' } },
  root: stateMachine(
    {
      idle: { speed: timesSpeed('walkSpeed'), do: wander(orRadii('wanderRadius', 6), { wait: 'pause' }) },
      fight: { do: selector([attackInView('shoot'), keepDistance(orElse('minRange', `0.6 * ${RANGE}`), RANGE)]) },
      dead: { targetable: false },
    },
    { transitions: [DIE, { to: 'idle', when: '!target.exists' }, { to: 'fight', when: 'target.exists' }] },
  ),
});
