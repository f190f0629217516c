import { stateMachine } from '../machine.js';
import { attack, chase, find, memorySequence, selector, wait } from '../nodes.js';
import { AUTO, DIE, orRadii, readyMade, timedSkill } from './parts.js';

const RANGE = orRadii('attackRange', 6);
const AT_PATIENT = { target: 'patient' };

/** Goes to the most hurt ally nearby, and uses `heal` on it. */
export const healerBrain = readyMade({
  vars: {
    hp: 100,
    healBelow: 100,
    searchRadius: AUTO,
    attackRange: AUTO,
    windUp: 0.5,
    recovery: 0.2,
    cooldown: 1,
    patient: null,
  },
  thinkHz: 5,
  skills: { heal: timedSkill(RANGE) },
  root: stateMachine(
    {
      tend: {
        do: selector([
          memorySequence([
            find('allies', orRadii('searchRadius', 30), 'patient', {
              where: 'it.hp > 0 && it.hp < healBelow && reaches(it)',
              score: '-it.hp',
            }),
            chase({ ...AT_PATIENT, range: `0.8 * ${RANGE}` }),
            attack('heal', AT_PATIENT),
          ]),
          wait(),
        ]),
      },
      dead: { targetable: false, transitions: [{ to: 'tend', when: 'hp > 0' }] },
    },
    { transitions: [DIE] },
  ),
});
