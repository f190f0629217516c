// Notes what the game defines, and puts edited brains in place of its own.
import type { AgentOptions, BrainId, World } from '../api.js';
import type { Intercept } from './intercept.js';
import type { Catalog } from './protocol.js';

const textOf = (definition: unknown): string =>
  typeof definition === 'string'
    ? definition
    : JSON.stringify(definition, (_, value) => (ArrayBuffer.isView(value) ? Array.from(value as Float32Array) : value));

/** @internal */
export class Definitions {
  revision = 1;
  private readonly actions = new Set<string>();
  private readonly conditions = new Map<string, string | null>();
  private readonly networks = new Map<string, string>();
  private readonly texts = new Map<BrainId, string>();
  /** For each brain that has been swapped in, the game's own that it stands for. */
  private readonly originals = new Map<BrainId, BrainId>();
  /** The other way, for the latest of them. */
  private readonly latest = new Map<BrainId, BrainId>();

  constructor(
    private readonly world: World,
    intercept: Intercept,
  ) {
    const note = <Name extends 'defineAction' | 'defineCondition' | 'defineNetwork' | 'defineBrain' | 'restore'>(
      name: Name,
      after: (args: unknown[], result: unknown) => void,
    ): void =>
      intercept(name, (call, args) => {
        const result = call(args);
        after(args, result);
        this.revision++;
        return result;
      });
    note('defineAction', (args) => this.actions.add(args[0] as string));
    note('defineCondition', (args) =>
      this.conditions.set(args[0] as string, typeof args[1] === 'string' ? args[1] : null),
    );
    note('defineNetwork', (args) => this.networks.set(args[0] as string, textOf(args[1])));
    note('defineBrain', (args, brain) => {
      this.texts.set(brain as BrainId, textOf(args[0]));
      this.originals.delete(brain as BrainId);
    });
    // A snapshot may be from before a swap, and so lack its brain.
    note('restore', () => this.latest.clear());

    for (const name of ['createAgent', 'createAgents'])
      intercept(name, (call, args) => call(args.map((arg) => this.withLatestBrain(arg as AgentOptions | undefined))));
    intercept('setBrain', (call, args) =>
      call(args.map((arg, at) => (at === 1 ? (this.latest.get(arg as BrainId) ?? arg) : arg))),
    );
  }

  private withLatestBrain(options: AgentOptions | undefined): AgentOptions | undefined {
    const brain = this.latest.get(options?.brain ?? 0);
    if (brain === undefined) return options;
    // A plain copy would miss the getters of the game's own classes.
    const fields = { ...Object.getOwnPropertyDescriptors(options), brain: { value: brain, enumerable: true } };
    return Object.create(options as object, fields as PropertyDescriptorMap);
  }

  originalOf(brain: BrainId): BrainId {
    return this.originals.get(brain) ?? brain;
  }

  /** The game's brain, and all that have been swapped in for it. */
  versionsOf(original: BrainId): BrainId[] {
    return Array.from(this.originals.keys())
      .filter((brain) => this.originalOf(brain) === original)
      .concat(original);
  }

  /** From now on, whoever is given `original` gets this. It throws, and changes nothing, if the text has faults. */
  replace(original: BrainId, text: string): void {
    const brain = this.world.defineBrain(text);
    this.originals.set(brain, original);
    this.latest.set(original, brain);
  }

  get catalog(): Catalog {
    const own = Array.from(this.texts.keys()).filter((brain) => !this.originals.has(brain));
    const originals = Array.from(new Set(own.concat(Array.from(this.latest.keys()))));
    return {
      revision: this.revision,
      actions: Array.from(this.actions),
      conditions: Array.from(this.conditions, (entry) => ({ name: entry[0], test: entry[1] })),
      networks: Array.from(this.networks, (entry) => ({ name: entry[0], text: entry[1] })),
      brains: originals.map((brain) => ({ brain, text: this.texts.get(this.latest.get(brain) ?? brain) as string })),
    };
  }
}
