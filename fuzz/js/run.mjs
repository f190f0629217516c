// Fuzzes the readers that are written in TypeScript, through the built package, guided by branch coverage.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { register } from 'node:module';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Script } from 'node:vm';
import { seeded } from '../../tests/support/random.mjs';
import { createMutator } from './mutate.mjs';

const USAGE = `node fuzz/js/run.mjs [options] [target...]
  --seconds N   Processor time for each target (60)
  --runs N      Inputs for each target, in place of a time
  --seed N      (1)
  --keep DIR    Keeps the corpus there for the next run, and the inputs that failed
  --input FILE  Runs only this kept input, on one target`;

const LONGEST_FILE = 20_000;
/** What an input of that size may take. The largest map that the limits allow needs less. */
const [MOST_SECONDS, MOST_BYTES] = [3, 600e6];
/** By the clock, and so with a margin for a busy machine. */
const HANG_MS = 20_000;

const counts = (globalThis.branchCounts = new Uint8Array(1 << 14));
register('./instrument.mjs', import.meta.url);
const { TARGETS, MiniwitsError, renewRuntime } = await import('./targets.mjs');

/** For each branch, a bit for each power of two in how often one run has taken it. */
class Coverage {
  seen = new Uint8Array(counts.length);

  /** Takes in the last run, and returns whether it did anything new. */
  grows() {
    const words = new Uint32Array(counts.buffer);
    let isNew = false;
    for (let word = 0; word < words.length; word++) {
      if (words[word] === 0) continue;
      for (let at = 4 * word; at < 4 * word + 4; at++) {
        const bit = counts[at] && 1 << (31 - Math.clz32(counts[at]));
        isNew ||= (this.seen[at] & bit) !== bit;
        this.seen[at] |= bit;
      }
    }
    return isNew;
  }

  get branches() {
    return this.seen.filter(Boolean).length;
  }
}

function processorSeconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1e6;
}

/** A script's timeout stops even a regular expression, or a loop inside wasm. */
const guarded = new Script('fuzzOnce()');

async function attempt(target, input) {
  const outcome = { isAccepted: false, fault: undefined };
  const [start, before] = [processorSeconds(), process.memoryUsage.rss()];
  counts.fill(0);
  globalThis.fuzzOnce = () => target.run(input);
  try {
    await guarded.runInThisContext({ timeout: HANG_MS, displayErrors: false });
    outcome.isAccepted = true;
  } catch (error) {
    if (!(error instanceof MiniwitsError) || error.code === 'crashed') outcome.fault = error;
  }
  outcome.seconds = processorSeconds() - start;
  if (outcome.seconds > MOST_SECONDS) outcome.fault ??= new Error(`it took ${outcome.seconds} seconds`);
  if (process.memoryUsage.rss() - before > MOST_BYTES) outcome.fault ??= new Error('it took too much memory');
  return outcome;
}

/** Faults are of one kind if they are thrown at one place. */
const kindOf = (fault) => `${fault?.name} ${/^ +at .*/m.exec(fault?.stack)}`;

async function fuzz(name, { seconds, runs, seed, keep }) {
  const [target, coverage, random] = [TARGETS[name], new Coverage(), seeded(Number(seed))];
  const mutate = createMutator(random, target.words);
  const [corpus, faults, store] = [[], new Set(), keep && join(keep, `${name}.json`)];
  const waiting = [...target.seeds(), ...(store && existsSync(store) ? JSON.parse(readFileSync(store, 'utf8')) : [])];

  function mutant() {
    const input = { ...random.pick(corpus) };
    for (let changes = random.pick([1, 1, 2, 4]); changes > 0; changes--) {
      // The first file is the main one.
      const file = Object.keys(input)[random() < 0.5 ? 0 : random.below(Object.keys(input).length)];
      const changed = mutate(file, input[file], random.pick(corpus)[file]);
      if (changed.length <= Math.max(LONGEST_FILE, input[file].length)) input[file] = changed;
    }
    return input;
  }

  let [done, accepted] = [0, 0];
  const end = processorSeconds() + Number(seconds);
  for (; waiting.length > 0 || (runs ? done < Number(runs) : processorSeconds() < end); done++) {
    const input = waiting.shift() ?? mutant();
    const { isAccepted, fault, seconds: taken } = await attempt(target, input);
    accepted += isAccepted;
    if (fault === undefined) {
      // A run that is counted must not depend on the machine's speed.
      if (coverage.grows() && (runs || taken < 0.05 || corpus.length === 0)) corpus.push(input);
      continue;
    }
    await renewRuntime();
    if (faults.has(kindOf(fault))) continue;
    faults.add(kindOf(fault));
    const file = keep && join(keep, `${name}-fault-${seed}-${done}.json`);
    if (file) writeFileSync(file, JSON.stringify(input));
    console.error(`${name}, ${file ?? JSON.stringify(input)}\n${fault?.stack ?? fault}\n`);
  }
  if (store) writeFileSync(store, JSON.stringify(corpus));
  console.log(`${name}: ${done} inputs, ${accepted} accepted, ${coverage.branches} branches, ${faults.size} faults`);
  if (faults.size > 0) process.exitCode = 1;
}

const text = { type: 'string' };
const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    seconds: { ...text, default: '60' },
    seed: { ...text, default: '1' },
    runs: text,
    keep: text,
    input: text,
    help: { type: 'boolean' },
  },
});
if (values.help || positionals.some((name) => !Object.hasOwn(TARGETS, name))) {
  console.log(`${USAGE}\nThe targets are ${Object.keys(TARGETS).join(', ')}.`);
  process.exitCode = values.help ? 0 : 2;
} else if (values.input) {
  await TARGETS[positionals[0]].run(JSON.parse(readFileSync(values.input, 'utf8')));
} else {
  if (values.keep) mkdirSync(values.keep, { recursive: true });
  for (const name of positionals.length > 0 ? positionals : Object.keys(TARGETS)) await fuzz(name, values);
}
