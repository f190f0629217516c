// Rewrites the content of a file of format 1 in today's records. Its calls stay here, and the records hold their numbers.
import { RECORD_TAGS, type Tag } from '../../generated/enums.js';
import { joinBytes, malformed, Reader } from '../bytes.js';
import type { MethodCall } from './calls.js';
import { readValue } from './values.js';

const enum OldTag {
  Step,
  Call,
  InnerCall,
  Message,
  Hash,
}

const MAX_METHODS = 1024;
const MAX_ARGUMENTS = 16;
const MAX_KEYFRAMES = 10000;
const MAX_PIECES = 257;
const MAX_LOG_BYTES = 8e6;
/** The signature of a call that the shim makes. */
const BY_THE_SHIM = 0;

function write(out: number[], tag: Tag, ...numbers: number[]): void {
  out.push(RECORD_TAGS.indexOf(tag));
  for (let number of numbers) {
    for (; number > 127; number >>>= 7) out.push((number & 127) | 128);
    out.push(number);
  }
}

export function convertFormat1(old: Uint8Array): { content: Uint8Array; methodCalls: MethodCall[] } {
  const input = new Reader(old);
  const methods = input.list(() => input.text(), input.count(MAX_METHODS));
  const methodCalls: MethodCall[] = [];
  const parts: Uint8Array[] = [];
  const out: number[] = [];
  const flush = (): unknown => parts.push(new Uint8Array(out.splice(0)));
  let step = input.whole();

  function convertCall(log: Reader, to: number[], tag: Tag): void {
    const method = methods[log.whole()] ?? malformed();
    const args = log.list(() => readValue(log), log.count(MAX_ARGUMENTS));
    const number = methodCalls.push({ method, args, result: readValue(log) }) - 1;
    write(to, tag, BY_THE_SHIM, 4);
    for (let shift = 0; shift < 32; shift += 8) to.push((number >>> shift) & 255);
  }

  /** A record came after what it caused, and now comes before. */
  function convertLog(log: Reader): void {
    const innerCalls: number[] = [];
    const messages: number[] = [];
    const move = (from: number[], to: number[]): void => from.splice(0).forEach((byte) => to.push(byte));
    while (log.left > 0) {
      const tag = log.byte();
      if (tag === OldTag.InnerCall) {
        convertCall(log, innerCalls, 'innerCall');
      } else if (tag === OldTag.Message) {
        write(messages, 'message', log.whole(), log.byte(), log.whole());
        move(innerCalls, messages);
        const answer = log.byte();
        if (answer !== 0) write(messages, 'answer', answer);
      } else {
        if (tag === OldTag.Call) convertCall(log, out, 'call');
        else if (tag === OldTag.Hash) write(out, 'hash', log.whole());
        else if (tag === OldTag.Step) convertStep(log);
        else malformed();
        move(messages, out);
      }
    }
    if (innerCalls.length + messages.length > 0) malformed();
  }

  function convertStep(log: Reader): void {
    for (let changes = log.whole(), part = 0; changes !== 0; changes >>>= 1, part++)
      if (changes & 1) write(out, 'quota', part, log.whole());
    write(out, 'step');
    step++;
  }

  for (let left = input.count(MAX_KEYFRAMES); left > 0; left--) {
    write(out, 'keyframe', input.byte(), step, input.whole());
    for (let pieces = input.count(MAX_PIECES); pieces > 0; pieces--) {
      const piece = input.raw(input.whole());
      write(out, 'piece', piece.length);
      flush();
      parts.push(piece);
    }
    convertLog(new Reader(input.raw(input.count(MAX_LOG_BYTES))));
    flush();
  }
  return input.left === 0 ? { content: joinBytes(parts), methodCalls } : malformed();
}
