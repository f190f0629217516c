// The public face of inspection.
import type { AgentId, World } from '../api.js';
import * as check from '../base/check.js';
import type { Summary } from '../generated/reports.js';
import { readBody } from './body.js';
import { explain } from './explain.js';
import { addAgents } from './figures.js';
import { GroundShapes } from './ground.js';
import { Reader } from './reader.js';
import { addScenery } from './scenery.js';
import { ShapeWriter, type ShapeOptions, type Shapes } from './shapes.js';
import { addZones } from './tactics.js';
import { readTree } from './tree.js';
import type { BrainTree, Inspection, Language, Settings, Transition } from './types.js';
import { addSearch } from './ways.js';
import { Wording } from './wording.js';

/** How an explanation is worded. */
export interface ExplainOptions {
  /** The default is `'en'`. */
  language?: Language;
}

/** Reads a world without changing it, and without calling the game. */
export interface Debugger {
  /** While true, choices are recorded with their causes. Switching it off, or restoring the world, forgets them. */
  tracing: boolean;
  readonly settings: Settings;
  /** Everything that is known of an agent now. */
  inspect(agent: AgentId): Inspection;
  /** What an agent is doing and why, in a sentence or two. */
  explain(agent: AgentId, options?: ExplainOptions): string;
  /** Why one of the agent's `transitions` was taken, in a phrase. Empty if nothing in particular decided it. */
  explainTransition(agent: AgentId, transition: Transition, options?: ExplainOptions): string;
  /** A word for what an agent is doing: its state, its option, or its running node. Empty if nothing runs. */
  label(agent: AgentId): string;
  /** The agent's brain, or null. Agents with the same brain get the same object. */
  brainOf(agent: AgentId): BrainTree | null;
  /** Shapes to draw. Each call fills in the same object. */
  shapes(options: ShapeOptions): Shapes;
}

const LANGUAGES: readonly Language[] = ['en', 'zh'];
const FLAGS = [
  'grid',
  'cells',
  'navMesh',
  'links',
  'zones',
  'bodies',
  'velocities',
  'routes',
  'cones',
  'memories',
  'queries',
  'labels',
] as const;
const SHAPE_KEYS = ['map', 'bounds', 'fields', 'search', 'agents', 'maxAgents'].concat(FLAGS);

function languageOf(options: ExplainOptions | undefined): Language {
  const { language = 'en' } = check.options('options', options, ['language']);
  return LANGUAGES[check.oneOf('language', language, LANGUAGES)];
}

function checkShapeOptions(options: ShapeOptions): void {
  check.object('options', options);
  const { map, bounds, fields, agents, maxAgents } = check.options('options', options, SHAPE_KEYS);
  for (const flag of FLAGS) check.optional(flag, options[flag], check.flag);
  check.optional('map', map, check.handle);
  check.optional('maxAgents', maxAgents, check.number);
  if (!Array.isArray(fields)) check.optional('fields', fields, check.flag);
  if (agents !== undefined && !check.isList(agents)) check.refuse('agents', 'a list', agents);
  if (bounds === undefined) return;
  check.object('bounds', bounds);
  for (const key of ['minX', 'minY', 'maxX', 'maxY'] as const) check.number(`bounds.${key}`, bounds[key]);
}

class WorldDebugger implements Debugger {
  private readonly reader: Reader;
  private readonly ground: GroundShapes;
  private readonly writer = new ShapeWriter();
  /** By brain, each made when first needed. */
  private readonly trees: BrainTree[] = [];
  private isTracing = false;

  constructor(world: World) {
    this.reader = new Reader(world);
    this.ground = new GroundShapes(this.reader);
  }

  restored(hasSameBrains: boolean): void {
    if (!hasSameBrains) this.trees.length = 0;
    this.reader.setTracing(this.isTracing);
  }

  get tracing(): boolean {
    return this.isTracing;
  }

  set tracing(tracing: boolean) {
    if (check.flag('tracing', tracing) !== this.isTracing) this.reader.setTracing(tracing);
    this.isTracing = tracing;
  }

  get settings(): Settings {
    return this.reader.ask('settings');
  }

  /** It leaves out the queries and the zones, which are slow to report and which no sentence mentions. */
  private examine(agent: AgentId): { inspection: Inspection; summary: Summary } {
    const { summary, ...mind } = this.reader.ask('explanation', check.handle('agent', agent));
    return { inspection: { ...mind, ...readBody(this.reader, agent), queries: [], zones: [] }, summary };
  }

  inspect(agent: AgentId): Inspection {
    const { inspection } = this.examine(agent);
    return { ...inspection, queries: this.reader.ask('queries', agent), zones: this.reader.ask('zones', agent) };
  }

  explain(agent: AgentId, options?: ExplainOptions): string {
    const wording = new Wording(languageOf(options), this.brainOf(agent));
    const { inspection, summary } = this.examine(agent);
    return explain(inspection, summary, wording);
  }

  explainTransition(agent: AgentId, transition: Transition, options?: ExplainOptions): string {
    if (!Array.isArray(transition?.causes)) check.refuse('transition', "one of an inspection's", transition);
    return new Wording(languageOf(options), this.brainOf(agent)).reason(transition);
  }

  label(agent: AgentId): string {
    return this.reader.ask('label', check.handle('agent', agent));
  }

  brainOf(agent: AgentId): BrainTree | null {
    const brain = this.reader.ask('brain', check.handle('agent', agent));
    return brain === 0 ? null : (this.trees[brain] ??= readTree(this.reader, brain));
  }

  shapes(options: ShapeOptions): Shapes {
    checkShapeOptions(options);
    const { writer, reader } = this;
    const { search, bounds } = options;
    writer.clear();
    addScenery(writer, reader, this.ground, options);
    if (options.zones) addZones(writer, reader);
    if (search !== undefined)
      addSearch(writer, reader, search === 'ended' ? 0 : check.handle('search', search), bounds);
    addAgents(writer, reader, options, (agent) => this.label(agent));
    return writer;
  }
}

/** The world's debugger. A world has one, so every call for it returns the same. */
export function createDebugger(world: World): Debugger {
  if (typeof world?.tick !== 'function') check.refuse('world', 'a world', world);
  return (world.bridge.watcher ??= new WorldDebugger(world)) as WorldDebugger;
}
