// Puts functions that look alike next to each other, which brotli rewards with about 2% of the size.
import createWabt from 'wabt';

const wabt = await createWabt();

/** Instructions in a phrase. */
const PHRASE = 2;
/** How much a function's likeness still counts, one place further on. */
const FADING = 0.85;

function phrasesOf(func) {
  const instructions = func.split('\n').map((line) => line.replace(/\(;.*?;\)|;;.*/g, '').trim());
  return new Set(instructions.slice(PHRASE).map((_, at) => instructions.slice(at + 1, at + 1 + PHRASE).join()));
}

/** Greedily: next comes whichever function shares the most with the last few, and rare phrases count for more. */
function byLikeness(functions) {
  const waiting = new Set(functions.map((text) => ({ text, phrases: phrasesOf(text), score: 0 })));
  const users = new Map();
  for (const func of waiting) {
    for (const phrase of func.phrases) (users.get(phrase) ?? users.set(phrase, []).get(phrase)).push(func);
  }
  return functions.map(() => {
    const next = [...waiting].reduce((best, func) => (func.score > best.score ? func : best));
    waiting.delete(next);
    for (const func of waiting) func.score *= FADING;
    for (const phrase of next.phrases) {
      const weight = 1 / Math.sqrt(users.get(phrase).length * next.phrases.size);
      for (const func of users.get(phrase)) func.score += weight / func.phrases.size;
    }
    return next.text;
  });
}

/** Takes a module with named functions, and gives it in the new order. */
export function pack(bytes, { keepNames = false } = {}) {
  const module = wabt.readWasm(bytes, { readDebugNames: true });
  module.applyNames();
  const fields = module.toText({}).split(/^(?= {2}\()/m);
  const isFunction = (field) => field.startsWith('  (func ');
  const ordered = byLikeness(fields.filter(isFunction));
  const text = fields.map((field) => (isFunction(field) ? ordered.shift() : field)).join('');
  return wabt.parseWat('packed.wat', text).toBinary({ write_debug_names: keepNames }).buffer;
}
