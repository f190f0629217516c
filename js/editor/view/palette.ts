// What can be added: each kind of node in the schema, the game's actions and conditions, and the brain's own skills.
import { html } from '../../inspector/dom.js';
import { namesForField, sectionFor } from '../brain/names.js';
import type { Clip } from '../brain/placing.js';
import { starterOf } from '../brain/starters.js';
import { print } from '../text/print.js';
import { helpFor } from '../words/glossary.js';
import type { Workspace } from '../workspace.js';
import type { Canvas } from './canvas.js';
import { add } from './commands.js';
import { FAMILIES, familyOf, type Family } from './families.js';
import { Memo, textInput } from './widgets.js';

interface Offer {
  readonly family: Family;
  readonly label: string;
  /** In smaller letters: its type, where the label is something else. */
  readonly note: string;
  readonly help: string;
  clipOf(): Clip;
}

function offersOf(workspace: Workspace): Offer[] {
  const { brain, words, language } = workspace;
  const state: Offer = {
    family: 'models',
    label: words.nameOf('State'),
    note: '',
    help: words.stateHelp,
    clipOf: () => ({ role: 'state', text: '{}' }),
  };
  return [...brain.kinds].flatMap(([type, kind]) => {
    const help = helpFor(language, kind);
    const clipOf = (fields?: object) => (): Clip => {
      const starter = starterOf(workspace.brain, kind) as object;
      // With neither `when` nor a name it would be a fault, which the schema does not say.
      const needed = type === 'Condition' && !fields ? { when: true } : {};
      return { role: 'node', isNew: true, text: print({ ...starter, ...needed, ...fields }) };
    };
    const [label, family] = [words.nameOf(type), familyOf(kind)];
    const own: Offer = { family, label, note: label === type ? '' : type, help, clipOf: clipOf() };
    const isGames = type === 'Action' || type === 'Condition';
    const key = isGames ? 'name' : kind.required.find((field) => sectionFor(brain, type, field));
    const named = (key === undefined ? [] : namesForField(brain, type, key)).map((name): Offer => ({
      family: 'game',
      label: name,
      note: label,
      help,
      clipOf: clipOf({ [key as string]: name }),
    }));
    return [own, ...(kind.isMachine ? [state] : []), ...named];
  });
}

export class Palette {
  readonly element: HTMLElement;
  readonly search: HTMLInputElement;
  private readonly list = html('div', 'offers');
  private readonly memo = new Memo();
  private readonly buttons = new Map<string, HTMLElement>();
  private offers: Offer[] = [];
  private found: Offer[] = [];

  constructor(
    private readonly workspace: Workspace,
    private readonly canvas: Canvas,
  ) {
    const { words } = workspace;
    this.search = textInput(words.search, words.search);
    this.search.addEventListener('input', () => this.list.replaceChildren(...this.groups()));
    this.search.addEventListener(
      'keydown',
      ({ key, isComposing }) => key === 'Enter' && !isComposing && this.found[0] && this.take(this.found[0]),
    );
    this.element = html('div', 'palette', this.search, this.list);
  }

  /** It follows the checks, and not each keystroke. */
  update(): void {
    if (!this.memo.hasChanged(this.workspace.faults)) return;
    const [before, offers] = [this.offers, offersOf(this.workspace)];
    if (JSON.stringify(before) === JSON.stringify(offers)) return;
    this.offers = offers;
    this.list.replaceChildren(...this.groups());
  }

  private take(offer: Offer): void {
    add(this.workspace, offer.clipOf());
    this.canvas.element.focus({ preventScroll: true });
    if (this.search.value === '') return;
    this.search.value = '';
    this.list.replaceChildren(...this.groups());
  }

  private groups(): HTMLElement[] {
    const { words } = this.workspace;
    const query = this.search.value.trim().toLowerCase();
    const has = (text: string): boolean => text.toLowerCase().includes(query);
    const rank = ({ label, note, help }: Offer): number =>
      [label.toLowerCase().startsWith(query), has(label), has(note), has(help)].indexOf(true);
    this.found = this.offers.filter((offer) => rank(offer) >= 0).sort((a, b) => rank(a) - rank(b));
    if (query !== '')
      return this.found.length > 0
        ? this.found.map((offer) => this.buttonFor(offer))
        : [html('p', 'empty', words.nothingFound)];
    return FAMILIES.flatMap((family) => {
      const buttons = this.found.filter((offer) => offer.family === family).map((offer) => this.buttonFor(offer));
      return buttons.length === 0 ? [] : [html('h3', '', words.families[family]), ...buttons];
    });
  }

  /** A button outlasts changes to the list, which may come while it is pressed. */
  private buttonFor(offer: Offer): HTMLElement {
    const key = JSON.stringify(offer);
    if (!this.buttons.has(key)) this.buttons.set(key, this.makeButton(offer));
    return this.buttons.get(key) as HTMLElement;
  }

  private makeButton(offer: Offer): HTMLElement {
    const { family, label, note, help } = offer;
    const attributes = { type: 'button', class: 'offer', 'data-family': family, title: help, 'aria-label': label };
    const button = html('button', attributes, html('span', '', label), note && html('small', '', note));
    button.addEventListener('pointerdown', (event) => {
      if (event.button === 0) this.canvas.offer(event, label, offer.clipOf(), () => this.take(offer));
    });
    // A click by the keyboard has a detail of 0, and no pointerdown before it.
    button.addEventListener('click', ({ detail }) => detail === 0 && this.take(offer));
    return button;
  }
}
