// The controls for any value of a brain, by what the schema says of it.
import { button, html, iconButton } from '../../inspector/dom.js';
import type { Brain } from '../brain/brain.js';
import { addPoint } from '../brain/curves.js';
import { ruleOf, titleOf } from '../brain/graph.js';
import { keysForMap } from '../brain/names.js';
import { roleAt, slotsOf } from '../brain/parts.js';
import { remove } from '../brain/placing.js';
import { jsonOf, typedOf } from '../brain/scalars.js';
import type { Shape } from '../brain/shape.js';
import { addMember, changeKind, starterOf } from '../brain/starters.js';
import { suggest } from '../brain/suggestions.js';
import type { Edit } from '../text/edit.js';
import { lastOf, parentOf, type Item, type Key, type Path } from '../text/items.js';
import { helpFor } from '../words/glossary.js';
import type { Workspace } from '../workspace.js';
import { withSuggestions } from './choices.js';
import { CurvePlot } from './curve-plot.js';
import { select, textInput, type Option } from './widgets.js';

/** A form would be slow, and no use, with more members of one list or map. The text has them all. */
const MAX_MEMBERS = 200;

/** Where a control's value is. Renaming changes its key, so that the controls inside it need not be made anew. */
export class Place {
  constructor(
    private readonly parent: Place | Path,
    public key: Key,
  ) {}

  get path(): Path {
    return [...(this.parent instanceof Place ? this.parent.path : this.parent), this.key];
  }
}

/** What the controls need of their form. */
export interface FormHost {
  readonly workspace: Workspace;
  /** Runs a change that the controls show already, so that the form is not made anew under the user's hands. */
  quietly(change: () => void): void;
  rebuild(): void;
  /** `refresh` is called after each change of the brain. */
  onChange(refresh: () => void): void;
  /** An element that shows the faults at a place, and those inside it that have no such element of their own. */
  faultsAt(place: Place): HTMLElement;
}

export class Fields {
  private readonly workspace: Workspace;

  constructor(private readonly host: FormHost) {
    this.workspace = host.workspace;
  }

  private itemAt(place: Place): Item | undefined {
    return this.workspace.brain.at(place.path);
  }

  private change(edit: (brain: Brain<Edit>) => unknown, isTyping = false): void {
    this.workspace.change((brain) => (edit(brain), this.workspace.selection), isTyping);
  }

  /** The rows of a record: a part, a section, or an object inside one. `path` is empty for the brain itself. */
  record(owner: Place | undefined, general: Shape, skipped: readonly string[] = []): HTMLElement[] {
    const { brain, words } = this.workspace;
    const item = brain.at(owner?.path ?? []);
    const shape = general.of(item);
    const union = shape.union ?? shape;
    const isPart = owner !== undefined && roleAt(brain, owner.path) !== undefined;
    // The graph shows a part's nodes.
    const drawn = isPart
      ? slotsOf(shape)
          .filter(([, { element }]) => element?.form !== 'record')
          .map(([key]) => key)
      : [];
    const hidden = [...skipped, ...drawn, '$schema', union.tag];
    const placeOf = (key: string): Place => new Place(owner ?? [], key);
    const rows = [...shape.fields]
      .filter(([key]) => !hidden.includes(key))
      .map(([key, field]) => this.row(placeOf(key), shape, field));
    const strays = (shape.tag === undefined ? (item?.keys ?? []) : []).filter((key) => !shape.fields.has(key));
    const strayRows = strays.map((key) =>
      html(
        'div',
        'field',
        html('label', '', key),
        this.remover(placeOf(key), words.remove),
        this.host.faultsAt(placeOf(key)),
      ),
    );
    const kind =
      owner && union.tag !== undefined && !isPart
        ? [html('div', 'field', html('label', '', words.kind), this.kind(owner, union))]
        : [];
    const plot = owner && shape.name === 'Consideration' ? [this.plot(owner)] : [];
    return [...kind, ...plot, ...rows, ...strayRows] as HTMLElement[];
  }

