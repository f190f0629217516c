// Puts like functions together, so that brotli finds more of their repeats.
import createWabt from 'wabt';

const wabt = await createWabt();

/** Instructions in a phrase. */
const PHRASE = 2;
/** How much a function's likeness still counts, one place further on. */
const FADING = 0.85;

/** Runs of instructions, without the numbers of their locals. */
function phrasesOf(func) {
  const lines = func.replace(/\(;.*?;\)|;;.*/g, '').split('\n');
  const shapes = lines.map((line) => line.trim().replace(/^(local\.\w+) .*/, '$1'));
  return new Set(shapes.slice(PHRASE).map((_, at) => shapes.slice(at + 1, at + 1 + PHRASE).join()));
}

/** Greedily: next comes whichever function shares the most with the last few, and rare phrases count for more. */
function byLikeness(functions) {
  const waiting = new Set(functions.map((func) => ({ func, phrases: phrasesOf(func), score: 0 })));
  const users = new Map();
  for (const entry of waiting) {
    for (const phrase of entry.phrases) (users.get(phrase) ?? users.set(phrase, []).get(phrase)).push(entry);
  }
  return functions.map(() => {
    const next = [...waiting].reduce((best, entry) => (entry.score > best.score ? entry : best));
    waiting.delete(next);
    for (const entry of waiting) entry.score *= FADING;
    for (const phrase of next.phrases) {
      const weight = 1 / Math.sqrt(users.get(phrase).length * next.phrases.size);
      for (const entry of users.get(phrase)) entry.score += weight / entry.phrases.size;
    }
    return next.func;
  });
}

/** Takes a module with named functions. */
export function withLikeFunctionsTogether(bytes, { keepNames = false } = {}) {
  const module = wabt.readWasm(bytes, { readDebugNames: true });
  module.applyNames();
  const fields = module
    .toText({})
    .trimEnd()
    .slice(0, -1)
    .split(/^(?= {2}\()/m);
  const isFunction = (field) => field.startsWith('  (func ');
  const ordered = byLikeness(fields.filter(isFunction));
  const text = fields.map((field) => (isFunction(field) ? `${ordered.shift()}\n` : field)).join('');
  return wabt.parseWat('ordered.wat', `${text})`).toBinary({ write_debug_names: keepNames }).buffer;
}
