// Chooses the language, and puts its words on the page.
import { element } from './dom.js';
import { CHINESE, ENGLISH, type Words } from './words.js';

let isChinese = /^zh\b/i.test(navigator.language);

export function words(): Words {
  return isChinese ? CHINESE : ENGLISH;
}

export function fillIn(template: string, values: Record<string, string | number>): string {
  return template.replace(/\{(\w+)\}/g, (_, name: string) => `${values[name]}`);
}

/** Both languages group digits in the same way. */
export const formatCount = new Intl.NumberFormat('en', { maximumFractionDigits: 0 }).format;

/** Fills in every element that names a word in `data-text` or `data-label`. */
export function translatePage(): void {
  document.documentElement.lang = isChinese ? 'zh-Hans' : 'en';
  for (const target of document.querySelectorAll<HTMLElement>('[data-text]')) {
    target.textContent = words()[target.dataset.text as keyof Words];
  }
  for (const target of document.querySelectorAll<HTMLElement>('[data-label]')) {
    target.setAttribute('aria-label', words()[target.dataset.label as keyof Words]);
  }
}

/** `onChange` is for text that has values in it, which its owner must write again. */
export function offerLanguages(onChange: () => void): void {
  element('language').addEventListener('click', () => {
    isChinese = !isChinese;
    translatePage();
    onChange();
  });
}
