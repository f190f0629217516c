// Runs the open brain: in the test yard, which also finds its faults, or in a linked game.
import { MiniwitsError, type BrainId, type Runtime, type WorldOptions } from '../../api.js';
import type { Catalog, Watch } from '../../link/protocol.js';
import { Brain, type GameNames } from '../brain/brain.js';
import { faultAt, locateFaults, type Fault } from '../brain/faults.js';
import { callsOf, unique } from '../brain/names.js';
import { BLANK } from '../files/commands.js';
import type { BrainDocument } from '../files/document.js';
import { canonicalOf, parse, pathOf } from '../text/items.js';
import { textOf } from '../text/encoding.js';
import type { Workspace } from '../workspace.js';
import { Games, type Caller } from './games.js';
import { Monitor } from './monitor.js';
import { retuningsOf } from './retuning.js';
import { Yard } from './yard.js';

export type Budget = Pick<WorldOptions, 'budgetMs' | 'budgetWork'>;

const POLL_MS = 100;
const NOTHING: Catalog = { revision: 0, actions: [], conditions: [], networks: [], brains: [] };

export class Runner {
  yard!: Yard;
  monitor!: Monitor;
  readonly games: Games | undefined;
  /** The id of the game that is watched, or 0 for the yard. */
  source = 0;
  breaksForAnyone = false;
  /** The last game's. It outlasts the game, so that the palette and the yard know its names while it is not running. */
  private catalog: Catalog;
  private yardDocument: BrainDocument | undefined;
  /** Which document each of the watched game's brains is, and each text that has been seen to be one. */
  private readonly owners = new Map<BrainId, BrainDocument>();
  private readonly ownersByText = new Map<string, BrainDocument>();
  private knownGames: number[] = [];
  private nextPoll = 0;

  constructor(
    private readonly workspace: Workspace,
    private readonly runtime: Runtime,
    private readonly budget: Budget,
    private readonly given: Omit<GameNames, 'networks'> | undefined,
  ) {
    this.catalog = { ...NOTHING, ...workspace.drafts.read<Catalog>('catalog') };
    this.startYard(BLANK, new Brain(parse(BLANK), workspace.schema, this.names));
    this.games = given && new Games(() => this.followGames());
  }

  get names(): GameNames {
    const { catalog, given } = this;
    return {
      actions: unique([...catalog.actions, ...(given?.actions ?? [])]),
      conditions: unique([...catalog.conditions.map(({ name }) => name), ...(given?.conditions ?? [])]),
      networks: catalog.networks.map(({ name }) => name),
    };
  }

  /** Runs the document in the yard if it is sound. Otherwise the last sound brain plays on. */
  check(document: BrainDocument, brain: Brain, isAfresh = false): Fault[] {
    const { text, parsed } = document;
    const unknown = (['Action', 'Condition'] as const).flatMap((type) => {
      const known = brain.game[type === 'Action' ? 'actions' : 'conditions'];
      const strangers = callsOf(brain, type).filter((name) => known.length > 0 && !known.includes(String(name)));
      return strangers.map((name) => faultAt(text, name, `the game has no ${type.toLowerCase()} "${name}"`));
    });
    try {
      this.startYard(text, brain, isAfresh || document !== this.yardDocument ? undefined : this.yard);
      this.yardDocument = document;
      // The yard must have the breakpoints before its first step.
      if (this.source === 0) this.yard.debuggee.poll({ ...this.watchOf(), knownTree: 0 });
      return unknown;
    } catch (problem) {
      if (!(problem instanceof MiniwitsError)) throw problem;
      return [...locateFaults(text, parsed.top, problem.message), ...unknown];
    }
  }

  private startYard(text: string, brain: Brain, before?: Yard): void {
    const world = this.runtime.createWorld({ seed: 7, ...this.budget });
    const old: Yard | undefined = this.yard;
    try {
      this.yard = new Yard(world, text, brain, this.catalog, before);
    } catch (problem) {
      world.dispose();
      throw problem;
    }
    old?.world.dispose();
    if (this.source !== 0) return;
    const selected = this.monitor?.report?.selected ?? 0;
    if (this.yard.creatures.includes(selected)) this.yard.debuggee.select(selected);
    this.watch(0);
  }

