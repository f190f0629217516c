// Opening, saving and closing brains. Whatever would lose work asks first.
import { encodeFile, fileOf, textOf } from '../text/encoding.js';
import type { Workspace } from '../workspace.js';
import type { BrainDocument, Draft } from './document.js';
import { FileRefusal, listFiles, readFile, writeFile } from './folder.js';
import { convert } from './opening.js';

export const BLANK = '{\n  "root": { "type": "Wait" }\n}\n';

export function download(name: string, bytes: Uint8Array<ArrayBuffer>): void {
  const href = URL.createObjectURL(new Blob([bytes]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

export class FileCommands {
  /** A look at the folder must not overlap a save, whose file it would take for someone else's. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly workspace: Workspace) {}

  create(name: string, text: string): void {
    const { library } = this.workspace;
    this.workspace.show(library.add(library.freeName(name), { text }));
  }

  /** An example, or a file from outside the folder. */
  async open(name: string, draft: Draft): Promise<void> {
    const { library, words, dialogs } = this.workspace;
    const present = library.documents.get(name);
    // Only a file of the folder counts as saved there.
    const incoming = library.hasFolder ? { text: draft.text } : draft;
    if (present === undefined) return this.workspace.show(library.add(name, incoming));
    const answer =
      present.text === draft.text ? 'replace' : await dialogs.ask(words.isOpen(name), ['keepBoth', 'replace']);
    if (answer === 'keepBoth') return this.workspace.show(library.add(library.freeName(name), incoming));
    if (answer === undefined) return;
    if (library.hasFolder) present.replace(draft.text);
    else library.load(present, draft);
    this.workspace.show(present);
  }

  /** Opens a behavior3 tree of the folder as a new brain. The tree's own file stays as it is. */
  async convert({ name, text }: BrainDocument): Promise<void> {
    const others = [...this.workspace.library.documents].map(([other, document]) => [other, document.text] as const);
    await this.open(...convert(name, text, new Map(others)));
  }

  /** Forgets a brain, or for a file of the folder, its unsaved changes. */
  async close(document: BrainDocument): Promise<void> {
    const { library, words, dialogs } = this.workspace;
    if (document.isUnsaved && !(await dialogs.ask(words.isUnsaved(document.name), ['discard']))) return;
    if (library.hasFolder && document.version !== undefined) return this.reload(document);
    library.forget(document);
    this.workspace.showAny();
  }

  /** Resolves to whether it was saved. */
  async save(document: BrainDocument): Promise<boolean> {
    const { library, words, dialogs } = this.workspace;
    if (!library.hasFolder) {
      document.file = fileOf(document.text, document.file);
      download(document.name, encodeFile(document.file));
      library.keep(document);
      return true;
    }
    if (document.version !== undefined) return this.write(document, document.name, document.version);
    const typed = await dialogs.askName(words.saveAs, document.name);
    if (!typed) return false;
    const name = /\.jsonc?$/i.test(typed) ? typed : `${typed}.json`;
    if (name !== document.name && library.documents.has(name)) throw new FileRefusal('taken');
    return this.write(document, name, undefined);
  }

  private async write(document: BrainDocument, name: string, version: string | undefined): Promise<boolean> {
    const { library } = this.workspace;
    const file = fileOf(document.text, document.file);
    try {
      await this.inTurn(async () => {
        Object.assign(document, { version: await writeFile(name, file, version), file, isOutdated: false });
        library.rename(document, name);
      });
      return true;
    } catch (error) {
      if (error instanceof FileRefusal && error.reason === 'changed') return this.settleConflict(document, name);
      throw error;
    }
  }

  private async settleConflict(document: BrainDocument, name: string): Promise<boolean> {
    const { library, words, dialogs } = this.workspace;
    // This is read before asking, so that a further change meanwhile is noticed too.
    const theirs = await readFile(name).catch((error: FileRefusal) =>
      error.reason === 'not-found' ? undefined : Promise.reject(error),
    );
    if (theirs === undefined) return this.write(document, name, undefined);
    const answer = await dialogs.ask(words.hasChanged(name), ['saveCopy', 'takeTheirs', 'overwrite']);
    if (answer === 'overwrite') return this.write(document, name, theirs.version);
    if (answer === 'saveCopy') return this.write(document, library.freeName(name), undefined);
    if (answer === 'takeTheirs') {
      library.rename(document, name);
      library.load(document, { ...theirs, text: textOf(theirs.file) });
    }
    return false;
  }

  private async reload(document: BrainDocument): Promise<void> {
    const read = await readFile(document.name);
    this.workspace.library.load(document, { ...read, text: textOf(read.file) });
  }

  /** Takes in what has changed in the folder. A draft is never replaced, and only marked as outdated. */
  synchronize(): Promise<void> {
    return this.inTurn(async () => {
      const { library } = this.workspace;
      const listed = new Map((await listFiles()).map(({ name, version }) => [name, version]));
      for (const [name, version] of listed) {
        if (library.documents.get(name)?.version === version) continue;
        const read = await readFile(name);
        const [draft, document] = [{ ...read, text: textOf(read.file) }, library.documents.get(name)];
        if (document === undefined) library.add(name, draft);
        else if (!document.isUnsaved || document.text === draft.text) library.load(document, draft);
        else document.isOutdated = true;
      }
      for (const document of [...library.documents.values()]) {
        if (document.version === undefined || listed.has(document.name)) continue;
        if (document.isUnsaved || document === this.workspace.document) library.load(document, { text: document.text });
        else library.forget(document);
      }
    });
  }

  private inTurn<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.queue.then(work);
    this.queue = result.catch(() => undefined);
    return result;
  }
}
