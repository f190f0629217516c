// Noises, threat and targets, and asking what an agent sees.
import * as check from '../../base/check.js';
import * as take from '../../base/take.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import type { AgentId, Point } from '../types.js';

/** Noises, threat, targets and sight. */
export class Senses extends Topic {
  /** Makes a noise that carries `range` in the open. With a `source`, only its enemies listen, and learn who it was. */
  makeNoise(x: number, y: number, range: number, source?: AgentId): void {
    calls.makeNoise(this.bridge, x, y, range, source);
  }

  /** Tells the agent's allies within `range` about its target. */
  alertAllies(agent: AgentId, range: number): void {
    calls.alertAllies(this.bridge, agent, range);
  }

  /** Adds to how much the agent wants to fight `source`, and tells it where that is. The amount may be negative. */
  addThreat(agent: AgentId, source: AgentId, amount: number): void {
    calls.addThreat(this.bridge, agent, source, amount);
  }

  /** The threat that the agent holds against `source`. */
  getThreat(agent: AgentId, source: AgentId): number {
    return calls.threat(this.bridge, agent, source);
  }

  /** Makes `by` the agent's target for a while, whatever the threat. */
  taunt(agent: AgentId, by: AgentId, seconds: number): void {
    calls.taunt(this.bridge, agent, by, seconds);
  }

  /** Fixes the agent's target until that is destroyed, or with null lets it choose again. */
  setTarget(agent: AgentId, target: AgentId | null): void {
    calls.setTarget(this.bridge, agent, target === null ? 0 : check.handle('target', target));
  }

  /** With `false`, nobody senses or targets the agent, as suits a gem or a waypoint. `setTarget` and `taunt` still can. */
  setTargetable(agent: AgentId, targetable: boolean): void {
    calls.setTargetable(this.bridge, agent, targetable);
  }

  /** The agent's target, or 0. */
  getTarget(agent: AgentId): AgentId {
    return calls.target(this.bridge, agent);
  }

  /** Where the agent last sensed its target or heard something, or null if it never has. */
  getLastKnown(agent: AgentId, out?: Point): Point | null {
    return calls.lastKnown(this.bridge, agent, out);
  }

  /**
   * The unit vector towards the agent's target, give or take its `aimError`. With no target, along its facing. While a skill
   * that has a `shotSpeed` is in use, it leads that skill's target.
   */
  getAim(agent: AgentId, out?: Point): Point {
    return calls.aim(this.bridge, agent, out);
  }

  /** Whether a point is within the agent's `sightRange` and cone now, with nothing opaque in between. */
  canSee(agent: AgentId, x: number, y: number): boolean {
    return calls.canSee(this.bridge, agent, x, y);
  }

  /**
   * Fills `out` with the outline of what the agent sees, x and y in turn: its own position, then one point for each ray
   * of an even fan across its cone. A longer `out` gives a finer outline.
   */
  getVisiblePolygon(agent: AgentId, out: Float32Array = new Float32Array(66)): Float32Array {
    if (!check.isList(out) || !(out.length >= 6 && out.length <= 8192))
      check.refuse('out', 'an array of 6 to 8192 numbers', out);
    take.copyFloats(this.bridge.core, calls.traceSight(this.bridge, agent, out.length >> 1), 2, out);
    return out;
  }

  /**
   * Agents further than `range` from the point think and sense half as often, and half again at twice and at four times
   * that. Those of high importance are exempt.
   */
  setFocus(x: number, y: number, range: number): void {
    calls.focusOn(this.bridge, x, y, range);
  }

  /** Undoes `setFocus`, so that distance slows nobody's thinking. */
  clearFocus(): void {
    calls.clearFocus(this.bridge);
  }
}
