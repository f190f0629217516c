// Talks to the user. Results go to standard output, and all else to standard error.
import { Worker } from 'node:worker_threads';

/** Names from files must not be able to send the terminal commands. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n]/gu, '\ufffd');
}

export function say(text: string): void {
  console.error(printable(text));
}

export function complain(text: string): void {
  say(`miniwits: ${text}`);
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** Runs work that blocks this thread. If it takes over a second, another thread says so until it ends. */
export function withProgress<Result>(label: string, work: () => Result): Result {
  const stop = startProgress(label);
  try {
    return work();
  } finally {
    stop();
  }
}

/** Returns what stops it. */
export function startProgress(label: string): () => void {
  const isDone = new Int32Array(new SharedArrayBuffer(4));
  const { isTTY } = process.stderr;
  const workerData = { label: printable(label), isDone, isTTY, start: Date.now() };
  new Worker(new URL('ticker.js', import.meta.url), { workerData }).unref();
  return () => {
    Atomics.store(isDone, 0, 1);
    Atomics.notify(isDone, 0);
    if (isTTY) process.stderr.write('\r\x1b[K');
  };
}
