// All that the editor knows, apart from how it looks: the open brains, what is selected, and the faults.
import type { Extension, Transaction } from '@codemirror/state';
import type { Runtime } from '../api.js';
import type { Language } from '../debug/index.js';
import { Brain } from './brain/brain.js';
import type { Fault } from './brain/faults.js';
import { insideOf, isSlot, partAround, roleAt, scopesOf } from './brain/parts.js';
import type { Clip } from './brain/placing.js';
import { rename } from './brain/renaming.js';
import type { Shape } from './brain/shape.js';
import { BLANK, FileCommands } from './files/commands.js';
import type { BrainDocument } from './files/document.js';
import { Drafts } from './files/drafts.js';
import type { Project } from './files/folder.js';
import { Library } from './files/library.js';
import { Runner, type Budget } from './run/runner.js';
import { Edit } from './text/edit.js';
import { isWithin, type Path } from './text/items.js';
import type { Dialogs } from './view/dialogs.js';
import { explain } from './words/problems.js';
import { WORDS, type Words } from './words/words.js';

/** Long enough for a word to be finished, and short enough to feel immediate. */
const PAUSE_MS = 200;

/** What shows a workspace. */
export interface Display {
  update(): void;
  /** Only what the running world has reported has changed. */
  updateLive(): void;
  follow(transaction: Transaction): void;
  notify(text: string, isProblem: boolean): void;
}

export interface WorkspaceOptions {
  readonly runtime: Runtime;
  readonly budget: Budget;
  readonly schema: Shape;
  readonly language: Language;
  readonly project: Project | undefined;
  extensionsOf(workspace: Workspace): Extension;
  dialogsOf(workspace: Workspace): Dialogs;
}

export class Workspace {
  readonly schema: Shape;
  readonly drafts: Drafts;
  readonly library: Library;
  readonly files = new FileCommands(this);
  readonly runner: Runner;
  readonly dialogs: Dialogs;
  language: Language;
  display: Display | undefined;

  document!: BrainDocument;
  /** The top of the diagram that is shown, and the part or the section whose form is. */
  scope: Path = ['root'];
  selection: Path = ['root'];
  showsText = false;
  clip: Clip | undefined;
  /** As of the last check, which `isChecked` says was of the present text. */
  faults: Fault[] = [];
  isChecked = false;
  private checkTimer = 0;
  private isChanging = false;

  constructor({ runtime, budget, schema, language, project, extensionsOf, dialogsOf }: WorkspaceOptions) {
    this.schema = schema;
    this.language = language;
    this.drafts = new Drafts(project?.folder ?? '');
    this.dialogs = dialogsOf(this);
    this.library = new Library(this.drafts, project !== undefined, extensionsOf(this), (document, transaction) => {
      if (document !== this.document) return;
      this.display?.follow(transaction);
      if (!transaction.docChanged) return;
      this.checkSoon();
      if (!this.isChanging) this.settle();
    });
    this.runner = new Runner(this, runtime, budget, project);
  }

  get words(): Words {
    return WORDS[this.language];
  }

  get brain(): Brain {
    return new Brain(this.document.parsed, this.schema, this.runner.names);
  }

  show(document: BrainDocument): void {
    this.document = document;
    this.scope = this.selection = ['root'];
    this.drafts.write('open', document.name);
    this.check();
    this.settle();
  }

  /** The brain that was open last, or any other, or else a new one. */
  showAny(): void {
    const { documents } = this.library;
    const document = documents.get(this.drafts.read<string>('open') ?? '') ?? [...documents.values()][0];
    if (document) this.show(document);
    else this.files.create('brain.json', BLANK);
  }

  /** Selects what is on the diagram that is shown, or a section. */
  select(path: Path): void {
    this.selection = path;
    this.redraw();
  }

  /** Selects the part that holds a path, on its own diagram. */
  reveal(path: Path): void {
    this.selection = partAround(this.brain, path);
    this.scope = scopesOf(this.brain, this.selection).pop() ?? this.scope;
    this.redraw();
  }

  /** Goes into a machine, a state or a subtree. */
  enter(path: Path): void {
    const inside = insideOf(this.brain, path);
    if (inside) this.showScope(inside);
  }

  showScope(scope: Path): void {
    this.scope = this.selection = scope;
    this.redraw();
  }

