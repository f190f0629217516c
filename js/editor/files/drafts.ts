// Keeps drafts and settings in the browser, so that they outlast a reload.
import type { Draft } from './document.js';

export class Drafts {
  private readonly prefix: string;

  /** Each folder, and the demo, has a `home` of its own. */
  constructor(home: string) {
    this.prefix = `miniwits.editor ${JSON.stringify(home)} `;
  }

  read<Value>(key: string): Value | undefined {
    try {
      return JSON.parse(localStorage.getItem(this.prefix + key) ?? '');
    } catch {
      return undefined;
    }
  }

  /** Returns false if the browser's storage is full or forbidden. Undefined removes the key. */
  write(key: string, value: unknown): boolean {
    try {
      if (value === undefined) localStorage.removeItem(this.prefix + key);
      else localStorage.setItem(this.prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  keep(name: string, draft: Draft | undefined): boolean {
    return this.write(`draft ${name}`, draft);
  }

  /** The draft that a key of the storage holds, with its name. */
  at(key: string | null): [string, Draft] | undefined {
    const start = `${this.prefix}draft `;
    const draft = key?.startsWith(start) ? this.read<Draft>(key.slice(this.prefix.length)) : undefined;
    return key && typeof draft?.text === 'string' ? [key.slice(start.length), draft] : undefined;
  }

  get all(): [string, Draft][] {
    try {
      return Object.keys(localStorage)
        .sort()
        .map((key) => this.at(key))
        .filter((entry) => entry !== undefined);
    } catch {
      return [];
    }
  }
}
