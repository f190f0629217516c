import { stateMachine } from '../machine.js';
import { attack } from '../nodes.js';
import { AUTO, DIE, REACH, closeIn, readyMade, timedSkill } from './parts.js';

/** Always knows where its nearest enemy is, runs there and bites. It casts no rays and thinks seldom, to suit hordes. */
export const swarmerBrain = readyMade({
  vars: { hp: 100, attackRange: AUTO, windUp: 0, recovery: 0.2, cooldown: 0.8 },
  thinkHz: 5,
  senses: { hz: 2 },
  skills: { bite: timedSkill(REACH) },
  root: stateMachine(
    { idle: {}, fight: { do: closeIn(attack('bite')) }, dead: { targetable: false } },
    { transitions: [DIE, { to: 'idle', when: '!target.exists' }, { to: 'fight', when: 'target.exists' }] },
  ),
});