  /** Opens the selected agent's brain, and after a breakpoint, the part that it has come to. */
  showRunning(): void {
    const { report, tree } = this.runner.monitor;
    const owner = this.runner.ownerOf(report?.subject?.brain);
    if (owner && owner !== this.document) this.show(owner);
    const active = report?.subject?.inspection.active.find(({ label }) => label === report.hit?.label);
    const item = active && owner?.parsed.top?.all.find(({ source }) => source === tree?.parts[active.part].source);
    if (item) this.reveal(item.path);
  }

  /** A brain to try a change on, or undefined while the text has an error of syntax. */
  get scratch(): Brain<Edit> | undefined {
    const { text, parsed } = this.document;
    return parsed.isWhole ? new Brain(new Edit(text, parsed.top), this.schema, this.runner.names) : undefined;
  }

  /** Edits the brain. `edit` returns the path to select, or undefined to drop the change. */
  change(edit: (brain: Brain<Edit>) => Path | undefined, isTyping = false): boolean {
    const brain = this.scratch;
    const selection = brain && edit(brain);
    if (brain === undefined || selection === undefined) return false;
    this.isChanging = true;
    this.document.replace(brain.source.text, isTyping);
    this.isChanging = false;
    this.selection = selection;
    this.settle();
    return true;
  }

  rename(path: Path, name: string): void {
    this.change((brain) => {
      const renamed = rename(brain, path, name);
      const follow = (old: Path): Path => (isWithin(old, path) ? [...renamed, ...old.slice(path.length)] : old);
      this.scope = follow(this.scope);
      return follow(this.selection);
    });
  }

  /** After a change of the text, makes sure that the scope and the selection are still there. */
  private settle(): void {
    const { brain, scope, selection } = this;
    if (this.document.parsed.isWhole) {
      const isEmptySlot = isSlot(brain, selection) && brain.at(selection.slice(0, -1));
      if (!isEmptySlot) this.selection = partAround(brain, selection);
      const isScope = (path: Path): boolean =>
        brain.at(path) !== undefined &&
        (brain.shapeAt(path)?.isMachine ||
          roleAt(brain, path) === 'state' ||
          scopesOf(brain, path)[0]?.length === path.length);
      const outer = scopesOf(brain, this.selection).filter(isScope).pop();
      if (!isScope(scope) || (outer && !isWithin(this.selection, scope))) this.scope = outer ?? ['root'];
    }
    this.redraw();
  }

  checkSoon(): void {
    this.isChecked = false;
    clearTimeout(this.checkTimer);
    this.checkTimer = setTimeout(() => this.check(), PAUSE_MS);
  }

  /** Finds the faults, and if there are none, starts the brain in the yard. */
  check(isAfresh = false): void {
    clearTimeout(this.checkTimer);
    this.faults = this.runner.check(this.document, this.brain, isAfresh);
    this.isChecked = true;
    this.redraw();
  }

  /** Saves the brain, and swaps it into the game that runs it. */
  async save(): Promise<void> {
    const { document, words } = this;
    if (!(await this.files.save(document))) return;
    this.drafts.write('open', document.name);
    this.notify(words.saved(document.name));
    await this.send(document, words.saved(document.name));
  }

  async send(document: BrainDocument, preface = ''): Promise<void> {
    const { words } = this;
    try {
      const count = await this.runner.swap(document);
      if (count !== undefined) this.notify(`${preface} ${words.swapped(count)}`.trim());
    } catch (problem) {
      this.notify(`${preface} ${words.notSwapped(explain(problem, this.language))}`.trim(), true);
    }
  }

  /** Does what the user has asked for, and shows what goes wrong with it. */
  attempt(work: () => unknown, name?: string): void {
    void (async () => work())()
      .catch((problem) => {
        const reason = explain(problem, this.language);
        this.notify(name === undefined ? reason : this.words.refused(name, reason), true);
      })
      .then(() => {
        this.runner.hurry();
        this.redraw();
      });
  }

  notify(text: string, isProblem = false): void {
    this.display?.notify(text, isProblem);
  }

  redraw(): void {
    this.display?.update();
  }

  redrawLive(): void {
    this.display?.updateLive();
  }

  dispose(): void {
    clearTimeout(this.checkTimer);
    this.display = undefined;
    this.runner.dispose();
  }
}
