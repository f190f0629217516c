import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compile, describeHandlers, handlersOf } from '../brains.js';
import { FileError, required, type Command } from '../command.js';
import { ENCODING_OPTION, Files, attempt } from '../files.js';
import { complain, counted, printable, say } from '../terminal.js';

/** A folder stands for the JSON files in it, since Windows shells do not expand `*.json`. */
function filesOf(path: string): string[] {
  if (!attempt(path, () => statSync(path)).isDirectory()) return [path];
  const names = attempt(path, () => readdirSync(path, { recursive: true, encoding: 'utf8' }));
  const found = names.filter((name) => /\.jsonc?$/i.test(name) && !/(^|[\\/])(\.|node_modules[\\/])/.test(name));
  if (found.length === 0) throw new FileError(`${path}: it holds no .json files`);
  return found.sort().map((name) => join(path, name));
}

export default {
  summary: 'Compile brains, and list their faults.',
  usage: 'FILE_OR_FOLDER... [OPTIONS]',
  options: {
    actions: { value: 'NAMES', help: "The game's actions, joined by commas. Any other is then a fault." },
    conditions: { value: 'NAMES', help: "The game's conditions, in the same way." },
    ...ENCODING_OPTION,
  },
  notes: `
Without --actions and --conditions, any name in an Action or a Condition node passes, and is listed.
A condition that is used only inside expressions must be given in --conditions.

  miniwits check guard.json
  miniwits check assets/brains --actions drink,shoot --conditions hasPotion`,

  async run(args) {
    if (args.files.length === 0) required('the brains to check');
    const files = new Files(args);
    const paths = args.files.flatMap(filesOf);
    let faulty = 0;
    for (const path of paths) {
      try {
        const text = files.read(path);
        const used = handlersOf(text);
        const defined = (kind: keyof typeof used): string[] =>
          args.flag(kind)
            ? args
                .list(kind)
                .map((name) => name.trim())
                .filter(Boolean)
            : used[kind];
        await compile(path, text, { actions: defined('actions'), conditions: defined('conditions') });
        console.log(printable(`${path}: ok${describeHandlers(used)}`));
      } catch (error) {
        if (!(error instanceof FileError)) throw error;
        complain(error.message);
        faulty++;
      }
    }
    if (faulty > 0 && paths.length > 1) say(`${faulty} of ${counted(paths.length, 'brain')} failed.`);
    return faulty === 0;
  },
} satisfies Command;
