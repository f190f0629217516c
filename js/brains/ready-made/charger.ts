import { stateMachine } from '../machine.js';
import { chase, forceSuccess, memorySequence, moveTo, parallel, selector, set, wait } from '../nodes.js';
import { AUTO, DIE, attackInView, orRadii, readyMade, timedSkill, timesSpeed } from './parts.js';

const RANGE = orRadii('attackRange', 10);
const LENGTH = `1.5 * ${RANGE}`;
const along = (axis: string): string => `self.${axis} + (target.${axis} - self.${axis}) / target.distance * ${LENGTH}`;

/** The line is fixed as the wind-up begins, so the target can step off it. */
const dash = memorySequence([
  set('dashTo', `point(${along('x')}, ${along('y')})`),
  wait('windUp'),
  forceSuccess(moveTo('dashTo', { partial: true, speed: timesSpeed('dashSpeed') })),
  wait(),
]);

/** Closes in, stands still to wind up, and dashes through where its target was. */
export const chargerBrain = readyMade({
  vars: {
    hp: 100,
    attackRange: AUTO,
    dashSpeed: 4,
    windUp: 0.6,
    recovery: 0.6,
    cooldown: 1.5,
    dashTo: [0, 0] as [number, number],
  },
  skills: { charge: { ...timedSkill(RANGE), active: `${LENGTH} / (${timesSpeed('dashSpeed')})` } },
  root: stateMachine(
    {
      idle: {},
      fight: {
        do: selector([
          parallel([attackInView('charge'), dash], { success: 'any' }),
          chase({ range: `0.8 * ${RANGE}`, follow: true, partial: true }),
        ]),
      },
      dead: { targetable: false },
    },
    { transitions: [DIE, { to: 'idle', when: '!target.exists' }, { to: 'fight', when: 'target.exists' }] },
  ),
});
