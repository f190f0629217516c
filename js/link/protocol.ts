// What the editor and a game say to each other, as JSON, through the server of `miniwits edit`.
import type { AgentId, BrainId, VarValue } from '../api.js';
import type { BrainTree, Inspection, Language } from '../debug/index.js';
import type { Scope } from '../session/session.js';

/** @internal What the game has defined. A brain goes by the id that the game has for it, whatever is swapped in. */
export interface Catalog {
  /** Rises with each change. */
  revision: number;
  actions: string[];
  /** `test` is null if the game answers by a function. */
  conditions: { name: string; test: string | null }[];
  networks: { name: string; text: string }[];
  brains: { brain: BrainId; text: string }[];
}

/** @internal What the editor is looking at. It comes with each poll, so that a new connection needs nothing else. */
export interface Watch {
  language: Language;
  breakpoints: { brain: BrainId; sources: string[] }[];
  breaksForAnyone: boolean;
  /** The `brain` of the tree that the editor has already. */
  knownTree: BrainId;
}

/** @internal */
export interface Report {
  revision: number;
  step: number;
  paused: boolean;
  hit: { agent: AgentId; label: string } | undefined;
  selected: AgentId;
  /** Undefined if the selected agent does not exist. `tree` is left out if the editor has it. */
  subject: { brain: BrainId; explanation: string; inspection: Inspection; tree?: BrainTree | null } | undefined;
}

/** @internal */
export interface Roster {
  count: number;
  agents: { agent: AgentId; brain: BrainId; label: string }[];
}

/** @internal A variable whose first value an edit has changed. */
export interface Retuning {
  scope: Scope;
  name: string;
  from: number | boolean | string;
  to: number | boolean | string;
}

/** @internal What the editor may ask of a game. */
export interface Calls {
  describe(): Catalog;
  poll(watch: Watch): Report;
  listAgents(): Roster;
  select(agent: AgentId): void;
  setPaused(paused: boolean): void;
  step(): void;
  setVar(scope: Scope, agent: AgentId, name: string, value: VarValue): void;
  sendEvent(agent: AgentId, event: string): void;
  /** Returns how many agents now have the new brain. */
  swap(brain: BrainId, text: string, retunings: Retuning[]): number;
  /** Null if the link has no recorder. */
  saveReplay(): number[] | null;
  /** The editor has gone: undoes its pause, its breakpoints and its tracing. */
  release(): void;
}

/** @internal A request without a `call` is the server's heartbeat. */
export interface Request {
  editor?: number;
  id?: number;
  call?: keyof Calls;
  args?: unknown[];
}

/** @internal */
export interface Reply {
  editor?: number;
  id?: number;
  result?: unknown;
  error?: string;
}

/** @internal */
export const HEARTBEAT_MS = 1000;

/** @internal JSON has no infinity, which is the distance to a target that is not there. */
export const encode = (message: object): string =>
  JSON.stringify(message, (_, value) =>
    value === Infinity || value === -Infinity ? { $infinity: Math.sign(value) } : value,
  );

/** @internal */
export const decode = <Message>(text: string): Message =>
  JSON.parse(text, (_, value) => (value?.$infinity ? value.$infinity * Infinity : value));
