// What a command is. Each is the default export of one file in commands/, and needs no other mention.
import { parseArgs } from 'node:util';
import { parseNumber, quote } from '../formats/source.js';

export interface Option {
  /** What the help calls its value. Without it, the option is a switch. */
  value?: string;
  short?: string;
  help: string;
}

export interface Command {
  summary: string;
  /** What follows the command's name. */
  usage: string;
  options: Record<string, Option>;
  /** The end of its help. */
  notes: string;
  /** Throws to fail, or returns false if it has already said why. */
  run(args: Arguments): Promise<boolean>;
}

/** The command line is wrong, as opposed to a file. */
export class UsageError extends Error {}

/** A file cannot be read, written or used. */
export class FileError extends Error {}

export class Arguments {
  readonly files: string[] = [];
  private readonly values = new Map<string, string[]>();
  private readonly asked = new Set<string>();

  constructor(words: string[], options: Record<string, Option>) {
    const types = Object.entries(options).map(([name, { value, short }]) => [
      name,
      { type: value === undefined ? 'boolean' : 'string', ...(short && { short }) },
    ]);
    // Strict parsing would refuse a negative number as a value.
    const { tokens } = parseArgs({ args: words, options: Object.fromEntries(types), strict: false, tokens: true });
    for (const token of tokens) {
      if (token.kind === 'positional') this.files.push(token.value);
      if (token.kind !== 'option') continue;
      const { name, rawName, value } = token;
      if (!Object.hasOwn(options, name)) throw new UsageError(`there is no option ${quote(rawName)}`);
      if (options[name].value === undefined && value !== undefined) throw new UsageError(`${rawName} takes no value`);
      if (options[name].value !== undefined && (value === undefined || (!token.inlineValue && value.startsWith('--'))))
        throw new UsageError(`${rawName} needs a value`);
      this.values.set(name, [...(this.values.get(name) ?? []), value ?? '']);
    }
  }

  /** Every value of an option that may be repeated. */
  all(name: string): string[] {
    this.asked.add(name);
    return this.values.get(name) ?? [];
  }

  /** The same, where commas also part values. */
  list(name: string): string[] {
    return this.all(name).flatMap((value) => (value.length > 1 ? value.split(',') : [value]));
  }

  flag(name: string): boolean {
    return this.all(name).length > 0;
  }

  text(name: string): string | undefined {
    if (this.all(name).length > 1) throw new UsageError(`--${name} is given twice`);
    return this.all(name)[0];
  }

  number(name: string): number | undefined {
    const text = this.text(name);
    return text === undefined ? undefined : toNumber(`--${name}`, text);
  }

  choice<Choice extends string>(name: string, choices: readonly Choice[]): Choice | undefined {
    const text = this.text(name) as Choice | undefined;
    if (text === undefined || choices.includes(text)) return text;
    throw new UsageError(`--${name} must be one of ${choices.join(', ')}, not ${quote(text)}`);
  }

  oneFile(): string {
    if (this.files.length !== 1) throw new UsageError(`give one file, not ${this.files.length}`);
    return this.files[0];
  }

  /** Refuses options that nothing has asked for, since they would silently do nothing. */
  checkAllUsed(input: string): void {
    const unused = [...this.values.keys()].find((name) => !this.asked.has(name));
    if (unused !== undefined) throw new UsageError(`--${unused} does not apply to ${input}`);
  }
}

export function toNumber(name: string, text: string): number {
  if (!Number.isFinite(parseNumber(text))) throw new UsageError(`${name} must be a number, not ${quote(text)}`);
  return parseNumber(text);
}

export function required(what: string): never {
  throw new UsageError(`give ${what}`);
}
