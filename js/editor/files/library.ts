// The open brains, and their drafts.
import type { Extension, Transaction } from '@codemirror/state';
import { BrainDocument, type Draft } from './document.js';
import type { Drafts } from './drafts.js';

export class Library {
  readonly documents = new Map<string, BrainDocument>();
  /** Those whose drafts the browser has refused to keep. */
  readonly atRisk = new Set<BrainDocument>();
  private isHearing = false;

  constructor(
    private readonly drafts: Drafts,
    /** Whether the files lie in a folder, so that only the unsaved need a draft. */
    readonly hasFolder: boolean,
    private readonly extensions: Extension,
    private readonly onChange: (document: BrainDocument, transaction: Transaction) => void,
  ) {
    for (const [name, draft] of drafts.all) this.add(name, draft);
  }

  add(name: string, draft: Draft): BrainDocument {
    const document = new BrainDocument(name, draft, this.extensions, (changed, transaction) => {
      if (transaction.docChanged) this.keep(changed);
      this.onChange(changed, transaction);
    });
    this.documents.set(name, document);
    this.keep(document);
    return document;
  }

  keep(document: BrainDocument): void {
    // Writing it back could undo what the other window has typed since.
    if (this.isHearing) return;
    const { name, text, file, version, isUnsaved } = document;
    const isKept = this.drafts.keep(name, isUnsaved || !this.hasFolder ? { text, file, version } : undefined);
    if (isKept || !isUnsaved) this.atRisk.delete(document);
    else this.atRisk.add(document);
  }

  /** Takes a file's text as the saved one. Undo brings back the text that it replaces. */
  load(document: BrainDocument, { text, file, version }: Draft): void {
    Object.assign(document, { file, version, isOutdated: false });
    document.replace(text);
    this.keep(document);
  }

  /** Follows another window of the editor, or each would overwrite the other's draft. */
  hear(key: string | null): void {
    const [name, draft] = this.drafts.at(key) ?? [];
    if (name === undefined || draft === undefined) return;
    const document = this.documents.get(name);
    this.isHearing = true;
    if (document) this.load(document, draft);
    else this.add(name, draft);
    this.isHearing = false;
  }

  rename(document: BrainDocument, name: string): void {
    this.forget(document);
    this.documents.set((document.name = name), document);
    this.keep(document);
  }

  forget(document: BrainDocument): void {
    this.documents.delete(document.name);
    this.atRisk.delete(document);
    this.drafts.keep(document.name, undefined);
  }

  /** `boss.json`, or if that is taken, `boss-2.json`. */
  freeName(wanted: string): string {
    let name = wanted;
    for (let number = 2; this.documents.has(name); number++) name = wanted.replace(/(-\d+)?(\.\w+)?$/, `-${number}$2`);
    return name;
  }
}
