import { stateMachine } from '../machine.js';
import { chase, selector } from '../nodes.js';
import { AUTO, DIE, attackInView, orRadii, readyMade, timedSkill, timesSpeed } from './parts.js';

const RANGE = orRadii('attackRange', 10);

/** Closes in, stands still to wind up, and dashes through where its target was. */
export const chargerBrain = readyMade({
  vars: {
    hp: 100,
    attackRange: AUTO,
    dashSpeed: 4,
    windUp: 0.6,
    recovery: 0.6,
    cooldown: 1.5,
  },
  skills: { charge: { ...timedSkill(RANGE), dashDistance: `1.5 * ${RANGE}`, dashSpeed: timesSpeed('dashSpeed') } },
  root: stateMachine(
    {
      idle: {},
      fight: {
        do: selector([attackInView('charge'), chase({ range: `0.8 * ${RANGE}`, follow: true, partial: true })]),
      },
      dead: { targetable: false },
    },
    { transitions: [DIE, { to: 'idle', when: '!target.exists' }, { to: 'fight', when: 'target.exists' }] },
  ),
});
