// Delivers the core's mail to the game's actions, conditions and listeners.
import type { Caller } from '../base/caller.js';
import { MiniwitsError } from '../base/errors.js';
import * as calls from '../generated/calls.js';
import {
  ANSWERS,
  LINK_KINDS,
  MessageWord,
  MOVE_STATUSES,
  SENSATIONS,
  SKILL_PHASES,
  TOPICS,
} from '../generated/enums.js';
import { logError } from '../hosts/globals.js';
import type { Action, ActionStatus, Condition, Params } from './game.js';
import type { Observer } from './observer.js';
import type { AgentId, RunId } from './types.js';
import type { Columns } from './view.js';

type Listener = (a: unknown, b: unknown, c?: unknown, d?: unknown) => void;

/** One place in a brain that calls on the game. */
interface Site {
  readonly name: string;
  readonly isAction: boolean;
  readonly params: Params;
}

const SUCCESS = ANSWERS.indexOf('success');
const FAILURE = ANSWERS.indexOf('failure');
const RUNNING = ANSWERS.indexOf('running');
const THREW = ANSWERS.indexOf('threw');
const ABORT = TOPICS.indexOf('abort');
const GROUP = TOPICS.indexOf('group');
const FIRST_EVENT = TOPICS.indexOf('stop');

/** @internal */
export class Handlers {
  readonly actions = new Map<string, Action>();
  readonly conditions = new Map<string, Condition>();
  /** Each list is replaced, never changed, so that a listener may add or remove others. */
  readonly listeners: Record<string, readonly Listener[]> = Object.create(null);
  isDelivering = false;
  observer: Observer | undefined;
  /** A step's seconds. It starts as null so that V8 keeps it boxed, and does not box it again for each call. */
  stepSeconds: unknown = null;

  private readonly sites: Site[] = [];
  private readonly names: string[] = [];
  private readonly batch: calls.Extent = { address: 0, length: 0 };

  constructor(
    private readonly world: Caller,
    private readonly columns: Columns,
  ) {
    for (const event of TOPICS.slice(FIRST_EVENT)) this.listeners[event] = [];
    this.listeners.error = [];
  }

  /** The text of one of the world's names. */
  name(number: number): string {
    return (this.names[number] ??= calls.readName(this.world, number));
  }

  /** For a world that has been replaced, and so numbers things in its own way. */
  forgetNumbers(hasSameBrains: boolean): void {
    this.names.length = 0;
    if (!hasSameBrains) this.sites.length = 0;
  }

  /** Learns the sites of the brains defined since the last time. */
  readSites(): void {
    for (let site; (site = calls.readSite(this.world, this.sites.length));)
      this.sites.push({ ...site, params: JSON.parse(site.params, (_, value) => Object.freeze(value)) });
  }

  requireAll(): void {
    const missing = this.sites.filter(({ name, isAction }) => !(isAction ? this.actions : this.conditions).has(name));
    if (missing.length === 0 || this.observer?.standsIn) return;
    const needed = new Set(
      missing.map(({ name, isAction }) => `${isAction ? 'defineAction' : 'defineCondition'}("${name}")`),
    );
    throw new MiniwitsError(
      'missing-handler',
      `the restored world needs ${Array.from(needed).join(', ')} before it can step`,
    );
  }

  /** Delivers batches until there are no more. Inside a handler it does nothing, since the outer call carries on. */
  deliver(): void {
    if (this.isDelivering) return;
    this.isDelivering = true;
    this.world.core.deliveries++;
    try {
      for (let number = 0; calls.nextMail(this.world, number, this.batch).length > 0; number++) {
        const first = this.batch.address >>> 2;
        const end = first + this.batch.length * MessageWord.Size;
        for (let at = first; at < end; at += MessageWord.Size) this.deliverOne(first, at);
      }
    } finally {
      this.isDelivering = false;
      this.world.core.deliveries--;
    }
  }

