import type { Retuning } from '../../link/protocol.js';
import { parse } from '../text/items.js';

const SECTIONS = { agent: 'vars', team: 'teamVars', world: 'worldVars' } as const;

/** The numbers, booleans and symbols whose first values differ between two texts of a brain. */
export function retuningsOf(before: string, after: string): Retuning[] {
  const [old, next] = [parse(before).top, parse(after).top];
  return Object.entries(SECTIONS).flatMap(([scope, section]) =>
    (next?.childrenOf(section) ?? []).flatMap(({ key, kind, value: to }) => {
      const was = old?.at([section, key]);
      const isChanged = was?.kind === kind && was.value !== to && to !== undefined;
      return isChanged ? ({ scope, name: key, from: was.value, to } as Retuning) : [];
    }),
  );
}
