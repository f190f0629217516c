// A brain's text as a tree of values that know their places, read by jsonc-parser. It takes half-typed text too.
import { parseTree, printParseErrorCode, type Node, type ParseError } from 'jsonc-parser';

export type Key = string | number;
export type Path = readonly Key[];
export type Kind = 'object' | 'array' | 'string' | 'number' | 'boolean' | 'null' | 'missing';

export const idOf = (path: Path): string => JSON.stringify(path);
export const pathOf = (id: string): Path => JSON.parse(id);
export const isWithin = (path: Path, outer: Path): boolean => outer.every((key, at) => path[at] === key);
export const parentOf = (path: Path): Path => path.slice(0, -1);
export const lastOf = (path: Path): Key => path[path.length - 1];

export class Item {
  readonly children: Item[] = [];
  readonly path: Path;
  /** Its path as the runtime writes it, such as `root.children[2].type`. */
  readonly source: string;
  /** A scalar's. */
  value: string | number | boolean | null | undefined;

  constructor(
    readonly parent: Item | undefined,
    readonly key: Key,
    readonly kind: Kind,
    /** The place of its key with its quotes, which in a list is empty, and then that of its value. */
    readonly start: number,
    readonly keyEnd: number,
    readonly from: number,
    readonly to: number,
  ) {
    const step = typeof key === 'number' ? `[${key}]` : parent?.parent ? `.${key}` : key;
    this.path = parent ? [...parent.path, key] : [];
    this.source = parent ? parent.source + step : '';
    parent?.children.push(this);
  }

  get isContainer(): boolean {
    return this.kind === 'object' || this.kind === 'array';
  }

  get keys(): string[] {
    return this.children.map(({ key }) => String(key));
  }

  member(key: Key): Item | undefined {
    return typeof key === 'number' && this.kind === 'array'
      ? this.children[key]
      : this.children.find((child) => child.key === key);
  }

  /** As for the runtime, a member that is null counts as left out. */
  get(key: Key): Item | undefined {
    const member = this.member(key);
    return member?.kind === 'null' ? undefined : member;
  }

  at(path: Path): Item | undefined {
    return path.reduce<Item | undefined>((item, key) => item?.member(key), this);
  }

  childrenOf(key: string): Item[] {
    return this.get(key)?.children ?? [];
  }

  textOf(key: string): string {
    return this.get(key)?.toString() ?? '';
  }

  /** Itself and all that it holds, in the order of the text. */
  get all(): Item[] {
    const all: Item[] = [];
    const visit = (item: Item): void => {
      all.push(item);
      item.children.forEach(visit);
    };
    visit(this);
    return all;
  }

  /** For reading, so without quotes. */
  toString(): string {
    if (this.kind === 'array') return `[${this.children.join(', ')}]`;
    return this.kind === 'object' ? `{ ${describe(this.children)} }` : String(this.value ?? this.kind);
  }

  toJSON(): unknown {
    if (this.kind === 'array') return this.children;
    return this.kind === 'object' ? this.children.map((child) => [child.key, child]) : this.value;
  }
}

export const describe = (members: readonly Item[]): string => members.map((each) => `${each.key}: ${each}`).join(', ');

export interface Parsed {
  readonly top: Item | undefined;
  /** Whether it is an object with no error of syntax. Only then can it be edited by its structure. */
  readonly isWhole: boolean;
}

/** The runtime's own limit. */
const MAX_DEPTH = 200;
const TOKENS = /"(?:\\.|[^"\\\n])*"|\/\/.*|\/\*[^]*?\*\/|(-?\.?\d[\d.]*(?:[eE][-+]?\d+)?)|([^\S\n \t])|[[\]{}]/g;

/** The runtime also takes numbers such as `.5`, and any kind of space. Each gets a stand-in of its own length. */
function standardize(text: string): string | undefined {
  let [depth, deepest] = [0, 0];
  const standard = text.replace(TOKENS, (token, number?: string, space?: string) => {
    if (token === '{' || token === '[') deepest = Math.max(deepest, ++depth);
    if (token === '}' || token === ']') depth = Math.max(depth - 1, 0);
    return number ? '1'.repeat(number.length) : space ? ' ' : token;
  });
  return deepest > MAX_DEPTH ? undefined : standard;
}

export function parse(text: string): Parsed {
  const errors: ParseError[] = [];
  const root = parseTree(standardize(text) ?? '', errors, { allowTrailingComma: true });

  function add(parent: Item | undefined, key: Key, name: Node | undefined, node: Node | undefined): Item {
    const keyEnd = name ? name.offset + name.length : (node as Node).offset;
    const [from, to] = node ? [node.offset, node.offset + node.length] : [keyEnd, keyEnd];
    const item = new Item(parent, key, (node?.type ?? 'missing') as Kind, name?.offset ?? from, keyEnd, from, to);
    item.value = item.kind === 'number' ? Number(text.slice(from, to)) : node?.value;
    node?.children?.forEach((child, at) => {
      const [name, value] = child.children ?? [];
      if (child.type === 'property') add(item, name.value, name, value);
      else add(item, at, undefined, child);
    });
    return item;
  }

  const top = root && add(undefined, '', undefined, root);
  // The runtime takes a tab inside a string.
  const isSound = errors.every(({ error }) => printParseErrorCode(error) === 'InvalidCharacter');
  return { top, isWhole: isSound && top?.kind === 'object' };
}

/** The same for two texts that differ only in their comments, spaces and ways of writing a value. */
export const canonicalOf = (text: string): string => JSON.stringify(parse(text).top ?? null);
