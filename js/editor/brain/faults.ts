// Turns the message with which the runtime refuses a brain into places in its text.
import type { Item, Path } from '../text/items.js';

export interface Fault {
  readonly from: number;
  readonly to: number;
  /** Undefined for an error of syntax. */
  readonly path?: Path;
  /** In the runtime's English. */
  readonly message: string;
  /** What the message proposes in its place. */
  readonly fix?: string;
}

export function locateFaults(text: string, top: Item | undefined, message: string): Fault[] {
  const syntax = /^line (\d+), column (\d+): (.*)/s.exec(message);
  if (syntax) return [{ ...atColumn(text, Number(syntax[1]), Number(syntax[2])), message: syntax[3] }];
  const items = new Map(top?.all.map((item) => [item.source, item]));
  const faults: { item?: Item; message: string }[] = [];
  for (const line of message.replace(/^(at least )?\d+ faults.*\n/, '').split('\n')) {
    const item = itemNamedBy(line, items);
    if (item) faults.push({ item, message: line.slice(item.source.length + 2) });
    else if (faults.length === 0 || line.startsWith('the brain: '))
      faults.push({ item: top, message: line.replace(/^the brain: /, '') });
    // A message goes on over lines if the text that it quotes does.
    else faults[faults.length - 1].message += `\n${line}`;
  }
  return faults.map(({ item, message }) => faultAt(text, item, message)).sort((a, b) => a.from - b.from);
}

/** A key may hold dots and colons, so a path cannot be parsed. The longest that fits is the one. */
function itemNamedBy(line: string, items: Map<string, Item>): Item | undefined {
  for (let end = line.lastIndexOf(': '); end > 0; end = line.lastIndexOf(': ', end - 1))
    if (items.has(line.slice(0, end))) return items.get(line.slice(0, end));
  return undefined;
}

/** The runtime counts columns in code points. */
function atColumn(text: string, line: number, column: number): { from: number; to: number } {
  const lines = text.split('\n');
  const start = lines.slice(0, line - 1).reduce((sum, { length }) => sum + length + 1, 0);
  const from = Math.min(start + [...(lines[line - 1] ?? '')].slice(0, column - 1).join('').length, text.length);
  return { from, to: Math.min(from + 1, text.length) };
}

export function faultAt(text: string, item: Item | undefined, message: string): Fault {
  if (!item) return { from: 0, to: 0, message };
  // Underlining a whole object would hide the faults inside it.
  const head =
    item.keyEnd > item.start
      ? { from: item.start, to: item.keyEnd }
      : (item.get('type') ?? { from: item.from, to: item.from + 1 });
  const { from, to } = item.isContainer || message.startsWith('unknown key') ? head : item;
  const [, wrong, fix] = /^unknown [a-z ]+ "(.+?)"(?:; did you mean "(.+?)"\?)?/.exec(message) ?? [];
  const at = wrong ? findWord(text.slice(from, to), wrong) : -1;
  const { path } = item;
  return at < 0 ? { from, to, path, message } : { from: from + at, to: from + at + wrong.length, path, message, fix };
}

/** Where `word` first stands by itself, and not as a part of a longer name. */
function findWord(text: string, word: string): number {
  const isLetter = (at: number): boolean => /[\p{L}\p{N}_]/u.test(text[at] ?? '');
  let at = text.indexOf(word);
  while (at >= 0 && (isLetter(at - 1) || isLetter(at + word.length))) at = text.indexOf(word, at + 1);
  return at;
}
