// Puts the editor on the page, in a shadow root of its own.
import type { Runtime, World, WorldOptions } from '../api.js';
import * as brains from '../brains/index.js';
import type { Language } from '../debug/index.js';
import { addStyle, button, html } from '../inspector/dom.js';
import { openReplay, type Inspector } from '../inspector/index.js';
import { Shape, type Schema } from './brain/shape.js';
import type { Project } from './files/folder.js';
import { isReplay, readBrains, readBytes } from './files/opening.js';
import { print } from './text/print.js';
import { Dialogs } from './view/dialogs.js';
import { STYLE } from './view/style.js';
import { textExtensions } from './view/text-view.js';
import { View } from './view/view.js';
import { explain } from './words/problems.js';
import { Workspace } from './workspace.js';

export interface EditorOptions {
  /** An element for the editor to fill, which must have a height. */
  readonly parent: HTMLElement;
  /** For the test yard. */
  readonly runtime: Runtime;
  readonly budget?: Pick<WorldOptions, 'budgetMs' | 'budgetWork'>;
  /** The JSON Schema of brains, from which the palette and the forms are made. */
  readonly schema: object;
  readonly language: Language;
  /** Texts by the names of their files, to offer before the ready-made brains. The first opens on a first visit. */
  readonly examples?: Record<string, string>;
  /** The folder that `miniwits edit` serves. Without one, saving downloads the file. */
  readonly project?: Project;
  /** Gives a replay an instance of its own, so that nothing in the file can harm the yard. */
  loadRuntime(): Promise<Runtime>;
  /** With this, the toolbar has a button for the language. */
  onLanguage?(language: Language): void;
}

function readyMade(): [string, string][] {
  const named = Object.entries(brains).filter(([name, brain]) => name.endsWith('Brain') && 'root' in brain);
  return named.map(([name, brain]) => [name.replace(/Brain$/, '.json'), `${print(brain)}\n`]);
}

export class Editor {
  /** @internal */
  readonly workspace: Workspace;
  private readonly host = document.createElement('miniwits-editor');
  private readonly root = this.host.attachShadow({ mode: 'open' });
  private readonly examples: Map<string, string>;
  private readonly listening = new AbortController();
  private view: View | undefined;
  private replay: Inspector | undefined;

  constructor(private readonly options: EditorOptions) {
    const { parent, runtime, budget = { budgetMs: 2 }, language, project, examples = {} } = options;
    addStyle(this.root, STYLE);
    parent.append(this.host);
    this.examples = new Map([...Object.entries(examples), ...readyMade()]);
    const workspace = (this.workspace = new Workspace({
      runtime,
      budget,
      language,
      project,
      schema: new Shape(options.schema as Schema),
      extensionsOf: textExtensions,
      dialogsOf: (speaker) => new Dialogs(this.root, speaker),
    }));
    const [first] = Object.entries(examples);
    if (first && workspace.library.documents.size === 0)
      workspace.library.add(first[0], { text: first[1], file: { encoding: 'utf-8', content: first[1] } });
    const { signal } = this.listening;
    addEventListener('storage', ({ key }) => workspace.library.hear(key), { signal });
    addEventListener('beforeunload', (event) => workspace.library.atRisk.size > 0 && event.preventDefault(), {
      signal,
    });
  }

  /** Call it once, after which the editor shows. */
  start(): void {
    this.workspace.showAny();
    this.build();
  }

  /** The test yard's. Each edit makes a new one. */
  get world(): World {
    return this.workspace.runner.yard.world;
  }

  set language(language: Language) {
    if (language === this.workspace.language) return;
    this.workspace.language = language;
    if (this.replay) this.replay.language = language;
    this.workspace.runner.hurry();
    this.build();
  }

  private build(): void {
    const { workspace, examples } = this;
    const { onLanguage } = this.options;
    const other = workspace.language === 'en' ? 'zh' : 'en';
    this.view?.dispose();
    this.view = workspace.display = new View(workspace, {
      examples,
      extras: onLanguage ? [button(workspace.words.otherLanguage, () => onLanguage((this.language = other)))] : [],
      openFiles: (files) => this.openFiles(files),
      showReplay: (bytes) => workspace.attempt(() => this.showReplay(bytes)),
    });
    this.root.append(this.view.element);
    this.view.update();
  }

  /** Brains, behavior3 trees, or a replay. What cannot be used gives a message. */
  openFiles(files: File[]): void {
    const { workspace } = this;
    const open = async (): Promise<void> => {
      if (await isReplay(files[0])) return this.showReplay(await readBytes(files[0]));
      // The first is shown last, and so stays.
      for (const [name, draft] of (await readBrains(files)).reverse()) await workspace.files.open(name, draft);
    };
    workspace.attempt(open, files.map(({ name }) => name).join(', '));
  }

  private async showReplay(bytes: Uint8Array): Promise<void> {
    const { language, words, runner } = this.workspace;
    const runtime = await this.options.loadRuntime();
    const theatre = html('div', 'theatre-body');
    const dialog = html(
      'dialog',
      'shell theatre',
      button(words.closeReplay, () => dialog.close()),
      theatre,
    );
    const agent = runner.monitor.report?.selected;
    const replay = (this.replay = openReplay(runtime, bytes, { parent: theatre, language, agent }));
    dialog.addEventListener('close', () => {
      replay.detach();
      dialog.remove();
      this.replay = undefined;
    });
    this.root.append(dialog);
    dialog.showModal();
  }

  /** Plays a frame of the test yard. */
  update(dt: number): void {
    const { runner } = this.workspace;
    if (runner.source === 0 && this.replay === undefined) runner.yard.update(dt);
  }

  /** Draws the yard, and asks what runs the brain for its news. */
  draw(): void {
    const { workspace } = this;
    this.view?.dock.draw();
    workspace.runner.poll().catch((problem) => workspace.notify(explain(problem, workspace.language), true));
  }

  dispose(): void {
    this.listening.abort();
    this.replay?.detach();
    this.view?.dispose();
    this.workspace.dispose();
    this.host.remove();
  }
}
