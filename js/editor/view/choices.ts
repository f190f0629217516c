// The list of suggestions under a field. With it, an expression can be built by mouse alone.
import { html } from '../../inspector/dom.js';
import type { Suggestion } from '../brain/suggestions.js';

const MAX_SHOWN = 80;

/** `suggest` is given the text before the cursor. Taking a suggestion counts as typing it. */
export function withSuggestions(input: HTMLInputElement, suggest: (typed: string) => Suggestion[]): HTMLElement {
  const list = html('div', { class: 'choices', role: 'listbox', hidden: '' });
  let shown: Suggestion[] = [];
  let active = -1;

  function open(isTyping: boolean): void {
    const typed = input.value.slice(0, input.selectionStart ?? undefined);
    const fits = ({ label, from }: Suggestion): boolean =>
      label.toLowerCase().includes(typed.slice(from).replace("'", '').toLowerCase());
    // Until something is typed, whole values are offered in place of the present one.
    const isOffered = (each: Suggestion): boolean =>
      (each.from === 0 && !isTyping) || (fits(each) && each.text.trim() !== typed.slice(each.from));
    shown = suggest(typed).filter(isOffered).slice(0, MAX_SHOWN);
    active = -1;
    list.replaceChildren(...shown.map(({ label }) => html('span', { role: 'option' }, label)));
    setOpen(shown.length > 0);
  }

  function setOpen(isOpen: boolean): void {
    list.hidden = !isOpen;
    input.ariaExpanded = String(isOpen);
    if (isOpen) list.scrollIntoView({ block: 'nearest' });
  }

  function take({ from, text, isWhole }: Suggestion): void {
    const cursor = input.selectionStart ?? input.value.length;
    const rest = /^[\p{L}\p{N}_]*/u.exec(input.value.slice(cursor))?.[0].length ?? 0;
    input.setRangeText(text, from, isWhole ? input.value.length : cursor + rest, 'end');
    input.dispatchEvent(new Event('input'));
    if (!isWhole) return;
    setOpen(false);
    input.dispatchEvent(new Event('change'));
  }

  input.role = 'combobox';
  input.addEventListener('click', () => open(false));
  input.addEventListener('input', () => open(true));
  input.addEventListener('blur', () => setOpen(false));
  input.addEventListener('keydown', (event) => {
    const { key, isComposing } = event;
    if (isComposing || (list.hidden && key !== 'ArrowDown')) return;
    if (list.hidden) {
      open(false);
    } else if (key === 'ArrowDown' || key === 'ArrowUp') {
      active =
        (Math.max(active, key === 'ArrowUp' ? 0 : -1) + (key === 'ArrowUp' ? shown.length - 1 : 1)) % shown.length;
      Array.from(list.children).forEach((option, at) => (option.ariaSelected = String(at === active)));
      list.children[active].scrollIntoView({ block: 'nearest' });
    } else if ((key === 'Enter' || key === 'Tab') && active >= 0) {
      take(shown[active]);
    } else {
      if (key === 'Escape' || key === 'Enter') setOpen(false);
      if (key !== 'Escape') return;
    }
    event.preventDefault();
  });
  // The field keeps the focus.
  list.addEventListener('mousedown', (event) => event.preventDefault());
  list.addEventListener('click', ({ target }) => {
    const at = Array.from(list.children).indexOf(target as Element);
    if (at >= 0) take(shown[at]);
  });
  return html('div', 'combo', input, list);
}
