import { stateMachine } from '../machine.js';
import { flee, wander } from '../nodes.js';
import { AUTO, DIE, LEASH, REACH, attackInView, closeIn, orRadii, readyMade, timedSkill, timesSpeed } from './parts.js';

/** Strolls near home, runs at what it sees and strikes it, and may flee when badly hurt. */
export const meleeBrain = readyMade({
  vars: {
    hp: 100,
    fleeBelow: 0,
    sightRange: AUTO,
    reactionDelay: 0.2,
    leash: AUTO,
    wanderRadius: AUTO,
    walkSpeed: 0.5,
    pause: 1,
    attackRange: AUTO,
    windUp: 0.3,
    recovery: 0.3,
    cooldown: 0.6,
  },
  senses: { sightRange: orRadii('sightRange', 16), reactionDelay: 'reactionDelay', leash: LEASH },
  skills: { strike: timedSkill(REACH) },
  root: stateMachine(
    {
      idle: { speed: timesSpeed('walkSpeed'), do: wander(orRadii('wanderRadius', 6), { wait: 'pause' }) },
      fight: { do: closeIn(attackInView('strike')) },
      flee: { do: flee() },
      dead: { targetable: false },
    },
    {
      transitions: [
        DIE,
        { to: 'idle', when: '!target.exists' },
        { to: 'flee', when: 'hp < fleeBelow', priority: 1 },
        { to: 'fight', when: 'target.exists', priority: 2 },
      ],
    },
  ),
});
