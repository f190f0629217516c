// Reads files, and writes files whole or not at all.
import {
  accessSync,
  constants,
  existsSync,
  mkdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { TextDecoder } from 'node:util';
import { MAX_CHARACTERS, quote } from '../formats/source.js';
import { FileError, UsageError, type Arguments, type Option } from './command.js';

export const ENCODING_OPTION: Record<string, Option> = {
  encoding: {
    value: 'NAME',
    help: 'The encoding of files without a byte-order mark, such as gbk. The default is utf-8.',
  },
};

const BYTE_ORDER_MARKS: Record<string, string> = { efbb: 'utf-8', fffe: 'utf-16le', feff: 'utf-16be' };

const REASONS: Record<string, string> = {
  ENOENT: 'there is no such file',
  EISDIR: 'it is a folder',
  ENOTDIR: 'a part of its path is not a folder',
  EEXIST: 'a part of its path is not a folder',
  EACCES: 'permission is denied',
  EPERM: 'permission is denied',
  ENOSPC: 'the disk is full',
};

/** Blames what the system throws on a file. */
export function attempt<Result>(path: string, action: () => Result): Result {
  try {
    return action();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new FileError(`${path}: ${REASONS[code] ?? message}`);
  }
}

/** A command's files. It remembers what it has read, so as never to write over that. */
export class Files {
  private readonly encoding: string;
  private readonly inputs = new Set<string>();

  constructor(args?: Arguments) {
    this.encoding = args?.text('encoding') ?? 'utf-8';
    try {
      new TextDecoder(this.encoding);
    } catch {
      throw new UsageError(`there is no encoding ${quote(this.encoding)}`);
    }
  }

  readBytes(path: string, limit: number): Buffer {
    const stats = attempt(path, () => statSync(path));
    if (!stats.isFile()) throw new FileError(`${path}: it is ${stats.isDirectory() ? 'a folder' : 'not a plain file'}`);
    if (stats.size > limit) throw new FileError(`${path}: it is over ${limit / 1e6} MB`);
    const bytes = attempt(path, () => readFileSync(path));
    this.inputs.add(realpathSync(path));
    return bytes;
  }

  read(path: string): string {
    return this.decode(path, this.readBytes(path, MAX_CHARACTERS));
  }

  decode(path: string, bytes: Buffer): string {
    const encoding = BYTE_ORDER_MARKS[bytes.toString('hex', 0, 2)] ?? this.encoding;
    try {
      return new TextDecoder(encoding, { fatal: true }).decode(bytes);
    } catch {
      const advice = 'save it as UTF-8, or name its encoding, as in --encoding gbk';
      throw new FileError(`${path}: it is not ${encoding.toUpperCase()} text; if it is text, ${advice}`);
    }
  }

  /** Each goes to a temporary file beside it, and they take their names only once all are complete. */
  write(outputs: Map<string, string | Uint8Array>): void {
    const moves = [...outputs].map(([path, content]) => ({ path, content, ...this.placesFor(path) }));
    // Ctrl+C waits for the few milliseconds that this takes.
    const hold = (): void => {};
    process.on('SIGINT', hold);
    try {
      for (const { path, content, draft } of moves) {
        attempt(path, () => mkdirSync(dirname(draft), { recursive: true }));
        attempt(path, () => writeFileSync(draft, content));
      }
      for (const { path, draft, target } of moves) attempt(path, () => renameSync(draft, target));
    } finally {
      for (const { draft } of moves.filter(({ draft }) => existsSync(draft))) rmSync(draft);
      process.off('SIGINT', hold);
    }
  }

  /** Refuses what `write` would, as far as can be told without writing. */
  checkWritable(path: string): void {
    let folder = dirname(this.placesFor(path).target);
    while (!existsSync(folder) && folder !== dirname(folder)) folder = dirname(folder);
    if (!statSync(folder).isDirectory()) throw new FileError(`${path}: ${REASONS.ENOTDIR}`);
    attempt(path, () => accessSync(folder, constants.W_OK));
  }

  private placesFor(path: string): { target: string; draft: string } {
    const target = existsSync(path) ? realpathSync(path) : resolve(path);
    if (this.inputs.has(target)) throw new FileError(`${path}: it is an input, so it is not written over`);
    if (existsSync(target) && !statSync(target).isFile())
      throw new FileError(`${path}: it is there, and is not a plain file`);
    return { target, draft: join(dirname(target), `.${basename(target)}.${process.pid}.tmp`) };
  }
}
