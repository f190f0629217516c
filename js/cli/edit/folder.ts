// The brain files of one folder. Nothing else can be read or written through it.
import { createHash, randomUUID } from 'node:crypto';
import {
  accessSync,
  chmodSync,
  constants,
  lstatSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeFile, MAX_BYTES, textOf } from '../../editor/text/encoding.js';
import { parse } from '../../editor/text/items.js';
import { Refusal } from './refusal.js';

/** Listing more than this would stall the editor, which asks every two seconds. */
const MAX_ENTRIES = 20_000;
/** Windows takes some of these for separators, streams or devices. */
const BAD_STEP = /^$|^\.|^node_modules$|[\\:*?"<>|\p{Cc}]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/iu;
const EXTENSION = /\.jsonc?$/i;

export interface BrainFile {
  readonly bytes: Buffer;
  /** Differs whenever the bytes do. */
  readonly version: string;
}

const versionOf = (bytes: Buffer): string => createHash('sha256').update(bytes).digest('hex');

/** A brain with faults counts, or it could not be opened to mend them. */
function isBrain(bytes: Buffer): boolean {
  const file = decodeFile(bytes);
  return file !== undefined && parse(textOf(file)).top?.get('root')?.kind === 'object';
}

export class Folder {
  /** The version of each JSON file as last seen, or undefined for one that is no brain. */
  private seen = new Map<string, { stamp: string; version: string | undefined }>();

  /** `path` has no links in it. */
  constructor(readonly path: string) {}

  list(): { name: string; version: string }[] {
    const seen: typeof this.seen = new Map();
    let entries = 0;
    const visit = (prefix: string): void => {
      for (const entry of readdirSync(join(this.path, prefix), { withFileTypes: true })) {
        if (++entries > MAX_ENTRIES) throw new Refusal('too-many-files');
        const name = prefix + entry.name;
        if (BAD_STEP.test(entry.name)) continue;
        try {
          if (entry.isDirectory()) visit(`${name}/`);
          else if (entry.isFile() && EXTENSION.test(name)) seen.set(name, this.look(name));
        } catch (error) {
          // What cannot be read, or has just gone, is left out.
          if (error instanceof Refusal) throw error;
        }
      }
    };
    visit('');
    this.seen = seen;
    return [...seen].flatMap(([name, { version }]) => (version === undefined ? [] : { name, version }));
  }

  private look(name: string): { stamp: string; version: string | undefined } {
    const { size, ctimeMs, mtimeMs, ino } = lstatSync(join(this.path, name));
    const stamp = [size, ctimeMs, mtimeMs, ino].join();
    const known = this.seen.get(name);
    if (known?.stamp === stamp) return known;
    const bytes = size > MAX_BYTES ? undefined : readFileSync(join(this.path, name));
    return { stamp, version: bytes && isBrain(bytes) ? versionOf(bytes) : undefined };
  }

  /** Undefined if there is no such file. */
  read(name: string): BrainFile | undefined {
    const path = this.locate(name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats === undefined) return undefined;
    if (!stats.isFile()) throw new Refusal('bad-name');
    if (stats.size > MAX_BYTES) throw new Refusal('too-large');
    const bytes = readFileSync(path);
    if (!isBrain(bytes)) throw new Refusal('not-a-brain');
    return { bytes, version: versionOf(bytes) };
  }

  /** Writes only over the version that the editor has seen, which is undefined for a new file. Returns the new one. */
  write(name: string, bytes: Buffer, expected: string | undefined): string {
    const path = this.locate(name);
    if (!isBrain(bytes)) throw new Refusal('not-a-brain');
    const draft = join(dirname(path), `.${randomUUID()}.tmp`);
    try {
      writeFileSync(draft, bytes, { flag: 'wx', flush: true });
      // This comes after the slow part, to leave others the least time in which to change the file unnoticed.
      if (this.read(name)?.version !== expected) throw new Refusal('changed');
      if (expected !== undefined) {
        // A rename would replace a file that version control has made read-only.
        accessSync(path, constants.W_OK);
        chmodSync(draft, lstatSync(path).mode);
      }
      renameSync(draft, path);
    } finally {
      rmSync(draft, { force: true });
    }
    return versionOf(bytes);
  }

  /** No link is followed, wherever it leads. */
  private locate(name: string): string {
    const steps = name.split('/');
    if (!EXTENSION.test(name) || steps.some((step) => BAD_STEP.test(step))) throw new Refusal('bad-name');
    for (let depth = 1; depth < steps.length; depth++) {
      const stats = lstatSync(join(this.path, ...steps.slice(0, depth)), { throwIfNoEntry: false });
      if (!stats?.isDirectory()) throw new Refusal('bad-name');
    }
    return join(this.path, ...steps);
  }
}
