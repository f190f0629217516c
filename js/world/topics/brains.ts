// Defining brains and the game's part in them, and steering an agent's brain from outside.
import * as check from '../../base/check.js';
import type { BrainDefinition } from '../../generated/brain.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import type { Action, Condition } from '../game.js';
import { toJson } from '../json.js';
import type { AgentId, BrainId, Points, RunId } from '../types.js';

/** What `defineCondition` takes. */
export interface ConditionOptions {
  /** How many seconds an agent reuses the function's answer. The default is to ask at each think that needs it. */
  cache?: number;
}

const OPTIONAL_CALLS = ['canStart', 'update', 'abort'] as const;
const ACTION_KEYS = ['start', 'canStart', 'update', 'abort'];
const ENDINGS = ['failure', 'success'];

/** The core keeps names as UTF-8, in which half of an emoji becomes U+FFFD. It asks for handlers by that spelling. */
const asStored = (name: string): string => name.replace(/[\ud800-\udfff]/gu, '\ufffd');

/** Brains, and the game's part in them. */
export class Brains extends Topic {
  /** Compiles a brain from an object, or from JSON text with or without comments. The error lists every fault. */
  defineBrain(definition: BrainDefinition | object | string): BrainId {
    const brain = calls.defineBrain(this.bridge, toJson(definition));
    this.bridge.handlers.readSites();
    return brain;
  }

  /** Names a condition for the brains defined afterwards: an expression, which runs in wasm, or the game's function. */
  defineCondition(name: string, test: string | Condition, options?: ConditionOptions): void {
    const { cache = 0 } = check.options('options', options, ['cache']);
    if (typeof test === 'string') return calls.defineCondition(this.bridge, name, test);
    if (typeof test !== 'function') check.refuse('test', 'an expression or a function', test);
    calls.declareCondition(this.bridge, name, cache);
    this.bridge.handlers.conditions.set(asStored(name), test);
  }

  /** Names an action that the game carries out. Defining it again replaces the handlers, for running brains too. */
  defineAction(name: string, action: Action): void {
    check.object('action', action);
    check.options('action', action, ACTION_KEYS, true);
    check.callback('action.start', action.start);
    for (const call of OPTIONAL_CALLS) {
      if (action[call] !== undefined) check.callback(`action.${call}`, action[call]);
    }
    calls.declareAction(this.bridge, name, {
      canStart: action.canStart !== undefined,
      update: action.update !== undefined,
    });
    this.bridge.handlers.actions.set(asStored(name), action);
  }

  /** Ends a running action. It is ignored once the run has ended. */
  finishAction(run: RunId, status: 'success' | 'failure'): void {
    calls.finishAction(this.bridge, run, check.oneOf('status', status, ENDINGS) === 1);
  }

  /** The agent's run of an action, or 0 if it is in none. After a restore, this is how to get the run's new id. */
  getRun(agent: AgentId, action: string): RunId {
    return calls.runOf(this.bridge, agent, action);
  }

  /** Stops the agent's brain and gives it another, or with null none. Its variables and cooldowns are kept. */
  setBrain(agent: AgentId, brain: BrainId | null): void {
    calls.setBrain(this.bridge, agent, brain === null ? 0 : check.handle('brain', brain));
    this.bridge.deliverMail();
  }

  /** Stops the agent's brain so that the player can take over, or starts it again from its root. */
  setBrainEnabled(agent: AgentId, enabled: boolean): void {
    calls.setBrainEnabled(this.bridge, agent, enabled);
    this.bridge.deliverMail();
  }

  /** Sends an event to the agent's brain, which thinks about it in the next step. */
  sendEvent(agent: AgentId, event: string): void {
    calls.sendEvent(this.bridge, agent, event);
  }

  /** Sends an event to every brain on a team. */
  sendTeamEvent(team: number, event: string): void {
    calls.sendTeamEvent(this.bridge, team, event);
  }

  /** The path of the active state in the agent's outermost machine, such as `'attack.melee'`. Empty if there is none. */
  getState(agent: AgentId): string {
    return this.bridge.handlers.name(calls.readState(this.bridge, agent));
  }

  /** The number that stands for a state's path in `view.states`. It is the same for as long as the world lasts. */
  getStateNumber(path: string): number {
    return calls.stateNumber(this.bridge, path);
  }

  /** The path that a number in `view.states` stands for. Empty for 0. */
  getStateName(number: number): string {
    return calls.statePath(this.bridge, number);
  }

  /** Whether any active state, in any of the agent's machines, has this name, path or tag. */
  isInState(agent: AgentId, name: string): boolean {
    return calls.isInState(this.bridge, agent, name);
  }

  /** Moves the place that the agent's brain calls home. `height` picks a storey. */
  setHome(agent: AgentId, x: number, y: number, height?: number): void {
    if (height === undefined) calls.setHome(this.bridge, agent, x, y);
    else calls.setHomeAt(this.bridge, agent, x, y, height);
  }

  /** Gives the agent its own waypoints for Patrol nodes. With none, it uses its brain's. `heights` pick their storeys. */
  setPatrol(agent: AgentId, points: Points, heights?: ArrayLike<number>): void {
    if (heights === undefined) calls.setPatrol(this.bridge, agent, points);
    else calls.setPatrolAt(this.bridge, agent, points, heights);
  }
}
