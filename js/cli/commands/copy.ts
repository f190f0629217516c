import { existsSync, readFileSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join, relative, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Fields, parseJson } from '../../formats/json.js';
import { Place, quote } from '../../formats/source.js';
import { FileError, UsageError, type Arguments, type Command } from '../command.js';
import { Files, attempt } from '../files.js';
import { counted, say } from '../terminal.js';

const PKG = fileURLToPath(new URL('..', import.meta.url));
/** What most games do without, and would otherwise ship unused. */
const EXTRAS = ['formats', 'bake', 'platformer', 'debug', 'replay'];
const PRESETS = ['crowd', 'standard', 'full'];
const BUILDS = ['simd', 'baseline', 'both'];
/** The smallest preset that each other entry works with. */
const NEEDS: Record<string, string> = {
  brains: 'standard',
  worker: 'standard',
  platformer: 'full',
  debug: 'full',
  replay: 'full',
};
const WASM = /^miniwits(?:-(crowd|standard))?-(simd|baseline)\.wasm\.br$/;

function readJson(path: string): Fields {
  const place = new Place(path);
  return new Fields(existsSync(path) ? parseJson(new Files().read(path), place) : {}, place);
}

/** The files of some of the package's folders: each one's name within its folder, and its path. */
function filesIn(...folders: string[]): [string, string][] {
  const named = (folder: string): string[] => readdirSync(join(PKG, folder), { recursive: true, encoding: 'utf8' });
  const all = folders.flatMap((folder) =>
    named(folder).map((name): [string, string] => [name, join(PKG, folder, name)]),
  );
  return all.filter(([, path]) => statSync(path).isFile());
}

/** Copies over an earlier copy, whose other files stay: an editor may keep its own there. */
function copy(files: [string, string][], target: string): string {
  const outputs = new Map(files.map(([name, path]) => [join(target, name), readFileSync(path)]));
  new Files().write(outputs);
  const bytes = [...outputs.values()].reduce((sum, content) => sum + content.length, 0);
  return `Copied ${counted(files.length, 'file')} (${Math.round(bytes / 1000)} KB) to ${target}`;
}

function choose(args: Arguments, option: string, choices: string[], usual: string): string {
  const choice = args.text(option) ?? usual;
  if (!choices.includes(choice)) throw new UsageError(`--${option} takes ${choices.join(', ')}, not ${quote(choice)}`);
  return choice;
}

/** The shim and the wasm of one preset, and the other entries that every game gets. */
function runtimeFiles(preset: string, build: string): [string, string][] {
  const shared = filesIn('minigame', 'minigame-extras').filter(([name]) => name !== 'index.js' && !WASM.test(name));
  const isOwn = (name: string): boolean =>
    name === 'index.js' || ([WASM.exec(name)?.[2], 'both'].includes(build) && WASM.test(name));
  return shared.concat(filesIn(preset === 'full' ? 'minigame' : `minigame-${preset}`).filter(([name]) => isOwn(name)));
}

function copyToMiniGame(project: string, args: Arguments): void {
  const root = join(project, readJson(join(project, 'project.config.json')).text('miniprogramRoot', ''));
  const folder = args.text('to');
  if (folder === undefined && !existsSync(join(root, 'game.json')))
    throw new FileError(
      `${project}: it is neither a mini-game with a game.json nor a Cocos Creator project; --to copies anyway`,
    );
  const wanted = args.list('with');
  for (const name of wanted.filter((each) => !EXTRAS.includes(each)))
    throw new UsageError(`--with takes ${EXTRAS.join(', ')}, not ${quote(name)}`);
  const target = resolve(root, folder ?? 'libs/miniwits');
  const present = existsSync(target) ? attempt(target, () => readdirSync(target)) : [];
  const isOurs = present.some((name) => WASM.test(name));
  const preset = choose(args, 'preset', PRESETS, 'full');
  const lacking = Object.keys(NEEDS).filter((name) => PRESETS.indexOf(NEEDS[name]) > PRESETS.indexOf(preset));
  for (const name of wanted.filter((each) => lacking.includes(each)))
    throw new UsageError(`--with ${name} needs --preset ${NEEDS[name]}`);
  // An extra that is there already must stay in step with the runtime.
  const isThere = (name: string): boolean => isOurs && present.includes(`${name}.js`);
  const skipped = EXTRAS.concat(lacking).filter((name) => !wanted.includes(name) && !isThere(name));
  // Any entry's types may refer to those of the world.
  const isWanted = (name: string): boolean =>
    /^types[\\/]world/.test(name) || !name.split(/[\\/.-]/).some((word) => skipped.includes(word));
  const files = runtimeFiles(preset, choose(args, 'build', BUILDS, 'both')).filter(([name]) => isWanted(name));
  const taken = files.find(([name]) => !isOurs && existsSync(join(target, name)));
  if (taken !== undefined)
    throw new FileError(`${join(target, taken[0])}: it is there already, and is not from miniwits`);
  say(copy(files, target));
  // The wasm of another preset or build would only add to the game's package.
  for (const name of present.filter((each) => WASM.test(each) && !files.some(([copied]) => copied === each)))
    attempt(join(target, name), () => rmSync(join(target, name)));
  const path = relative(root, target).replaceAll(sep, '/') || '.';
  say(`In game.js: require('./${path}/index.js').load(${path === 'libs/miniwits' ? '' : `{ wasmPath: '${path}' }`})`);
}

export default {
  summary: 'Copy the runtime into a mini-game, or its wasm into a Cocos Creator project.',
  usage: '[PROJECT] [OPTIONS]',
  options: {
    to: { value: 'FOLDER', help: "Mini-games: where, from the game's root. The default is libs/miniwits." },
    preset: { value: 'NAME', help: `Mini-games: how much of the library: ${PRESETS.join(', ')}. The default is full.` },
    build: { value: 'NAME', help: `Mini-games: which wasm: ${BUILDS.join(', ')}. The default is both.` },
    with: { value: 'NAMES', help: `Mini-games: also copy these, joined by commas: ${EXTRAS.join(', ')}.` },
  },
  notes: `
PROJECT is a folder, and the default is the current one. A Cocos Creator project gets extensions/miniwits-wasm.
Run it again after upgrading miniwits.

  miniwits copy
  miniwits copy --preset crowd --build baseline
  miniwits copy ../my-game --to subpackages/ai --with formats`,

  async run(args) {
    const project = args.files.length === 0 ? '.' : args.oneFile();
    if (!attempt(project, () => statSync(project)).isDirectory()) throw new FileError(`${project}: it is not a folder`);
    if (readJson(join(project, 'package.json')).has('creator')) {
      args.checkAllUsed('a Cocos Creator project');
      say(copy(filesIn('cocos-wasm'), join(project, 'extensions/miniwits-wasm')));
      say('Restart Creator, or enable the extension in its Extension Manager.');
    } else {
      copyToMiniGame(project, args);
    }
    return true;
  },
} satisfies Command;
