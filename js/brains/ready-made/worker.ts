import { stateMachine } from '../machine.js';
import { attack, chase, claim, find, memorySequence, selector, wait } from '../nodes.js';
import { AUTO, DIE, orRadii, readyMade } from './parts.js';

const AT_JOB = { target: 'job' };

/** Claims the nearest free job, which is any agent with one of `jobTags`, goes there and uses `work` on it. */
export const workerBrain = readyMade({
  vars: { hp: 100, jobTags: 2, searchRadius: AUTO, attackRange: AUTO, workTime: 1, job: null },
  thinkHz: 5,
  skills: { work: { windUp: 'workTime' } },
  root: stateMachine(
    {
      labour: {
        do: selector([
          memorySequence([
            find('agents', orRadii('searchRadius', 100), 'job', {
              tags: 'jobTags',
              where: "claimants('job', it) == 0 && reaches(it)",
            }),
            claim(
              'job',
              memorySequence([chase({ ...AT_JOB, range: orRadii('attackRange', 3) }), attack('work', AT_JOB)]),
              { of: 'job' },
            ),
          ]),
          wait(),
        ]),
      },
      dead: { targetable: false, transitions: [{ to: 'labour', when: 'hp > 0' }] },
    },
    { transitions: [DIE] },
  ),
});