  watch(source: number): void {
    if (source !== this.source) this.monitor.call('release').catch(() => undefined);
    const { debuggee } = this.yard;
    const callYard = (async (name, ...args) => Reflect.apply(debuggee[name], debuggee, args)) as Caller;
    this.source = source;
    this.monitor = new Monitor(source === 0 ? callYard : (this.games as Games).callerOf(source));
    this.owners.clear();
    this.hurry();
  }

  /** A game that has just connected is the one to look at, since it is most often the same game reloaded. */
  private followGames(): void {
    const ids = this.games?.list.map(({ id }) => id) ?? [];
    const fresh = ids.find((id) => !this.knownGames.includes(id));
    const isGone = this.source !== 0 && !ids.includes(this.source);
    this.knownGames = ids;
    if (isGone || (fresh !== undefined && this.source === 0)) this.watch(fresh ?? ids[ids.length - 1] ?? 0);
    this.workspace.redraw();
  }

  /** The document that one of the watched world's brains runs, if that is known. */
  ownerOf(brain: BrainId | undefined): BrainDocument | undefined {
    if (this.source === 0) return brain === this.yard.brain ? this.yardDocument : undefined;
    const owner = this.owners.get(brain ?? 0);
    // It may have been closed since.
    return owner && this.workspace.library.documents.get(owner.name) === owner ? owner : undefined;
  }

  textOf(brain: BrainId | undefined): string | undefined {
    return this.monitor.catalog.brains.find((each) => each.brain === brain)?.text;
  }

  bind(brain: BrainId, document: BrainDocument): void {
    this.owners.set(brain, document);
    const text = this.textOf(brain);
    if (text !== undefined) this.ownersByText.set(canonicalOf(text), document);
  }

  /** A game's brain is the file that has the same content, whatever its comments and spaces. */
  private adopt(catalog: Catalog): void {
    const { library, drafts } = this.workspace;
    for (const document of library.documents.values())
      if (document.file) this.ownersByText.set(canonicalOf(textOf(document.file)), document);
    for (const { brain, text } of catalog.brains) {
      const owner = this.owners.get(brain) ?? this.ownersByText.get(canonicalOf(text));
      if (owner) this.bind(brain, owner);
    }
    this.catalog = catalog;
    drafts.write('catalog', { actions: catalog.actions, conditions: catalog.conditions });
    this.workspace.checkSoon();
  }

  /** Puts a document's text in place of the game's brains that it owns. Resolves to how many agents have it. */
  async swap(document: BrainDocument): Promise<number | undefined> {
    const { monitor } = this;
    const { text } = document;
    let count: number | undefined;
    for (const [brain, owner] of [...this.owners]) {
      if (owner === document)
        count = (count ?? 0) + (await monitor.call('swap', brain, text, retuningsOf(this.textOf(brain) ?? '', text)));
    }
    this.hurry();
    return count;
  }

  private watchOf(): Omit<Watch, 'knownTree'> {
    const brains = this.source === 0 ? [this.yard.brain] : [...this.owners.keys()];
    const breakpoints = brains.map((brain) => {
      const owner = this.ownerOf(brain);
      const sources = [...(owner?.breakpoints ?? [])].flatMap((id) => owner?.parsed.top?.at(pathOf(id))?.source ?? []);
      return { brain, sources };
    });
    return { language: this.workspace.language, breakpoints, breaksForAnyone: this.breaksForAnyone };
  }

  /** Makes the next frame ask, without waiting for its turn. */
  hurry(): void {
    this.nextPoll = 0;
  }

  /** Call it in every frame. */
  async poll(): Promise<void> {
    const { monitor } = this;
    if (monitor.isPolling || performance.now() < this.nextPoll) return;
    const isUrgent = this.nextPoll === 0;
    this.nextPoll = performance.now() + POLL_MS;
    const hadHit = monitor.report?.hit !== undefined;
    try {
      await monitor.poll(this.watchOf(), isUrgent);
    } catch (problem) {
      if (monitor === this.monitor) throw problem;
    }
    if (monitor !== this.monitor) return;
    if (this.source !== 0 && monitor.catalog !== this.catalog) this.adopt(monitor.catalog);
    if (monitor.report?.hit && !hadHit) this.workspace.showRunning();
    this.workspace.redrawLive();
  }

  dispose(): void {
    this.yard.world.dispose();
  }
}
