import { blocksOf } from '../../scripts/manual/pages.mjs';

/** The code of each block of one language, in a page of docs/. */
export function examplesIn(page, language) {
  return blocksOf(`docs/${page}`)
    .filter((block) => block.language === language)
    .map(({ code }) => code);
}
