// The thread that shows progress. It writes by itself, since `console` would wait for the main thread.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

const { label, isDone, isTTY, start } = workerData;

// A log gets a line now and then, and a terminal has one line kept up to date.
for (let pause = 1000; Atomics.wait(isDone, 0, 0, pause) === 'timed-out'; pause = isTTY ? 1000 : 10000) {
  const line = `${label}… ${Math.round((Date.now() - start) / 1000)} s`;
  writeSync(2, isTTY ? `\r${line}\x1b[K` : `${line}\n`);
}
