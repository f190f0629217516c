// The buttons for the brain's sections, such as its variables and its skills, and for its own settings.
import { button, html } from '../../inspector/dom.js';
import { sectionsOf } from '../brain/parts.js';
import { idOf, type Path } from '../text/items.js';
import type { Workspace } from '../workspace.js';

/** These come first. The rest follow in the schema's order. */
const FIRST = ['vars', 'senses', 'skills', 'queries', 'trees'];

export class Sections {
  readonly element = html('div', 'sections');
  private readonly buttons: { path: Path; element: HTMLElement; count: HTMLElement }[];

  constructor(private readonly workspace: Workspace) {
    const { brain, words } = workspace;
    const rank = (key: string): number => (FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length);
    const paths = sectionsOf(brain)
      .sort((a, b) => rank(a) - rank(b))
      .map((key) => [key]);
    this.buttons = [...paths, []].map((path) => {
      const label = path.length === 0 ? words.settings : words.nameOf(path[0], true);
      const element = this.element.appendChild(button(label, () => workspace.select(path), { 'aria-label': label }));
      return { path, element, count: element.appendChild(html('small')) };
    });
  }

  update(): void {
    const { brain, selection, faults } = this.workspace;
    for (const { path, element, count } of this.buttons) {
      element.ariaPressed = String(idOf(path) === idOf(selection));
      if (path.length === 0) continue;
      element.classList.toggle(
        'faulty',
        faults.some((fault) => fault.path?.[0] === path[0]),
      );
      count.textContent = String(brain.keysAt(...path).length || '');
    }
  }
}
