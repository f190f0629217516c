import { stateMachine } from '../machine.js';
import { alert, goHome, lookAround, memorySequence, patrol, search } from '../nodes.js';
import { AUTO, DIE, LEASH, REACH, attackInView, closeIn, orRadii, readyMade, timedSkill, timesSpeed } from './parts.js';

/** Patrols, fights what it sees and calls its allies, searches for what it has heard or lost, and goes back. */
export const guardBrain = readyMade({
  vars: {
    hp: 100,
    sightRange: AUTO,
    sightAngle: 120,
    hearing: 1,
    reactionDelay: 0.2,
    alertRange: AUTO,
    searchRadius: AUTO,
    leash: AUTO,
    walkSpeed: 0.5,
    pause: 1,
    attackRange: AUTO,
    windUp: 0.3,
    recovery: 0.3,
    cooldown: 0.6,
  },
  senses: {
    sightRange: orRadii('sightRange', 16),
    sightAngle: 'sightAngle',
    hearing: 'hearing',
    touch: true,
    reactionDelay: 'reactionDelay',
    leash: LEASH,
  },
  skills: { strike: timedSkill(REACH) },
  root: stateMachine(
    {
      calm: {
        speed: timesSpeed('walkSpeed'),
        states: {
          patrol: { do: patrol({ wait: 'pause', resume: true }) },
          return: { do: goHome({ range: 'self.radius' }), transitions: [{ to: 'patrol', on: 'done' }] },
        },
        // A blow from the dark gives a target, but no event.
        transitions: [{ to: 'search', when: 'target.lostFor < 0.5' }],
      },
      fight: {
        onEnter: [alert(orRadii('alertRange', 24))],
        do: closeIn(attackInView('strike')),
        transitions: [{ to: 'search', when: '!target.visible', for: 0.5 }],
      },
      search: {
        do: memorySequence([search(orRadii('searchRadius', 6), { points: 2 }), lookAround(2)]),
        transitions: [{ to: 'return', on: 'done' }],
      },
      dead: { targetable: false, transitions: [{ to: 'return', when: 'hp > 0' }] },
    },
    {
      transitions: [
        DIE,
        { to: 'fight', when: 'target.visible', priority: -1 },
        { to: 'return', on: 'leashed' },
        { to: 'search', on: 'heard' },
        { to: 'search', on: 'touched' },
        { to: 'search', on: 'alerted' },
      ],
    },
  ),
});
