import { readFileSync } from 'node:fs';

/** The code of each block of one language, in a page of docs/. */
export function examplesIn(page, language) {
  const text = readFileSync(new URL(`../../docs/${page}`, import.meta.url), 'utf8');
  return Array.from(text.matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\`$`, 'gm')), ([, code]) => code);
}