  private deliverOne(batch: number, at: number): void {
    const { words } = this.world.core;
    const topic = words[at + MessageWord.Topic];
    const agent = words[at + MessageWord.Agent];
    const first = words[at + MessageWord.Words];
    const second = words[at + MessageWord.Words + 1];
    const third = words[at + MessageWord.Words + 2];
    // An abort reaches a destroyed agent too, but not a run whose start, earlier in this batch, did not leave it running.
    const isWanted =
      topic === ABORT
        ? third === 0 || words[batch + (third - 1) * MessageWord.Size + MessageWord.Answer] === RUNNING
        : this.columns.has(agent) || topic === GROUP;
    if (!isWanted || words[at + MessageWord.Answer] !== 0) return;
    const position = ((at - batch) / MessageWord.Size) | 0;
    this.observer?.beforeMessage(position);
    if (topic >= FIRST_EVENT) {
      this.announce(TOPICS[topic], agent, first, second, third);
      this.observer?.afterMessage(position, 0);
      return;
    }

    words[at + MessageWord.Answer] = RUNNING;
    const site = this.sites[first];
    let answer = FAILURE;
    try {
      if (!this.observer?.standsIn) answer = this.ask(TOPICS[topic], site, agent, second);
    } catch (thrown) {
      answer = THREW;
      this.report(`${site.isAction ? `${TOPICS[topic]} of action` : 'condition'} "${site.name}"`, thrown, agent);
    }
    answer = this.observer?.afterMessage(position, answer) ?? answer;
    // The handler may have grown the memory, so the view is taken again.
    this.world.core.words[at + MessageWord.Answer] = answer;
  }

  private ask(topic: string, { name, params }: Site, agent: AgentId, run: RunId): number {
    if (topic === 'condition') return this.conditions.get(name)?.(agent, params) ? SUCCESS : FAILURE;
    const action = this.actions.get(name);
    switch (topic) {
      case 'canStart':
        return action?.canStart?.(agent, params) ? SUCCESS : FAILURE;
      case 'start':
        return answerFor(action?.start(agent, params, run));
      case 'update':
        return answerFor(
          action?.update === undefined ? 'running' : action.update(agent, params, run, this.stepSeconds as number),
        );
      default:
        action?.abort?.(agent, params, run);
        return SUCCESS;
    }
  }

  private announce(event: string, agent: AgentId, first: number, second: number, third: number): void {
    const listeners = this.listeners[event];
    for (let number = 0; number < listeners.length && (this.columns.has(agent) || event === 'group'); number++) {
      const listener = listeners[number];
      try {
        if (event === 'stop') listener(agent, MOVE_STATUSES[first]);
        else if (event === 'state') listener(agent, this.name(first), this.name(second));
        else if (event === 'attack') listener(agent, this.living(second), this.name(first));
        else if (event === 'skill') listener(agent, this.name(first), SKILL_PHASES[third], this.living(second));
        else if (event === 'sense') listener(agent, SENSATIONS[first], this.living(second));
        else if (event === 'link') listener(agent, first, LINK_KINDS[second]);
        else if (event === 'group') listener(second, MOVE_STATUSES[first]);
        else if (event === 'target') listener(agent, this.living(second));
        else listener(agent, this.name(first));
      } catch (thrown) {
        this.report(`a listener for "${event}"`, thrown, agent);
      }
    }
  }

  /** An earlier listener of the same batch may have destroyed the target. */
  private living(agent: AgentId): AgentId {
    return this.columns.has(agent) ? agent : 0;
  }

  private report(culprit: string, thrown: unknown, agent: AgentId): void {
    this.world.core.requireAlive();
    const error = new MiniwitsError('handler-failed', `${culprit} threw for agent ${agent}`, thrown);
    if (this.listeners.error.length === 0) logError(error);
    for (const listener of this.listeners.error) {
      try {
        listener(error, agent);
      } catch (again) {
        logError(again);
      }
    }
  }
}

function answerFor(status: unknown): number {
  const answer = ANSWERS.indexOf(status as ActionStatus);
  if (answer > 0) return answer;
  throw new Error(`it must return 'success', 'failure' or 'running', not ${String(status)}`);
}
