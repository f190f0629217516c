#!/usr/bin/env node
// `npx miniwits`: finds the command, runs it, and turns what it throws into a message and an exit code.
import { readFileSync, readdirSync } from 'node:fs';
import { MiniwitsError } from 'miniwits';
import { quote } from '../formats/source.js';
import { Arguments, FileError, UsageError, type Command, type Option } from './command.js';
import { complain } from './terminal.js';

const EXIT = { done: 0, failed: 1, misused: 2 };
const HELP: Record<string, Option> = { help: { short: 'h', help: 'Show this text.' } };

const NAMES = readdirSync(new URL('.', import.meta.url))
  .flatMap((file) => /^command-(.+)\.js$/.exec(file)?.[1] ?? [])
  .sort();

async function loadCommand(name: string): Promise<Command> {
  if (!NAMES.includes(name))
    throw new UsageError(`there is no command ${quote(name)}; the commands are ${NAMES.join(', ')}`);
  return (await import(new URL(`command-${name}.js`, import.meta.url).href)).default;
}

function table(rows: string[][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join('\n');
}

async function overview(): Promise<string> {
  const rows = await Promise.all(NAMES.map(async (name) => [name, (await loadCommand(name)).summary]));
  return `usage: miniwits COMMAND [OPTIONS]

${table(rows)}

"miniwits COMMAND --help" lists a command's options, and "miniwits --version" gives the version.
The exit code is 0 for success, 1 if a file is refused or cannot be written, and 2 for a wrong command line.`;
}

function helpFor(name: string, { usage, summary, options, notes }: Command): string {
  const rows = Object.entries({ ...options, ...HELP }).map(([option, { short, value, help }]) => [
    `${short ? `-${short}, ` : ''}--${option}${value ? ` ${value}` : ''}`,
    help,
  ]);
  return `usage: miniwits ${name} ${usage}\n\n${summary}\n\n${table(rows)}\n\n${notes.trim()}`;
}

function version(): string {
  return JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8')).version;
}

async function main([name, ...words]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(await overview());
    return EXIT.misused;
  }
  if (name === '--version' || name === '-v') {
    console.log(version());
  } else if (name === 'help' || name === '--help' || name === '-h') {
    console.log(words.length === 0 ? await overview() : helpFor(words[0], await loadCommand(words[0])));
  } else {
    const command = await loadCommand(name);
    const args = new Arguments(words, { ...command.options, ...HELP });
    if (args.flag('help')) console.log(helpFor(name, command));
    else if (!(await command.run(args))) return EXIT.failed;
  }
  return EXIT.done;
}

// As when the output goes to `head`.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

const words = process.argv.slice(2);
process.exitCode = await main(words).catch((error: unknown) => {
  if (error instanceof UsageError) {
    complain(`${error.message}\nSee "miniwits ${NAMES.includes(words[0]) ? `${words[0]} ` : ''}--help".`);
    return EXIT.misused;
  }
  if (!(error instanceof MiniwitsError || error instanceof FileError)) throw error;
  complain(error.message);
  return EXIT.failed;
});