  /** Chooses among the variants of a node, or of another tagged record. */
  kind(place: Place, union: Shape): HTMLElement {
    const { words } = this.workspace;
    const options = [...union.variants.keys()].map((name): Option => [name, words.nameOf(name)]);
    return select(words.kind, options, this.itemAt(place)?.textOf(union.tag as string) ?? '', (name) =>
      this.change((brain) => {
        if (brain.at(place.path)?.kind !== 'object') brain.source.set(place.path, {});
        changeKind(brain, place.path, union.variants.get(name) as Shape);
      }),
    );
  }

  private row(place: Place, owner: Shape, shape: Shape): HTMLElement {
    const { words, language } = this.workspace;
    const key = String(place.key);
    const [name, isRequired] = [words.nameOf(key), owner.required.includes(key)];
    const help = helpFor(language, owner, key);
    const label = html('label', { title: `${key}\n${help}`, class: isRequired ? 'required' : undefined }, name);
    const isBlock = shape.form === 'record' || shape.form === 'map' || shape.form === 'list';
    const control = this.control(place, shape, name, isRequired);
    if (!isBlock) label.addEventListener('click', () => (control.querySelector('input') ?? control).focus());
    const clear =
      shape.form === 'record' && !isRequired && this.itemAt(place) && this.remover(place, `${words.remove} ${name}`);
    return html(
      'div',
      { class: isBlock ? 'field block' : 'field', 'data-help': help },
      label,
      clear,
      control,
      this.host.faultsAt(place),
    );
  }

  control(place: Place, shape: Shape, label: string, isRequired: boolean): HTMLElement {
    const { words } = this.workspace;
    const item = this.itemAt(place);
    if (shape.form === 'scalar') return this.scalar(place, shape, label, isRequired);
    if (shape.form === 'choice') return this.choice(place, shape, label, isRequired);
    if (shape.form === 'map' || shape.form === 'list') return this.members(place, shape, label);
    if (item === undefined || item.kind === 'null')
      return button(words.add, () => this.change((brain) => brain.source.set(place.path, starterOf(brain, shape))), {
        class: 'add',
      });
    return shape.form === 'node'
      ? this.link(place, titleOf(item, words))
      : html('div', 'record', ...this.record(place, shape));
  }

  private link(place: Place, title: string): HTMLElement {
    return button(`${title} ›`, () => this.workspace.reveal(place.path), { class: 'link' });
  }

  private remover(place: Place, label: string): HTMLElement {
    return iconButton('close', label, () => this.change((brain) => remove(brain, place.path)));
  }

  private choice(place: Place, { choices }: Shape, label: string, isRequired: boolean): HTMLElement {
    const { words } = this.workspace;
    const values: (string | boolean)[] = choices.length > 0 ? choices : [true, false];
    const options = values.map((value): Option => [JSON.stringify(value), words.nameOf(String(value))]);
    const present = JSON.stringify(this.itemAt(place)?.value ?? undefined) ?? '';
    const element = select(label, isRequired ? options : [['', words.usual], ...options], present, (json) =>
      this.host.quietly(() =>
        this.change(({ source }) => (json === '' ? source.remove(place.path, true) : source.write(place.path, json))),
      ),
    );
    return element;
  }

  private scalar(place: Place, shape: Shape, label: string, isRequired: boolean): HTMLElement {
    const { workspace, host } = this;
    const input = textInput(label);
    input.value = typedOf(workspace.document.text, this.itemAt(place), shape);
    const problem = html('p', 'problem');
    input.addEventListener('input', () => {
      const json = input.value.trim() === '' ? '' : jsonOf(input.value, shape);
      problem.textContent =
        json !== undefined ? '' : shape.types.has('number') ? workspace.words.needsNumber : workspace.words.needsJson;
      if (json) host.quietly(() => this.change(({ source }) => source.write(place.path, json), true));
    });
    // An empty field is cleared only once it is left, or retyping a value would move its key.
    input.addEventListener('change', () => {
      if (input.value.trim() !== '' || !this.itemAt(place)) return;
      if (!isRequired) return host.quietly(() => this.change(({ source }) => source.remove(place.path, true)));
      input.value = typedOf(workspace.document.text, this.itemAt(place), shape);
    });
    const combo = withSuggestions(input, (typed) =>
      place.key === 'comment' ? [] : suggest(workspace.brain, place.path, typed),
    );
    combo.append(problem);
    return combo;
  }

