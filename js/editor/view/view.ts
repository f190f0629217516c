// The editor in one language: the toolbar, the palette, the graph or the text, the form, and the dock.
import type { Transaction } from '@codemirror/state';
import { button, html } from '../../inspector/dom.js';
import type { Fault } from '../brain/faults.js';
import { idOf } from '../text/items.js';
import type { Display, Workspace } from '../workspace.js';
import { Canvas } from './canvas.js';
import { Dock } from './dock.js';
import { Form } from './form.js';
import { listenToHeroKeys } from './hero-keys.js';
import { listenToKeys } from './keys.js';
import { Palette } from './palette.js';
import { Sections } from './sections.js';
import { crumbButtons, faultButtons } from './strips.js';
import { TextView } from './text-view.js';
import { Toolbar, type ToolbarOptions } from './toolbar.js';
import { Memo } from './widgets.js';

const NOTICE_MS = 4000;
/** On a narrow screen, one of these shows under the graph. */
const PANELS = ['add', 'edit', 'run'] as const;

export interface ViewOptions extends ToolbarOptions {
  showReplay(bytes: Uint8Array): void;
}

export class View implements Display {
  readonly element: HTMLElement;
  readonly dock: Dock;
  private readonly toolbar: Toolbar;
  private readonly canvas: Canvas;
  private readonly text: TextView;
  private readonly palette: Palette;
  private readonly form: Form;
  private readonly sections: Sections;
  private readonly crumbs = html('div', 'crumbs');
  private readonly faults = html('div', { class: 'faults', role: 'status' });
  private readonly toast = html('p', { class: 'toast', role: 'alert', hidden: '' });
  private readonly tabs: HTMLElement[];
  private readonly memos = { crumbs: new Memo(), faults: new Memo() };
  private readonly listening = new AbortController();
  private toastTimer = 0;

  constructor(
    private readonly workspace: Workspace,
    options: ViewOptions,
  ) {
    const { words, language } = workspace;
    const canvas = (this.canvas = new Canvas(workspace));
    this.toolbar = new Toolbar(workspace, options);
    this.text = new TextView(workspace);
    this.palette = new Palette(workspace, canvas);
    this.sections = new Sections(workspace);
    this.form = new Form(workspace);
    this.dock = new Dock(workspace, options.showReplay);
    this.tabs = PANELS.map((panel) => button(words.panels[panel], () => this.showPanel(panel), { role: 'tab' }));
    const element = (this.element = html(
      'div',
      { class: 'shell editor', lang: language === 'zh' ? 'zh-CN' : 'en' },
      this.toolbar.element,
      this.palette.element,
      html('div', 'middle', this.crumbs, canvas.element, this.text.element, this.faults, this.toast),
      html('nav', { class: 'panels', role: 'tablist' }, ...this.tabs),
      html('div', 'properties', this.sections.element, this.form.element),
      this.dock.element,
    ));
    this.toast.addEventListener('click', () => (this.toast.hidden = true));
    this.showPanel('run');
    const search = (): void => this.palette.search.focus();
    const focusForm = (): void => this.form.element.querySelector<HTMLElement>('input[type=text], select')?.focus();
    listenToKeys(workspace, { element, canvas, search, focusForm }, this.listening.signal);
    listenToHeroKeys(workspace, this.listening.signal);
  }

  private showPanel(panel: (typeof PANELS)[number]): void {
    this.element.dataset.panel = panel;
    this.tabs.forEach((tab, at) => (tab.ariaSelected = String(PANELS[at] === panel)));
  }

  update(): void {
    const { workspace, memos } = this;
    const { document, showsText, scope, faults, library } = workspace;
    this.toolbar.update();
    this.canvas.element.hidden = this.crumbs.hidden = showsText;
    this.text.element.hidden = !showsText;
    this.sections.update();
    if (document.parsed.isWhole && memos.crumbs.hasChanged(document, idOf(scope)))
      this.crumbs.replaceChildren(...crumbButtons(workspace));
    if (memos.faults.hasChanged(JSON.stringify(faults), document, document.isOutdated, library.atRisk.has(document)))
      this.faults.replaceChildren(...faultButtons(workspace, (fault) => this.goTo(fault)));
    (showsText ? this.text : this.canvas).update();
    this.palette.update();
    this.form.update();
    this.dock.update();
  }

  updateLive(): void {
    if (!this.workspace.showsText) this.canvas.updateLive();
    this.dock.update();
  }

  follow(transaction: Transaction): void {
    this.text.follow(transaction);
  }

  private goTo({ path, from }: Fault): void {
    const { workspace } = this;
    workspace.showsText ||= path === undefined;
    workspace.reveal(path ?? workspace.selection);
    if (workspace.showsText) this.text.goTo(Math.min(from, workspace.document.text.length));
    else this.showPanel('edit');
  }

  /** A problem stays until it is clicked, or something else is said. */
  notify(text: string, isProblem: boolean): void {
    const { toast } = this;
    Object.assign(toast, { textContent: text, hidden: false });
    toast.classList.toggle('bad', isProblem);
    clearTimeout(this.toastTimer);
    if (!isProblem) this.toastTimer = setTimeout(() => (toast.hidden = true), NOTICE_MS);
  }

  dispose(): void {
    this.listening.abort();
    this.text.dispose();
    this.element.remove();
  }
}
