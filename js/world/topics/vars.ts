// Variables of agents, teams and the world. A variable keeps the type of its first value.
import * as check from '../../base/check.js';
import { MiniwitsError } from '../../base/errors.js';
import * as take from '../../base/take.js';
import * as calls from '../../generated/calls.js';
import { VariantRegister, VarReadingKind as Kind } from '../../generated/enums.js';
import { Topic, type Bridge } from '../bridge.js';
import type { AgentId, Point, VarValue } from '../types.js';

/** The variables of agents, teams and the world. */
export class Vars extends Topic {
  /** Sets one of the agent's variables, and creates it if it is new. Its brain sees it at its next think. */
  setVar(agent: AgentId, name: string, value: VarValue): void {
    calls.writeAgentVar(this.bridge, agent, name, value);
  }

  /** A number or a boolean. Other kinds have their own getters. */
  getVar(agent: AgentId, name: string): number | boolean {
    const { bridge } = this;
    const kind = calls.readAgentVar(bridge, agent, name);
    if (kind === Kind.Number) return bridge.core.results[VariantRegister.First];
    return kind === Kind.Boolean ? bridge.core.results[VariantRegister.First] !== 0 : refuseGetter(name, kind);
  }

  /** A variable that holds a symbol. */
  getSymbolVar(agent: AgentId, name: string): string {
    return this.bridge.handlers.name(readOwn(this.bridge, agent, name, Kind.Symbol)[VariantRegister.First]);
  }

  /** A variable that holds a point. */
  getPointVar(agent: AgentId, name: string, out?: Point): Point {
    const results = readOwn(this.bridge, agent, name, Kind.Point);
    const point = take.objectFor<Point>(out);
    point.x = results[VariantRegister.First];
    point.y = results[VariantRegister.Second];
    return point;
  }

  /** 0 for nobody, and for an agent that has been destroyed. */
  getAgentVar(agent: AgentId, name: string): AgentId {
    return readOwn(this.bridge, agent, name, Kind.Agent)[VariantRegister.First] | 0;
  }

  /**
   * Fills `out` with one number or boolean of all agents, by their indexes in the view, and with NaN where there is none.
   * It must be as long as the view.
   */
  getVarColumn(name: string, out: Float32Array): Float32Array {
    const { core } = this.bridge;
    const list = calls.readVarColumn(this.bridge, name);
    if (!(out instanceof Float32Array) || out.length < take.lengthOf(core, list))
      check.refuse('out', 'a Float32Array as long as the view', out);
    take.copyFloats(core, list, 1, out);
    return out;
  }

  /**
   * Sets one number or boolean of all agents, from `values` by their indexes in the view. It passes over NaN, and agents
   * that have no such variable.
   */
  setVarColumn(name: string, values: Float32Array): void {
    calls.setVarColumn(this.bridge, name, values);
  }

  /** Sets a variable that the team's brains read as `team.name`. */
  setTeamVar(team: number, name: string, value: VarValue): void {
    calls.writeSharedVar(this.bridge, check.integer('team', team), name, value);
  }

  /** One of a team's variables, of any kind. */
  getTeamVar(team: number, name: string): VarValue {
    return valueOf(this.bridge, calls.readSharedVar(this.bridge, check.integer('team', team), name));
  }

  /** Sets a variable that every brain reads as `world.name`. */
  setWorldVar(name: string, value: VarValue): void {
    calls.writeSharedVar(this.bridge, undefined, name, value);
  }

  /** One of the world's variables, of any kind. */
  getWorldVar(name: string): VarValue {
    return valueOf(this.bridge, calls.readSharedVar(this.bridge, undefined, name));
  }
}

function refuseGetter(name: string, kind: Kind): never {
  const getters: Partial<Record<Kind, string>> = {
    [Kind.Symbol]: 'getSymbolVar',
    [Kind.Point]: 'getPointVar',
    [Kind.Agent]: 'getAgentVar',
  };
  throw new MiniwitsError('invalid-argument', `variable "${name}" is read with ${getters[kind] ?? 'getVar'}`);
}

/** The registers of a variable that must be of this kind. */
function readOwn(bridge: Bridge, agent: AgentId, name: string, wanted: Kind): Float64Array {
  const kind = calls.readAgentVar(bridge, agent, name);
  return kind === wanted ? bridge.core.results : refuseGetter(name, kind);
}

/** @internal The variable that the last call read. */
export function valueOf({ core: { results }, handlers }: Bridge, kind: Kind): VarValue {
  const first = results[VariantRegister.First];
  switch (kind) {
    case Kind.Number:
      return first;
    case Kind.Boolean:
      return first !== 0;
    case Kind.Symbol:
      return handlers.name(first);
    case Kind.Point:
      return { x: first, y: results[VariantRegister.Second] };
    case Kind.Agent:
      return { agent: first };
  }
}