  /** The field for a map's key. */
  name(place: Place): HTMLElement {
    const { workspace, host } = this;
    const input = textInput(workspace.words.name);
    input.value = String(place.key);
    input.className = 'name';
    input.addEventListener('change', () => {
      const name = input.value.trim();
      const isTaken = name !== place.key && workspace.brain.keysAt(...parentOf(place.path)).includes(name);
      if (isTaken) workspace.notify(workspace.words.nameTaken(name), true);
      if (isTaken || name === '' || name === place.key) return void (input.value = String(place.key));
      const { path } = place;
      place.key = name;
      host.quietly(() => workspace.rename(path, name));
    });
    const keys = (): string[] => keysForMap(workspace.brain, parentOf(place.path));
    return withSuggestions(input, () => keys().map((label) => ({ label, from: 0, text: label, isWhole: true })));
  }

  private members(place: Place, shape: Shape, label: string): HTMLElement {
    const { words } = this.workspace;
    const members = this.itemAt(place)?.children ?? [];
    const rows = members
      .slice(0, MAX_MEMBERS)
      .map((item, at) => this.member(new Place(place, item.key), item, at, shape.element as Shape));
    const addOne = (): void => {
      const owner = parentOf(place.path);
      if (this.workspace.brain.shapeAt(owner)?.name === 'Consideration')
        return this.change(({ source }) => addPoint(source, owner));
      this.workspace.change((brain) => {
        const path = addMember(brain, place.path);
        return roleAt(brain, path) === 'transition' ? path : this.workspace.selection;
      });
    };
    const adder =
      members.length < shape.maxItems &&
      button(words.add, addOne, { class: 'add', 'aria-label': `${words.add} ${label}` });
    return html(
      'div',
      'members',
      ...rows,
      members.length > MAX_MEMBERS && html('p', 'muted', words.more(members.length - MAX_MEMBERS)),
      adder,
    );
  }

  private member(place: Place, item: Item, at: number, shape: Shape): HTMLElement {
    const { brain, words } = this.workspace;
    const role = roleAt(brain, place.path);
    const isNamed = typeof place.key === 'string';
    const raise =
      !isNamed &&
      at > 0 &&
      iconButton('up', words.raise, () => this.change(({ source }) => source.reorder(place.path, at - 1)));
    const buttons = [raise, this.remover(place, words.remove)];
    if (role !== undefined) {
      const title =
        role === 'transition'
          ? `→ ${item.textOf('to')} · ${ruleOf(item, words)}`
          : isNamed || role !== 'node'
            ? String(place.key)
            : titleOf(item, words);
      return html('div', 'member', html('div', 'line', this.link(place, title), ...buttons), this.host.faultsAt(place));
    }
    const name = isNamed && this.name(place);
    const control = this.control(
      place,
      shape,
      isNamed ? words.value : `${lastOf(parentOf(place.path))} ${at + 1}`,
      true,
    );
    const isInline = shape.form === 'scalar' || shape.form === 'choice';
    const head = html(
      'div',
      'line',
      name || (!isInline && html('b', '', `${at + 1}`)),
      isInline && control,
      ...buttons,
    );
    return html('div', isInline ? 'member' : 'member card', head, !isInline && control, this.host.faultsAt(place));
  }

  private plot(place: Place): SVGElement {
    const { host } = this;
    const plot = new CurvePlot(
      this.workspace.words.curveHint,
      (bend) => host.quietly(() => this.change(({ source }) => bend(source, place.path), true)),
      () => host.rebuild(),
    );
    host.onChange(() => plot.show(this.itemAt(place) as Item));
    return plot.element;
  }
}
