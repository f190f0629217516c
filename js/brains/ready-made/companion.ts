import { stateMachine } from '../machine.js';
import { dodge, follow, selector, wait } from '../nodes.js';
import { AUTO, DIE, REACH, attackInView, closeIn, orRadii, readyMade, timedSkill } from './parts.js';

const SIGHT = orRadii('sightRange', 16);
const IS_NEAR_LEADER = `(!leader.exists || distance(leader, target) < ${SIGHT})`;

/** Follows its `leader`, fights the enemies that come near that, and keeps out of danger zones. */
export const companionBrain = readyMade({
  vars: {
    hp: 100,
    followRange: AUTO,
    sightRange: AUTO,
    dodgeRadius: AUTO,
    reactionDelay: 0.2,
    attackRange: AUTO,
    windUp: 0.2,
    recovery: 0.3,
    cooldown: 0.6,
    leader: null,
  },
  senses: { sightRange: SIGHT, reactionDelay: 'reactionDelay' },
  skills: { strike: timedSkill(REACH) },
  root: stateMachine(
    {
      follow: {
        do: selector([follow('leader', { range: orRadii('followRange', 5) }), wait(0.5)]),
        transitions: [{ to: 'fight', when: `target.visible && ${IS_NEAR_LEADER}` }],
      },
      fight: {
        do: closeIn(attackInView('strike')),
        transitions: [{ to: 'follow', when: `!target.exists || !${IS_NEAR_LEADER}`, for: 0.5 }],
      },
      dodge: {
        do: selector([dodge(orRadii('dodgeRadius', 16)), wait(0.2)]),
        // It waits where it is safe, or it would walk straight back in.
        transitions: [{ to: 'follow', when: 'danger(self) + danger(leader) + danger(target) == 0', for: 0.5 }],
      },
      dead: { targetable: false, transitions: [{ to: 'follow', when: 'hp > 0' }] },
    },
    { transitions: [DIE, { to: 'dodge', when: 'danger(self) > 0', priority: -1 }] },
  ),
});
