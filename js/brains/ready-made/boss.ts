import { stateMachine } from '../machine.js';
import { goHome, memorySelector, memorySequence, wait } from '../nodes.js';
import { AUTO, DIE, LEASH, REACH, attackInView, closeIn, orRadii, readyMade, timedSkill, timesSpeed } from './parts.js';

const SIGHT = orRadii('sightRange', 12);
const hastened = (seconds: string): string => `hp < enrageBelow ? ${seconds} / enrageFactor : ${seconds}`;

/** Waits at home, then strikes and slams whoever has most threat. Badly hurt, it speeds up and adds a ranged barrage. */
export const bossBrain = readyMade({
  vars: {
    hp: 100,
    enrageBelow: 30,
    enrageFactor: 1.5,
    sightRange: AUTO,
    leash: AUTO,
    threatDecay: 0.05,
    attackRange: AUTO,
    windUp: 0.5,
    recovery: 0.4,
    cooldown: 1,
    slamRange: AUTO,
    slamCooldown: 6,
    barrageCooldown: 4,
  },
  senses: { sightRange: SIGHT, memory: 10, threatDecay: 'threatDecay', leash: LEASH },
  skills: {
    strike: { ...timedSkill(REACH), cooldown: hastened('cooldown') },
    slam: {
      range: orRadii('slamRange', 4),
      windUp: '2 * windUp',
      recovery: '2 * recovery',
      cooldown: hastened('slamCooldown'),
    },
    barrage: { ...timedSkill(SIGHT), cooldown: 'barrageCooldown' },
  },
  root: stateMachine(
    {
      idle: { do: memorySequence([goHome({ range: '0.5 * self.radius' }), wait()]) },
      fight: { do: closeIn(memorySelector(['slam', 'strike'].map(attackInView))) },
      enraged: {
        speed: timesSpeed('enrageFactor'),
        do: closeIn(memorySelector(['barrage', 'slam', 'strike'].map(attackInView))),
      },
      dead: { targetable: false },
    },
    {
      transitions: [
        DIE,
        { to: 'idle', when: '!target.exists' },
        { to: 'enraged', when: 'hp < enrageBelow', priority: 1 },
        { to: 'fight', when: 'target.exists', priority: 2 },
      ],
    },
  ),
});
