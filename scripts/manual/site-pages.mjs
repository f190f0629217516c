// Turns the pages, which are written to be read in the repository, into those of the site.
import { posix } from 'node:path';
import { PAGES, chineseOf, englishOf, headingsOf, replaceHeadings, replaceLinks } from './pages.mjs';

/** Where the site's Markdown is put for VitePress. */
export const STAGE = 'target/manual';

/** A page's path within one language of the site. */
export const sitePathOf = (page) =>
  englishOf(page).replace('docs/', '').replace('README', 'index').replace('CHANGELOG', 'changelog');

/** Both languages use the English anchors, so that changing the language keeps the reader's place. */
function englishAnchor(page, anchor) {
  const number = headingsOf(page).findIndex((heading) => heading.anchor === anchor);
  return headingsOf(englishOf(page))[number].anchor;
}

/** A page's text with the site's links. `locate` turns a path within the language into the link's address. */
export function withSiteLinks(page, locate, text) {
  const toSite = ({ isImage, label, target, anchor }) => {
    if (isImage) return `![${label}](${locate(target.replace('docs/', ''))})`;
    // The site does not hold the rest of the repository.
    if (!PAGES.includes(target)) return label;
    return `[${label}](${locate(sitePathOf(target))}${anchor && `#${englishAnchor(target, anchor)}`})`;
  };
  return replaceLinks(page, toSite, text);
}

/** For `withSiteLinks`: addresses that are relative to the page. */
export const relativeTo = (page) => (path) => posix.relative(posix.dirname(sitePathOf(page)), path);

function stagedText(page) {
  const anchors = headingsOf(englishOf(page));
  const text = replaceHeadings(withSiteLinks(page, relativeTo(page)), (line, at) => `${line} {#${anchors[at].anchor}}`);
  // The site has a menu for the language.
  return text.replace(/^.*English.* · .*简体中文.*\n/m, '');
}

/** The site's pages by path. A page with no Chinese version is there in English, so that search finds it. */
export function sitePages() {
  const untranslated = (page) => stagedText(page).replace('\n', '\n\n::: info 本页只有英文版\n:::\n');
  return PAGES.filter((page) => englishOf(page) === page).flatMap((page) => [
    [sitePathOf(page), stagedText(page)],
    [`zh/${sitePathOf(page)}`, chineseOf(page) ? stagedText(chineseOf(page)) : untranslated(page)],
  ]);
}
