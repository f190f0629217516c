// Compiles a brain without the game, by standing in for its actions and conditions.
import { load, MiniwitsError, type Runtime } from 'miniwits';
import { isObject, parseJson } from '../formats/json.js';
import { Place } from '../formats/source.js';
import { FileError } from './command.js';

export interface Handlers {
  actions: string[];
  conditions: string[];
}

let runtime: Promise<Runtime> | undefined;

/** The names that a brain's nodes call the game by. */
export function handlersOf(text: string): Handlers {
  const [actions, conditions] = [new Set<string>(), new Set<string>()];
  const visit = (value: unknown): void => {
    if (Array.isArray(value)) value.forEach(visit);
    if (!isObject(value)) return;
    const { type, name } = value;
    if (type === 'Action' && typeof name === 'string') actions.add(name);
    if (type === 'Condition' && typeof name === 'string' && !('when' in value)) conditions.add(name);
    for (const [key, field] of Object.entries(value)) if (key !== 'params' || typeof type !== 'string') visit(field);
  };
  try {
    visit(parseJson(text, new Place('')));
  } catch (error) {
    // Compiling will say what is wrong, and where.
    if (!(error instanceof MiniwitsError)) throw error;
  }
  return { actions: [...actions], conditions: [...conditions] };
}

export async function compile(path: string, text: string, { actions, conditions }: Handlers): Promise<void> {
  const world = (await (runtime ??= load())).createWorld();
  try {
    for (const name of actions) world.defineAction(name, { start: () => 'success' });
    for (const name of conditions) world.defineCondition(name, 'true');
    world.defineBrain(text);
  } catch (error) {
    throw error instanceof MiniwitsError ? new FileError(`${path}: ${error.message.replaceAll('\n', '\n  ')}`) : error;
  } finally {
    world.dispose();
  }
}

/** Lines that say what the game must define. */
export function describeHandlers(handlers: Handlers): string {
  const lists = Object.entries(handlers).filter(([, names]) => names.length > 0);
  return lists.map(([kind, names]) => `\n  ${kind} that the game must define: ${names.join(', ')}`).join('');
}
