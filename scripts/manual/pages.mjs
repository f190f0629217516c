// Reads the manual's Markdown. A page is named by its path in the repository.
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../', import.meta.url));

const FENCED = /^```(\w*)\n([^]*?)^```$/gm;
const HEADING = /^(#+) (.*)$/gm;
const LOCAL_LINK = /(!?)\[((?:`[^`]*`|[^[\]`])*)\]\((?!\w+:)([^)#]*)#?([^)]*)\)/g;

export const PAGES = [
  'README.md',
  'README.zh-CN.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true })
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name.replaceAll('\\', '/')}`)
    .sort(),
];

export const read = (page) => readFileSync(join(ROOT, page), 'utf8').replaceAll('\r\n', '\n');

export const englishOf = (page) => page.replace('.zh-CN', '').replace('docs/zh/', 'docs/');

/** The Chinese version of an English page, or undefined. */
export const chineseOf = (page) => PAGES.find((other) => other !== page && englishOf(other) === page);

export function blocksOf(page) {
  const text = read(page);
  return Array.from(text.matchAll(FENCED), ({ 1: language, 2: code, index }) => ({
    language,
    code,
    place: `${page}:${text.slice(0, index).split('\n').length}`,
  }));
}

/** Like `replace`, but leaves the blocks of code alone. */
function replaceInProse(text, pattern, replacer) {
  const pieces = text.split(/(^```[^]*?^```$)/m);
  return pieces.map((piece, at) => (at % 2 === 0 ? piece.replace(pattern, replacer) : piece)).join('');
}

const headings = new Map();

/** Each `{ level, title, anchor }`, with the anchor that GitHub gives it. */
export function headingsOf(page) {
  if (headings.has(page)) return headings.get(page);
  const counts = new Map();
  const found = Array.from(read(page).replace(FENCED, '').matchAll(HEADING), ([, marks, title]) => {
    const slug = title
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-');
    const earlier = counts.get(slug) ?? 0;
    counts.set(slug, earlier + 1);
    return { level: marks.length, title, anchor: earlier === 0 ? slug : `${slug}-${earlier}` };
  });
  headings.set(page, found);
  return found;
}

/** `replacer` gets a heading's line and its number. */
export function replaceHeadings(text, replacer) {
  let number = 0;
  return replaceInProse(text, HEADING, (line) => replacer(line, number++));
}

/** `replacer` gets each link to a file of the repository, as `{ source, isImage, label, target, anchor }`. */
export function replaceLinks(page, replacer, text = read(page)) {
  return replaceInProse(text, LOCAL_LINK, (source, mark, label, path, anchor) => {
    const target = path === '' ? page : posix.join(posix.dirname(page), path);
    return replacer({ source, isImage: mark === '!', label, target, anchor });
  });
}

export function linksOf(page, text = read(page)) {
  const links = [];
  replaceLinks(page, (link) => links.push(link), text);
  return links;
}

/** The links of a page whose file or heading does not exist. */
export function deadLinksOf(page, text = read(page)) {
  const isAlive = ({ target, anchor }) =>
    existsSync(join(ROOT, target)) && (anchor === '' || headingsOf(target).some((each) => each.anchor === anchor));
  return linksOf(page, text)
    .filter((link) => !isAlive(link))
    .map(({ source }) => `${page}: ${source}`);
}

/** The table of contents at the end of a README, as a list of `{ title, rows: [{ title, page, topic }] }`. */
export function contentsOf(readme) {
  const groups = read(readme).split(/^### /m).slice(1);
  return groups.map((text) => ({
    title: text.slice(0, text.indexOf('\n')),
    rows: Array.from(text.matchAll(/^\| \[(.*?)\]\((.*?)\) \| (.*) \|$/gm), ([, title, page, topic]) => ({
      title,
      page,
      topic,
    })),
  }));
}
