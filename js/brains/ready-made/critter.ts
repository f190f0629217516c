import { stateMachine } from '../machine.js';
import { flee, wander } from '../nodes.js';
import { AUTO, DIE, orElse, orRadii, readyMade, timesSpeed } from './parts.js';

const SIGHT = orRadii('sightRange', 10);

/** Strolls near home, and runs from enemies and noises. It never attacks. */
export const critterBrain = readyMade({
  vars: {
    hp: 100,
    sightRange: AUTO,
    hearing: 1,
    reactionDelay: 0.2,
    safeDistance: AUTO,
    wanderRadius: AUTO,
    walkSpeed: 0.3,
    pause: 2,
  },
  senses: { sightRange: SIGHT, hearing: 'hearing', reactionDelay: 'reactionDelay' },
  root: stateMachine(
    {
      idle: {
        speed: timesSpeed('walkSpeed'),
        // Uneven pauses keep a herd from moving in time.
        do: wander(orRadii('wanderRadius', 8), { wait: ['0.5 * pause', '1.5 * pause'] }),
        transitions: [
          { to: 'flee', when: 'target.lostFor < 0.5' },
          { to: 'flee', on: 'heard' },
        ],
      },
      flee: {
        do: flee({ from: 'lastKnown', distance: orElse('safeDistance', `2 * ${SIGHT}`) }),
        // The timer is for one that is cornered, and so never gets far enough.
        transitions: [
          { to: 'idle', on: 'done', when: 'target.lostFor >= 0.5' },
          { to: 'idle', after: 5, when: '!target.exists' },
        ],
      },
      dead: { targetable: false, transitions: [{ to: 'idle', when: 'hp > 0' }] },
    },
    { transitions: [DIE] },
  ),
});
