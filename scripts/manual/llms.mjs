// The manual as plain text for AI assistants: llms.txt, which lists it, and files that hold many pages each.
import { PAGES, contentsOf, englishOf, read } from './pages.mjs';
import { relativeTo, sitePathOf, withSiteLinks } from './site-pages.mjs';

const BRAINS = 'docs/guides/brains.md';
const BRAIN_PAGES = [
  BRAINS,
  'docs/reference/brain-reference.md',
  'docs/reference/expressions.md',
  'docs/guides/senses.md',
  'docs/guides/tactics.md',
  'docs/guides/ready-made-brains.md',
];

const fromRoot = (page, text) => withSiteLinks(page, (path) => path, text);
const joined = (pages) => pages.map((page) => `<!-- ${sitePathOf(page)} -->\n${fromRoot(page)}`).join('\n');

function index(groups) {
  const summary = read('README.md').split('\n\n')[2].replaceAll('\n', ' ');
  const [, rules] = /^## Rules that are easy to miss\n\n([^]*?)\n\n## /m.exec(read(BRAINS));
  const item = ({ title, page, topic }) => `- [${title}](${sitePathOf(page)}): ${topic}`;
  const parts = [
    '# miniwits',
    `> ${summary}`,
    'Before you write a brain, read llms-brains.txt. Use only the nodes, fields and functions that it lists.',
    fromRoot(BRAINS, rules),
    '## Many pages in one file',
    '- [Brains](llms-brains.txt): Every node, field and expression, with examples\n' +
      '- [The whole manual](llms-full.txt): Every page below, and the API of the main entry point',
    ...groups.flatMap(({ title, rows }) => [`## ${title}`, rows.map(item).join('\n')]),
  ];
  return `${parts.join('\n\n')}\n`;
}

/** The files by path. They include each English page as Markdown, which llms.txt links to. */
export function assistantFiles() {
  const groups = contentsOf('README.md');
  const listed = groups.flatMap(({ rows }) => rows.map(({ page }) => page));
  const english = PAGES.filter((page) => englishOf(page) === page);
  return [
    ['llms.txt', index(groups)],
    ['llms-brains.txt', joined(BRAIN_PAGES)],
    ['llms-full.txt', joined(['README.md', ...listed, 'docs/reference/api/miniwits.md'])],
    ...english.map((page) => [sitePathOf(page), withSiteLinks(page, relativeTo(page))]),
  ];
}
