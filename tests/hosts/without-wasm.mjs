// Run by fallback.test.mjs, in Node and in the JavaScriptCore shell. Prints what each preset's fallback plays.
import { STEPS } from '../determinism/cues.mjs';
import { playHorde } from './horde-scenario.mjs';
import { play } from './scenario.mjs';

delete globalThis.WebAssembly;

async function playAll() {
  const load = async (entry) => (await import(`../../pkg/${entry}.js`)).load();
  const played = { full: play(await load('fallback'), STEPS) };
  for (const preset of ['crowd', 'standard']) played[preset] = playHorde(await load(`fallback/${preset}`));
  return played;
}

playAll()
  .catch((error) => ({ error: `${error}\n${error.stack}` }))
  .then((result) => (globalThis.print ?? console.log)(encodeURIComponent(JSON.stringify(result))));
