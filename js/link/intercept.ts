// Hides some of a world's methods behind properties of its own, until that is undone.
import type { World } from '../api.js';

type Method = (...args: unknown[]) => unknown;

/** @internal `run` gets a function that calls the hidden method, and the game's arguments. */
export type Intercept = (name: string, run: (call: (args: unknown[]) => unknown, args: unknown[]) => unknown) => void;

/** @internal */
export function intercepting(world: World): { intercept: Intercept; undo(): void } {
  const methods = world as unknown as Record<string, Method>;
  const undos: (() => void)[] = [];
  let isUndone = false;
  return {
    intercept(name, run) {
      const hidden = methods[name];
      // A small preset lacks some.
      if (hidden === undefined) return;
      const call = (args: unknown[]): unknown => hidden.apply(world, args);
      const wrapper: Method = (...args) => (isUndone ? call(args) : run(call, args));
      methods[name] = wrapper;
      // If something else has hidden the wrapper in turn, it stays and passes calls on.
      undos.push(() => methods[name] === wrapper && (methods[name] = hidden));
    },
    undo() {
      isUndone = true;
      for (const undo of undos.splice(0)) undo();
    },
  };
}
