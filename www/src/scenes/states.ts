// How the states of a brain's machine are shown.
import type { AgentId, World } from 'miniwits';
import type { Tint } from '../draw/palette.js';
import type { Row } from '../page/controls.js';
import type { Text } from '../page/language.js';

export type Looks<State extends string> = Record<State, { readonly label: Text; readonly tint: Tint }>;

/** The outermost state that `looks` has. A brain has none until its first think, and is then shown as in the first of `looks`. */
export function stateOf<State extends string>(world: World, agent: AgentId, looks: Looks<State>): State {
  const path = world.getState(agent).split('.');
  return (path.find((state) => state in looks) ?? Object.keys(looks)[0]) as State;
}

/** How many of the agents are in each state. */
export function countStates(world: World, agents: readonly AgentId[], looks: Looks<string>): Row[] {
  const states = agents.map((agent) => stateOf(world, agent, looks));
  return Object.entries(looks).map(([state, look]) => ({
    ...look,
    value: states.filter((one) => one === state).length,
  }));
}
