// The brains that games build first.
import { machine, node, selector, sequence, set, signal, wait, when } from './rig.mjs';

export const WAYPOINTS = [
  [0, 0],
  [100, 0],
  [100, 100],
];
const patrol = { type: 'Patrol', points: WAYPOINTS, range: 5, speed: 50 };
const chase = { type: 'Chase', speed: 120 };
const goHome = { type: 'GoHome', speed: 50 };

export const guardMachine = {
  root: machine({
    patrol: { do: patrol, transitions: [{ to: 'chase', when: 'target.distance < 150' }] },
    chase: {
      do: chase,
      transitions: [
        { to: 'attack', when: 'target.distance < 30' },
        { to: 'home', when: 'target.distance > 225', for: 3 },
      ],
    },
    attack: { transitions: [{ to: 'chase', when: 'target.distance > 45' }] },
    home: {
      do: goHome,
      transitions: [
        { to: 'chase', when: 'target.distance < 150' },
        { to: 'patrol', on: 'success' },
      ],
    },
  }),
};

const doing = (mode, ...children) => sequence(set('mode', `'${mode}'`), signal(mode), ...children);
const losesTarget = node('Retry', {}, node('Guard', { when: 'target.distance > 225' }, wait(3)));
export const guardTree = {
  vars: { mode: 'patrol' },
  root: selector(
    sequence(when("target.distance < 30 || mode == 'attack' && target.distance <= 45"), doing('attack', wait())),
    sequence(
      when("target.distance < 150 || mode == 'chase' || mode == 'attack'"),
      doing('chase', node('Parallel', { success: 'any' }, chase, losesTarget)),
      set('mode', "'home'"),
    ),
    sequence(when("mode == 'home'"), doing('home', goHome), set('mode', "'patrol'")),
    doing('patrol', patrol),
  ),
};

/** `order` rearranges each list of transitions. */
export const chaser = (order = (list) => list) => ({
  vars: { hp: 100 },
  skills: { bite: { windUp: 0.2, recovery: 0.3 } },
  root: machine(
    {
      patrol: { do: patrol, transitions: [{ to: 'chase', when: 'target.distance < 160', priority: 3 }] },
      chase: {
        do: chase,
        transitions: order([
          { to: 'attack', when: 'target.distance < 28', priority: 1 },
          { to: 'patrol', when: 'target.distance > 200', priority: 2 },
          // Holds whenever the attack's rule does, so only its priority keeps it out.
          { to: 'stagger', when: 'target.distance < 28', priority: 4 },
        ]),
      },
      attack: { do: { type: 'Attack', skill: 'bite' }, transitions: [{ to: 'stagger', on: 'done', priority: 1 }] },
      stagger: { transitions: [{ to: 'chase', after: 0.4, priority: 1 }] },
      flee: { do: { type: 'Flee' }, transitions: [{ to: 'chase', when: 'target.distance < 160', priority: 5 }] },
    },
    { transitions: [{ to: 'flee', when: 'hp < 20', priority: 0 }] },
  ),
});

const dies = { to: 'dead', when: 'health <= 0', priority: -1 };
export const boss = {
  vars: { health: 100, moveUpdates: 0 },
  root: machine({
    move: {
      onUpdate: [set('moveUpdates', 'moveUpdates + 1')],
      transitions: [{ to: 'attack', when: 'target.distance <= 50' }, dies],
      states: {
        walk: { speed: 40, do: { type: 'Chase' }, transitions: [{ to: 'run', when: 'health < 30' }] },
        run: { speed: 90, do: { type: 'Chase' } },
      },
    },
    attack: {
      speed: 0,
      transitions: [{ to: 'move', when: 'target.distance > 50' }, dies],
      states: { melee: { transitions: [{ to: 'ranged', on: 'disarmed' }] }, ranged: {} },
    },
    dead: {},
  }),
};

const decide = (test, then, otherwise) => ({ type: 'Decision', when: test, then, else: otherwise });
const hunt = machine({
  chase: { do: { type: 'Chase', follow: true }, transitions: [{ to: 'attack', when: 'target.distance < 30' }] },
  attack: { interruptible: false, do: wait(1), transitions: [{ to: 'chase', when: 'target.distance >= 30' }] },
});
const loiter = machine({
  idle: { minDuration: [1, 2], transitions: [{ to: 'wander', chance: 0.9 }] },
  wander: { minDuration: [1, 2], do: { type: 'Wander', radius: 40 }, transitions: [{ to: 'idle', chance: 0.9 }] },
});
export const grunt = {
  vars: { isAsleep: false },
  senses: { sightRange: 300, reactionDelay: 0.4, aimError: 10 },
  root: decide('isAsleep', wait(), decide('target.exists', hunt, loiter)),
};

export const soldier = {
  vars: { health: 100, ammo: 100, hasPowerUp: false },
  root: {
    type: 'Utility',
    threshold: 0.1,
    options: {
      attack: {
        score: 'ammo == 0 || target.distance > 200 ? 0 : 0.7 * (1 - target.distance / 200) + 0.3 * ammo / 100',
        do: sequence(signal('attack'), wait()),
      },
      flee: {
        score: '(1 - health / 100) * (hasPowerUp ? 0.3 : 1)',
        do: sequence(signal('flee'), selector({ type: 'TakeCover', radius: 200 }, { type: 'Flee' }), wait()),
      },
      collect: {
        score: 'health > 80 && ammo > 80 ? 0.1 : 0.5 * (1 - health / 100) + 0.5 * (1 - ammo / 100)',
        do: sequence(signal('collect'), wait()),
      },
    },
  },
};
