// What converting either format has in common: the caller's say, the game's leaves, variables and limits.
import * as check from '../../base/check.js';
import type { BrainDefinition, BrainNode } from '../../generated/brain.js';
import { Fields, has, isObject, type Json } from '../json.js';
import { Allowance, quote, quoteAll, type LinkedFileOptions, type Place, type Source } from '../source.js';
import { Background } from './background.js';
import { leaf, type Part } from './parts.js';

/** A node of the source, with its children already converted. */
export interface CustomNode {
  name: string;
  params: Record<string, unknown>;
  children: BrainNode[];
}

/** The game's action or condition; or a brain node, which gets the children; or a function that makes one. */
export type NodeMeaning =
  'action' | 'condition' | { type: string; [field: string]: unknown } | ((node: CustomNode) => BrainNode);

/** What `readBehavior3` takes. */
export interface Behavior3Options extends LinkedFileOptions {
  /** What nodes mean, by name. It comes before all that the importer knows. */
  nodes?: Record<string, NodeMeaning>;
  /** Classic: the title or id of a project's tree. The default is the only top tree, or else the selected one. */
  tree?: string;
  /** Classic: make each Sequence and Priority a plain Sequence and Selector, which do not repeat finished actions. */
  plain?: boolean;
  /** Nested: the text of node-config.b3-setting, which says which leaves are conditions. */
  definitions?: Source;
  /** Nested: the seconds in one unit of `time`. The default is 1. */
  secondsPerUnit?: number;
}

/** One node of either format. */
export interface SourceNode {
  name: string;
  comment: string;
  params: Fields;
  place: Place;
  /** The editor's category in lower case, or '' if the files do not say. */
  category: string;
  childCount: number;
  children(): Part[];
}

/** A node that the format itself defines, and the parameters that it has there. */
export interface BuiltIn {
  params?: string[];
  convert(node: SourceNode, conversion: Conversion): Part;
}

/** The limits of `defineBrain`. */
const MAX_NODES = 16384;
const MAX_LEVELS = 64;
const MAX_VARIABLES = 1024;
const MAX_PARAMS = 1e6;

export class Conversion {
  readonly background = new Background(this);
  private readonly vars: Record<string, number | boolean> = {};
  private readonly params = new Allowance(MAX_PARAMS, 'parameters, with the subtrees copied in');
  private variableCount = 0;
  private visited = 0;
  private depth = 0;

  constructor(
    readonly options: Behavior3Options,
    private readonly file: Place,
  ) {}

  /** Declares a variable for one node's own use. */
  variable(purpose: string, first: number | boolean): string {
    if (++this.variableCount > MAX_VARIABLES) this.file.exceed(`as a brain it needs over ${MAX_VARIABLES} variables`);
    const name = `_${purpose}${this.variableCount}`;
    this.vars[name] = first;
    return name;
  }

  /** Counts a step down the source, so that subtrees which multiply are refused before they are expanded. */
  descend(place: Place, convert: () => Part): Part {
    this.checkSize(++this.visited, ++this.depth, place);
    const part = convert();
    this.depth--;
    this.checkSize(part.size, part.depth, place);
    return part;
  }

  convert(node: SourceNode, builtIn: BuiltIn | undefined): Part {
    const { nodes = {} } = this.options;
    this.params.take(Object.keys(node.params.json).length, this.file);
    let part: Part;
    if (has(nodes, node.name)) part = convertAsTold(node, nodes[node.name]);
    else if (builtIn) part = this.convertBuiltIn(node, builtIn);
    else if (node.childCount === 0 && !['composite', 'decorator'].includes(node.category))
      part = gameLeaf(node, node.category);
    else part = refuseUnknown(node, 'it has children, and what it does with them is in the code of the game');
    return node.comment === '' ? part : { ...part, node: Object.assign({}, part.node, { comment: node.comment }) };
  }

  finish(tree: Part, comment: string): BrainDefinition {
    const root = this.background.around(tree);
    this.checkSize(root.size, root.depth, this.file);
    return {
      version: 1,
      ...(comment === '' ? {} : { comment }),
      ...(this.variableCount === 0 ? {} : { vars: this.vars }),
      root: root.node,
    };
  }

  private convertBuiltIn(node: SourceNode, { params = [], convert }: BuiltIn): Part {
    const others = Object.keys(node.params.json).filter((key) => node.params.has(key) && !params.includes(key));
    if (others.length > 0) refuseUnknown(node, `it has ${quoteAll(others)}, which the standard node has not`);
    return convert(node, this);
  }

  private checkSize(nodes: number, levels: number, place: Place): void {
    if (nodes > MAX_NODES) this.file.exceed(`as a brain it has over ${MAX_NODES} nodes`);
    if (levels > MAX_LEVELS) place.exceed(`as a brain it is nested over ${MAX_LEVELS} levels deep`);
  }
}

export function refuseUnknown(node: SourceNode, reason: string): never {
  return node.place.refuse(`${reason}. Say what ${quote(node.name)} means in the option "nodes"`);
}

export function onlyChild(node: SourceNode): Part {
  return node.children()[0] ?? node.place.refuse('it has no child');
}

/** An action can stand in for any leaf, since it too may succeed or fail at once. */
function gameLeaf({ name, params }: SourceNode, category: string): Part {
  const fields = Object.keys(params.json).length === 0 ? { name } : { name, params: params.json };
  return category === 'condition' ? leaf({ type: 'Condition', ...fields }) : leaf({ type: 'Action', ...fields }, true);
}

function convertAsTold(node: SourceNode, meaning: NodeMeaning): Part {
  if (meaning === 'action' || meaning === 'condition') return gameLeaf(node, meaning);
  const parts = node.children();
  const children = parts.map((part) => part.node);
  let made: unknown = meaning;
  if (typeof meaning === 'function') made = meaning({ name: node.name, params: node.params.json, children });
  else if (isObject(meaning) && children.length > 0) made = { ...meaning, children };
  if (!isObject(made) || typeof (made as Json).type !== 'string')
    check.refuse(`nodes.${node.name}`, `'action', 'condition', or a node with a type`, made);
  const depth = 1 + parts.reduce((deepest, part) => Math.max(deepest, part.depth), 0);
  const size = parts.reduce((sum, part) => sum + part.size, 1);
  const isTest = made.type === 'Condition';
  return { node: made as BrainNode, isTest, mayRun: !isTest, depth, size };
}
