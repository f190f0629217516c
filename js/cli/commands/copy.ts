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
const EXTRAS = ['formats', 'bake', 'platformer', 'debug', 'replay', 'link'];
const PRESETS = ['crowd', 'standard', 'full'];
const BUILDS = ['simd', 'baseline', 'both', 'fallback'];
/** The smallest preset that each other entry works with. */
const NEEDS: Record<string, string> = {
  brains: 'standard',
  worker: 'standard',
  platformer: 'full',
  debug: 'full',
  replay: 'full',
};
/** The files that hold the core. */
const CORE = /^miniwits-(?:(?:crowd-|standard-)?(simd|baseline)\.wasm\.br|fallback\.js)$/;

/** A file's name within its folder, and its content. */
type Copy = [string, Buffer];

function readJson(path: string): Fields {
  const place = new Place(path);
  return new Fields(existsSync(path) ? parseJson(new Files().read(path), place) : {}, place);
}

/** The files of some of the package's folders. */
function filesIn(...folders: string[]): Copy[] {
  const named = (folder: string): string[] => readdirSync(join(PKG, folder), { recursive: true, encoding: 'utf8' });
  return folders.flatMap((folder) =>
    named(folder)
      .filter((name) => statSync(join(PKG, folder, name)).isFile())
      .map((name): Copy => [name, readFileSync(join(PKG, folder, name))]),
  );
}

/** Copies over an earlier copy, whose other files stay: an editor may keep its own there. */
function copy(files: Copy[], target: string): string {
  const outputs = new Map(files.map(([name, content]) => [join(target, name), content]));
  new Files().write(outputs);
  const bytes = [...outputs.values()].reduce((sum, content) => sum + content.length, 0);
  return `Copied ${counted(files.length, 'file')} (${Math.round(bytes / 1000)} KB) to ${target}`;
}

function choose(args: Arguments, option: string, choices: string[], usual: string): string {
  const choice = args.text(option) ?? usual;
  if (!choices.includes(choice)) throw new UsageError(`--${option} takes ${choices.join(', ')}, not ${quote(choice)}`);
  return choice;
}

/** The shim and the core of one preset. */
function runtimeFiles(preset: string, build: string): Copy[] {
  if (build === 'fallback') {
    const core = readFileSync(join(PKG, `fallback/${preset}-core.js`), 'utf8');
    return [
      ['index.js', readFileSync(join(PKG, `fallback/${preset}.cjs`))],
      ['miniwits-fallback.js', Buffer.from(core.replace(/^export default/, '"use strict";module.exports ='))],
    ];
  }
  const isOwn = (name: string): boolean =>
    name === 'index.js' || (CORE.test(name) && [CORE.exec(name)?.[1], 'both'].includes(build));
  return filesIn(preset === 'full' ? 'minigame' : `minigame-${preset}`).filter(([name]) => isOwn(name));
}

/** What an earlier copy was set to stays, unless an option changes it. */
function copyToCreator(project: string, args: Arguments): void {
  const target = join(project, 'extensions/miniwits-wasm');
  const saved = readJson(join(target, 'settings.json'));
  const settings = {
    preset: choose(args, 'preset', PRESETS, saved.text('preset', 'full')),
    build: choose(args, 'build', BUILDS, saved.text('build', 'both')),
    package: choose(args, 'package', ['main', 'subpackage'], saved.text('package', 'main')),
  };
  args.checkAllUsed('a Cocos Creator project');
  const files = filesIn('cocos-wasm').filter(([name]) => name !== 'settings.json');
  say(copy([...files, ['settings.json', Buffer.from(`${JSON.stringify(settings, null, 2)}\n`)]], target));
  say('Restart Creator, or enable the extension in its Extension Manager.');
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
  const isOurs = present.some((name) => CORE.test(name));
  const preset = choose(args, 'preset', PRESETS, 'full');
  const lacking = Object.keys(NEEDS).filter((name) => PRESETS.indexOf(NEEDS[name]) > PRESETS.indexOf(preset));
  for (const name of wanted.filter((each) => lacking.includes(each)))
    throw new UsageError(`--with ${name} needs --preset ${NEEDS[name]}`);
  // An extra that is there already must stay in step with the runtime.
  const isThere = (name: string): boolean => isOurs && present.includes(`${name}.js`);
  const skipped = EXTRAS.concat(lacking).filter((name) => !wanted.includes(name) && !isThere(name));
  // Any entry's types may refer to those of the world and of its base.
  const isWanted = (name: string): boolean =>
    /^types[\\/](world|base)/.test(name) || !name.split(/[\\/.-]/).some((word) => skipped.includes(word));
  const build = choose(args, 'build', BUILDS, 'both');
  args.checkAllUsed('a mini-game');
  const others = filesIn('minigame', 'minigame-extras').filter(([name]) => name !== 'index.js' && !CORE.test(name));
  const files = others.filter(([name]) => isWanted(name)).concat(runtimeFiles(preset, build));
  const taken = files.find(([name]) => !isOurs && existsSync(join(target, name)));
  if (taken !== undefined)
    throw new FileError(`${join(target, taken[0])}: it is there already, and is not from miniwits`);
  say(copy(files, target));
  // The core of another preset or build would only add to the game's package.
  for (const name of present.filter((each) => CORE.test(each) && !files.some(([copied]) => copied === each)))
    attempt(join(target, name), () => rmSync(join(target, name)));
  const path = relative(root, target).replaceAll(sep, '/') || '.';
  say(
    `In game.js: require('./${path}/index.js').load(${path === 'libs/miniwits' || build === 'fallback' ? '' : `{ wasmPath: '${path}' }`})`,
  );
}

export default {
  summary: 'Copy the runtime into a mini-game, or into a Cocos Creator project.',
  usage: '[PROJECT] [OPTIONS]',
  options: {
    to: { value: 'FOLDER', help: "Mini-games: where, from the game's root. The default is libs/miniwits." },
    preset: { value: 'NAME', help: `How much of the library: ${PRESETS.join(', ')}. The default is full.` },
    build: { value: 'NAME', help: `Which build: ${BUILDS.join(', ')}. The default is both.` },
    package: { value: 'NAME', help: 'Cocos Creator: main or subpackage. The default is main.' },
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
    if (readJson(join(project, 'package.json')).has('creator')) copyToCreator(project, args);
    else copyToMiniGame(project, args);
    return true;
  },
} satisfies Command;
