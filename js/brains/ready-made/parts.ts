// What the ready-made brains have in common.
import type { BrainDefinition, BrainNode, InitialValue, SkillDefinition } from '../../generated/brain.js';
import { attack, chase, condition, memorySequence, selector } from '../nodes.js';

/** A brain whose parameters are the variables named. */
export type ReadyMade<Vars> = Omit<BrainDefinition, 'vars'> & { vars: Vars };

/** Keeps the names of a brain's variables in its type, and no more of its shape. */
export function readyMade<Vars extends Record<string, InitialValue>>(brain: ReadyMade<Vars>): ReadyMade<Vars> {
  return brain;
}

/** The first value of a distance that follows the agent's size until it is set, and so suits any unit. */
export const AUTO = -1;

export const orElse = (name: string, fallback: string): string => `(${name} < 0 ? ${fallback} : ${name})`;
export const orRadii = (name: string, radii: number): string => orElse(name, `${radii} * self.radius`);
export const timesSpeed = (name: string): string => `${name} * self.speed`;

/** JSON has no Infinity. */
export const LEASH = orElse('leash', '1e9');

/** One radius beyond touching. */
export const REACH = orElse('attackRange', '2 * self.radius + target.radius');

export const timedSkill = (range: string): SkillDefinition => ({
  range,
  windUp: 'windUp',
  recovery: 'recovery',
  cooldown: 'cooldown',
});

/** Once begun, the attack goes on even if the target slips out of view. */
export const attackInView = (skill: string): BrainNode => memorySequence([condition('target.visible'), attack(skill)]);

/** Attacks when it can, and otherwise stays on the target's heels. */
export const closeIn = (attacks: BrainNode): BrainNode =>
  selector([attacks, chase({ range: `0.8 * ${REACH}`, follow: true, partial: true })]);

/** It outranks every other rule, and so also keeps the agent dead for as long as it holds. */
export const DIE = { to: 'dead', when: 'hp <= 0', priority: -9 } as const;
