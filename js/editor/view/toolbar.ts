// The files, saving, the history, and the switch between the graph and the text.
import { redoDepth, undoDepth } from '@codemirror/commands';
import { button, html, iconButton, show } from '../../inspector/dom.js';
import { BLANK } from '../files/commands.js';
import type { Workspace } from '../workspace.js';
import { add } from './commands.js';
import { menu, select, type Option } from './widgets.js';

export interface ToolbarOptions {
  /** Each one's text, by the name of its file. */
  readonly examples: ReadonlyMap<string, string>;
  openFiles(files: File[]): void;
  readonly extras: HTMLElement[];
}

export class Toolbar {
  readonly element: HTMLElement;
  private readonly files: HTMLSelectElement;
  private readonly buttons: Record<'save' | 'undo' | 'redo' | 'paste' | 'graph' | 'text' | 'close', HTMLButtonElement>;

  constructor(
    private readonly workspace: Workspace,
    { examples, openFiles, extras }: ToolbarOptions,
  ) {
    const { words, library, files } = workspace;
    this.files = select(words.file, [], '', (name) =>
      workspace.show(library.documents.get(name) ?? workspace.document),
    );
    this.files.className = 'files';
    const picker = html('input', { type: 'file', multiple: '', hidden: '' });
    picker.addEventListener('change', () => {
      if (picker.files?.length) openFiles([...picker.files]);
      // Or picking the same file again, once mended, would be no change.
      picker.value = '';
    });
    const starters: Option[] = [
      ['/', words.blank],
      ...[...examples.keys()].map((name): Option => [name, words.example(name)]),
    ];
    const start = (name: string): void =>
      workspace.attempt(() => {
        const text = examples.get(name);
        if (text === undefined) return files.create('brain.json', BLANK);
        return files.open(name, { text, file: { encoding: 'utf-8', content: text } });
      });
    const view = (label: string, showsText: boolean): HTMLButtonElement =>
      button(label, () => {
        workspace.showsText = showsText;
        workspace.redraw();
      });
    const buttons = (this.buttons = {
      save: button(words.save, () => workspace.attempt(() => workspace.save()), { class: 'primary' }),
      close: iconButton('close', library.hasFolder ? words.discard : words.close, () =>
        workspace.attempt(() => files.close(workspace.document)),
      ),
      undo: iconButton('undo', words.undo, () => workspace.document.undo()),
      redo: iconButton('redo', words.redo, () => workspace.document.redo()),
      paste: iconButton('paste', words.paste, () => workspace.clip && add(workspace, workspace.clip)),
      graph: view(words.graph, false),
      text: view('JSON', true),
    });
    this.element = html(
      'div',
      { class: 'toolbar', role: 'toolbar' },
      html(
        'div',
        'line file-line',
        this.files,
        buttons.close,
        menu(words.create, starters, start),
        button(words.open, () => picker.click()),
        buttons.save,
        picker,
      ),
      html(
        'div',
        'line',
        buttons.undo,
        buttons.redo,
        buttons.paste,
        html('span', 'gap'),
        html('div', 'switch', buttons.graph, buttons.text),
        ...extras,
      ),
    );
  }

  update(): void {
    const { library, document, showsText, clip } = this.workspace;
    const { buttons } = this;
    const documents = [...library.documents.values()].sort((a, b) => a.name.localeCompare(b.name));
    show(
      this.files,
      ...documents.map(({ name, isUnsaved }) => html('option', { value: name }, isUnsaved ? `${name} ●` : name)),
    );
    this.files.value = document.name;
    buttons.save.classList.toggle('due', document.isUnsaved);
    buttons.close.disabled = library.hasFolder && !document.isUnsaved;
    buttons.undo.disabled = undoDepth(document.state) === 0;
    buttons.redo.disabled = redoDepth(document.state) === 0;
    buttons.paste.disabled = clip === undefined;
    buttons.graph.ariaPressed = String(!showsText);
    buttons.text.ariaPressed = String(showsText);
  }
}
