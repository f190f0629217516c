// Components wait here until a world takes them in: its wasm may still be loading, or its scene may come later.
import { error, type Component, type Node } from 'cc';
import type { MiniwitsAgent } from './MiniwitsAgent.js';
import type { MiniwitsCrowd } from './MiniwitsCrowd.js';
import type { MiniwitsMap } from './MiniwitsMap.js';

export const waitingAgents = new Set<MiniwitsAgent>();
export const waitingCrowds = new Set<MiniwitsCrowd>();
export const waitingMaps = new Set<MiniwitsMap>();

/** The nodes of the worlds that exist, the oldest first. */
export const worldNodes: Node[] = [];

/** The node of the nearest world above `node`, or else of the oldest. */
export function worldNodeOf(node: Node): Node | undefined {
  for (let at: Node | null = node; at !== null; at = at.parent) if (worldNodes.includes(at)) return at;
  return worldNodes[0];
}

/** Logs what went wrong with one component, so that the others carry on. */
export function report(component: Component, problem: unknown): void {
  error(`miniwits, on the node "${component.node.name}":`, problem);
}
