// Small controls that several parts of the editor use.
import { html } from '../../inspector/dom.js';

export type Option = readonly [value: string, label: string];

export function select(
  label: string,
  options: readonly Option[],
  value: string,
  onChange: (value: string) => void,
): HTMLSelectElement {
  const element = html(
    'select',
    { 'aria-label': label },
    ...options.map(([value, label]) => html('option', { value }, label)),
  );
  element.value = value;
  element.addEventListener('change', () => onChange(element.value));
  return element;
}

/** A list of commands, which always shows its label. */
export function menu(label: string, options: readonly Option[], onChoose: (value: string) => void): HTMLSelectElement {
  const element = select(label, [['', label], ...options], '', (value) => {
    element.value = '';
    onChoose(value);
  });
  element.className = 'menu';
  element.options[0].hidden = true;
  return element;
}

export const textInput = (label: string, placeholder?: string): HTMLInputElement =>
  html('input', {
    type: 'text',
    'aria-label': label,
    placeholder,
    spellcheck: 'false',
    autocapitalize: 'off',
    autocomplete: 'off',
  });

/** Tells whether any of some values differs from what it was at the last call, so that a view can skip its work. */
export class Memo {
  private last: readonly unknown[] = [];

  hasChanged(...values: unknown[]): boolean {
    const isSame = values.length === this.last.length && values.every((value, at) => value === this.last[at]);
    this.last = values;
    return !isSame;
  }
}
