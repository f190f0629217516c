// The form for what is selected: a part, a section of the brain, or the brain's own settings.
import { button, checkbox, html, iconButton, show } from '../../inspector/dom.js';
import { insideOf, isSlot, roleAt, sectionsOf, slotsOf, type Role } from '../brain/parts.js';
import { wrap } from '../brain/placing.js';
import type { Shape } from '../brain/shape.js';
import { starterOf } from '../brain/starters.js';
import { idOf, isWithin, lastOf, parentOf } from '../text/items.js';
import { helpFor } from '../words/glossary.js';
import { translate } from '../words/problems.js';
import type { Workspace } from '../workspace.js';
import { copy, removeSelected, shift, toggleBreakpoint } from './commands.js';
import { Fields, Place, type FormHost } from './fields.js';
import { Memo, menu, type Option } from './widgets.js';

export class Form implements FormHost {
  private readonly body = html('div', 'form-body');
  private readonly help = html('p', 'help');
  readonly element = html('div', 'form', this.body, this.help);
  private readonly fields: Fields;
  private readonly memos = { content: new Memo(), subject: new Memo() };
  private refreshers: (() => void)[] = [];
  private faultHolders: [Place | undefined, HTMLElement][] = [];
  private isQuiet = false;

  constructor(readonly workspace: Workspace) {
    this.fields = new Fields(this);
    for (const name of ['focusin', 'pointerover']) {
      this.body.addEventListener(name, ({ target }) => {
        const help = (target as Element).closest<HTMLElement>('[data-help]')?.dataset.help;
        if (help !== undefined) this.help.textContent = help;
      });
    }
  }

  quietly(change: () => void): void {
    this.isQuiet = true;
    try {
      change();
    } finally {
      this.isQuiet = false;
    }
  }

  onChange(refresh: () => void): void {
    this.refreshers.push(refresh);
  }

  faultsAt(place: Place | undefined): HTMLElement {
    const element = html('div', { class: 'problem', role: 'alert' });
    this.faultHolders.push([place, element]);
    return element;
  }

  update(): void {
    const { document, selection, scope } = this.workspace;
    const isStale = this.memos.content.hasChanged(document, document.text, idOf(selection), idOf(scope));
    const isAnother = this.memos.subject.hasChanged(document, idOf(selection));
    if (isStale && !this.isQuiet) this.build();
    if (isAnother && !this.isQuiet) this.body.scrollTop = 0;
    for (const refresh of this.refreshers) refresh();
    this.showFaults();
  }

  rebuild(): void {
    this.memos.content.hasChanged();
    this.update();
  }

  private showFaults(): void {
    const { faults, language } = this.workspace;
    const holders = this.faultHolders.map(([place, element]) => ({
      path: place?.path ?? [],
      element,
      messages: [] as string[],
    }));
    holders.sort((a, b) => b.path.length - a.path.length);
    for (const { path, message } of faults) {
      const holder = path && holders.find((each) => isWithin(path, each.path));
      // One in a node further down is marked on that node.
      if (holder && path.length <= holder.path.length + (holder === holders[holders.length - 1] ? 1 : Infinity))
        holder.messages.push(translate(message, language));
    }
    for (const { element, messages } of holders) show(element, ...messages.map((message) => html('p', '', message)));
  }

  private build(): void {
    const { brain, selection, words, document, language } = this.workspace;
    // A field that is removed while it has the focus would report a change, at a place that may be gone.
    const { activeElement } = this.element.getRootNode() as ShadowRoot;
    if (this.body.contains(activeElement))
      activeElement?.addEventListener('change', (event) => event.stopImmediatePropagation(), true);
    this.refreshers = [];
    this.faultHolders = [];
    this.help.textContent = '';
    const shape = brain.shapeAt(selection);
    const place = selection.length > 0 ? new Place(parentOf(selection), lastOf(selection)) : undefined;
    const role = brain.at(selection) && roleAt(brain, selection);
    if (!document.parsed.isWhole || shape === undefined)
      return this.body.replaceChildren(html('p', 'empty', words.mendText));
    if (place && role) return this.body.replaceChildren(...this.part(place, shape, role));
    if (isSlot(brain, selection)) return this.body.replaceChildren(html('p', 'empty', words.emptySlot));

    const title = place ? words.nameOf(String(place.key), true) : words.settings;
    const rows =
      place === undefined
        ? this.fields.record(undefined, shape, ['root', ...sectionsOf(brain)])
        : shape.form === 'record' && shape.required.length === 0
          ? this.fields.record(place, shape)
          : [this.fields.control(place, shape, title, false)];
    const about = place && html('p', 'muted', helpFor(language, brain.schema, String(place.key)));
    this.body.replaceChildren(html('div', 'heading', html('h2', '', title), about, this.faultsAt(place)), ...rows);
  }

  private part(place: Place, shape: Shape, role: Role): HTMLElement[] {
    const { workspace, fields } = this;
    const { brain, words, language, scope } = workspace;
    const { path } = place;
    const owner = brain.shapeAt(path.slice(0, -2))?.isMachine ? words.anyState : path[path.length - 3];
    const title =
      role === 'node'
        ? fields.kind(place, shape.union ?? shape)
        : typeof place.key === 'string'
          ? fields.name(place)
          : html('h2', '', role === 'transition' ? words.transitionFrom(String(owner)) : `${place.key + 1}`);
    const hasOrder = role !== 'node' || typeof place.key === 'number';
    const canEnter = insideOf(brain, path) !== undefined && idOf(path) !== idOf(scope);
    const buttons = html(
      'div',
      'line',
      canEnter && button(`${words.enter} ›`, () => workspace.enter(place.path)),
      role === 'node' && this.wrapper(place),
      html('span', 'gap'),
      hasOrder && iconButton('up', words.raise, () => shift(workspace, -1)),
      hasOrder && iconButton('fold', words.lower, () => shift(workspace, 1)),
      role !== 'transition' && iconButton('copy', words.copy, () => copy(workspace)),
      iconButton('remove', words.delete, () => removeSelected(workspace)),
    );
    const about = html('p', 'muted', role === 'state' ? words.stateHelp : helpFor(language, shape));
    const heading = html(
      'div',
      'heading',
      title,
      about,
      buttons,
      (role === 'node' || role === 'state') && this.breakpoint(place, role),
      this.faultsAt(place),
    );
    return [heading, ...fields.record(place, shape)];
  }

  private wrapper(place: Place): HTMLElement {
    const { workspace } = this;
    const { brain, words } = workspace;
    const holders = [...brain.kinds].filter(([, kind]) => kind.isMachine || slotsOf(kind).length > 0);
    const options = holders.map(([type]): Option => [type, words.nameOf(type)]);
    return menu(words.wrap, options, (type) =>
      workspace.change((edited) =>
        wrap(edited, place.path, edited.source.print(starterOf(edited, brain.kinds.get(type) as Shape))),
      ),
    );
  }

  private breakpoint(place: Place, role: Role): HTMLElement {
    const { workspace } = this;
    const box = checkbox(workspace.words.breakHere, false, () => toggleBreakpoint(workspace));
    this.onChange(
      () => ((box.firstChild as HTMLInputElement).checked = workspace.document.breakpoints.has(idOf(place.path))),
    );
    const { runner, words } = workspace;
    const scope =
      role === 'state' && checkbox(words.anyAgent, runner.breaksForAnyone, (isSet) => (runner.breaksForAnyone = isSet));
    return html('div', 'row', box, scope);
  }
}
