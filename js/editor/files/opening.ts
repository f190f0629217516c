// Reads a file that the user has dropped or picked: a brain, or a behavior3 tree to convert.
import { readBehavior3 } from '../../formats/index.js';
import { decodeFile, MAX_BYTES, textOf, type FileText } from '../text/encoding.js';
import { parse, type Item } from '../text/items.js';
import { print } from '../text/print.js';
import type { Draft } from './document.js';
import { FileRefusal } from './folder.js';

const MAX_REPLAY_BYTES = 256e6;

export const readBytes = (file: Blob): Promise<Uint8Array> =>
  file.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    // A folder, or a file that has gone since it was picked.
    () => Promise.reject(new FileRefusal('unreadable')),
  );

export async function isReplay(file: File): Promise<boolean> {
  const isOne = /\.replay$/i.test(file.name) || String.fromCharCode(...(await readBytes(file.slice(0, 4)))) === 'MWRP';
  if (isOne && file.size > MAX_REPLAY_BYTES) throw new FileRefusal('replay-too-large');
  return isOne;
}

async function readText(file: File): Promise<FileText> {
  if (file.size > MAX_BYTES) throw new FileRefusal('too-large');
  const text = decodeFile(await readBytes(file));
  if (text === undefined) throw new FileRefusal('not-text');
  return text;
}

/** Either editor's tree, or the classic one's project. */
export function isBehavior3(top: Item | undefined): boolean {
  const root = top?.get('root');
  if (root?.kind === 'object') return !root.get('type') ? root.get('name') !== undefined : root.get('id') !== undefined;
  return (
    [top?.get('nodes'), top?.get('data')].some((item) => item?.kind === 'object') || top?.get('trees')?.kind === 'array'
  );
}

const baseName = (path: string): string => path.replace(/.*[\\/]/, '');

/** `others` are the texts that may hold its subtrees and the definitions of its nodes, by name. */
export function convert(name: string, text: string, others: Map<string, string>): [string, Draft] {
  const find = (test: (name: string) => boolean): string | undefined => [...others].find(([other]) => test(other))?.[1];
  const readFile = (path: string): string => {
    const found = others.get(path) ?? find((other) => baseName(other) === baseName(path));
    if (found === undefined) throw new Error('open it together with the tree');
    return found;
  };
  const brain = readBehavior3(text, {
    fileName: name,
    readFile,
    definitions: find((other) => other.endsWith('.b3-setting')),
  });
  return [name.replace(/(\.\w+)?$/, '.brain.json'), { text: `${print(brain)}\n` }];
}

/** The brains among some files. Files that a behavior3 tree needs may be among them. */
export async function readBrains(files: File[]): Promise<[string, Draft][]> {
  const read = await Promise.all(files.map(async (each) => ({ name: each.name, file: await readText(each) })));
  const texts = new Map(read.map(({ name, file }) => [name, textOf(file)]));
  return read
    .filter(({ name }) => read.length === 1 || !name.endsWith('.b3-setting'))
    .map(({ name, file }) => {
      const text = textOf(file);
      const { top, isWhole } = parse(text);
      if (isBehavior3(top)) return convert(name, text, texts);
      if (top?.kind !== 'object' || (isWhole && !top.member('root'))) throw new FileRefusal('not-a-brain');
      return [name, { text, file }];
    });
}
