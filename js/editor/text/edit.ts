// Changes a brain's text by its structure, and leaves the rest of it as it was written. The `modify` of jsonc-parser
// would format whole lines anew, and cannot move a value with its comments.
import { lastOf, parentOf, parse, type Item, type Key, type Path } from './items.js';
import { commentsIn, putTogether, takeApart, type Container } from './members.js';
import { LONGEST_LINE, print } from './print.js';

/** A value as it was written, without its indentation, and the comments that go with it. */
export interface Fragment {
  readonly key?: string;
  readonly text: string;
  readonly above?: readonly string[];
  readonly beside?: readonly string[];
}

const indent = (text: string, spaces: string): string => text.replace(/\n(?=.)/g, `\n${spaces}`);

/** The text must be whole. */
export class Edit {
  top: Item;
  /** One level of the text's own indentation. */
  private readonly unit: string;

  constructor(
    public text: string,
    top = parse(text).top,
  ) {
    this.top = top as Item;
    this.unit = /^[ \t]+(?=")/m.exec(text)?.[0] ?? '  ';
  }

  at(path: Path): Item | undefined {
    return this.top.at(path);
  }

  print(value: unknown): string {
    return print(value, this.unit);
  }

  set(path: Path, value: unknown): void {
    this.write(path, this.print(value));
  }

  /** Puts JSON text at a path, and makes the objects and lists on the way that are not there. */
  write(path: Path, text: string): void {
    const key = lastOf(path);
    if (this.at(path) === undefined)
      return typeof key === 'number'
        ? this.insert(parentOf(path), Infinity, { text })
        : this.insert(parentOf(path), this.placeFor(parentOf(path), text), { key, text });
    if (text.includes('\n')) this.unfold(parentOf(path));
    const item = this.at(path) as Item;
    this.splice(item.from, item.to, indent(text, this.indentAt(item.from)));
  }

  /** The fragment has a key if, and only if, it goes into an object. */
  insert(path: Path, index: number, { key, text, above = [], beside = [] }: Fragment): void {
    const kind = key === undefined ? 'array' : 'object';
    if (this.at(path)?.kind !== kind) this.write(path, kind === 'array' ? '[]' : '{}');
    const body = key === undefined ? text : `${JSON.stringify(key)}: ${text}`;
    const isPlain = !body.includes('\n') && !text.startsWith('{') && above.length + beside.length === 0;
    if (!isPlain || this.lineAt((this.at(path) as Item).from).length + body.length > LONGEST_LINE) this.unfold(path);

    this.rebuild(path, (container, spaces) => {
      const { members } = container;
      const at = Math.min(index, members.length);
      const lined = members.find(({ lead }) => lead.includes('\n'))?.lead;
      const member = { lead: ' ', body, beforeComma: '', trail: beside.map((comment) => ` ${comment}`).join('') };
      if (lined !== undefined || !isPlain || container.foot.includes('\n')) {
        const inner = /\n([ \t]*)[^\n]*$/.exec(lined ?? '')?.[1] ?? spaces + this.unit;
        member.lead = [...above, ''].map((comment) => `\n${inner}${indent(comment, inner)}`).join('');
        member.body = indent(body, inner);
        if (members.length === 0 && !container.foot.includes('\n')) container.foot += `\n${spaces}`;
      } else if (members.length === 0) {
        member.lead = kind === 'object' ? ' ' : '';
        container.foot ||= member.lead;
      } else if (at === 0 && members[0].lead === '') {
        [member.lead, members[0].lead] = ['', ' '];
      }
      members.splice(at, 0, member);
    });
  }

  /** The comments above it and beside it go too, unless they are to be kept. */
  remove(path: Path, keepsComments = false): void {
    const item = this.at(path);
    if (item?.parent === undefined) return;
    const { above = [], beside = [] } = this.copy(path);
    const at = item.parent.children.indexOf(item);
    this.rebuild(parentOf(path), (container, spaces) => {
      const [{ lead }] = container.members.splice(at, 1);
      const next = container.members[at];
      if (next && next.lead.trim() === '' && !next.lead.includes('\n') && lead.trim() === '') next.lead = lead;
      const kept = keepsComments
        ? [...above, ...beside].map((comment) => `\n${spaces}${this.unit}${comment}`).join('')
        : '';
      const after = (gap: string): string =>
        kept === '' || gap.startsWith('\n') ? kept + gap : `${kept}\n${spaces}${gap}`;
      if (next) next.lead = after(next.lead);
      else container.foot = after(container.foot);
    });
  }

  rename(path: Path, key: string): void {
    const { start, keyEnd } = this.at(path) as Item;
    this.splice(start, keyEnd, JSON.stringify(key));
  }

  copy(path: Path): Fragment {
    const item = this.at(path) as Item;
    const parent = item.parent as Item;
    const { lead, beforeComma, trail } = takeApart(this.text, parent).members[parent.children.indexOf(item)];
    const outdent = (text: string): string => text.replaceAll(`\n${this.indentAt(item.start)}`, '\n');
    return {
      key: typeof item.key === 'string' ? item.key : undefined,
      text: outdent(this.text.slice(item.from, item.to)),
      above: [...commentsIn(lead), ...commentsIn(this.text.slice(item.keyEnd, item.from))].map(outdent),
      beside: commentsIn(beforeComma + trail),
    };
  }

  /** Moves a member among its siblings, and returns its path. */
  reorder(path: Path, index: number): Path {
    const fragment = this.copy(path);
    this.remove(path);
    this.insert(parentOf(path), index, fragment);
    return [...parentOf(path), fragment.key ?? index];
  }

  /** `wanted`, or that with a number after it if the object at `path` has such a key. */
  freeKey(path: Path, wanted: string): string {
    const taken: Key[] = this.at(path)?.keys ?? [];
    let key = wanted;
    for (let number = 2; taken.includes(key); number++) key = wanted.replace(/\d*$/, String(number));
    return key;
  }

  /** A setting reads best before the nodes of its object. */
  private placeFor(path: Path, text: string): number {
    const members = this.at(path)?.children ?? [];
    const holdsObject = (item: Item): boolean => item.kind === 'object' || item.children[0]?.kind === 'object';
    const at =
      path.length === 0
        ? members.findIndex(({ key }) => key === 'root')
        : /^[[{]/.test(text)
          ? -1
          : members.findIndex(holdsObject);
    return at < 0 ? Infinity : at;
  }

  /** Gives each member a line, in the container at `path` and in those round it, where they are on one line. */
  private unfold(path: Path): void {
    for (let depth = 0; depth <= path.length; depth++) {
      const { from, to } = this.at(path.slice(0, depth)) as Item;
      if (this.text.slice(from, to).includes('\n')) continue;
      this.rebuild(path.slice(0, depth), (container, spaces) => {
        for (const member of container.members) member.lead = `\n${spaces}${this.unit}${member.lead.trimStart()}`;
        if (container.members.length > 0) container.foot = `${container.foot.trimEnd()}\n${spaces}`;
      });
    }
  }

  private rebuild(path: Path, change: (container: Container, spaces: string) => void): void {
    const item = this.at(path) as Item;
    const container = takeApart(this.text, item);
    change(container, this.indentAt(item.from));
    this.splice(item.from, item.to, putTogether(container));
  }

  private lineAt(offset: number): string {
    const end = this.text.indexOf('\n', offset);
    return this.text.slice(this.text.lastIndexOf('\n', offset) + 1, end < 0 ? undefined : end);
  }

  private indentAt(offset: number): string {
    return /^[ \t]*/.exec(this.lineAt(offset))?.[0] ?? '';
  }

  private splice(from: number, to: number, text: string): void {
    this.text = this.text.slice(0, from) + text + this.text.slice(to);
    this.top = parse(this.text).top as Item;
  }
}
