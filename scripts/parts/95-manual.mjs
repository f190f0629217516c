// The manual as a site beside the demo, with its text for AI assistants.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'vitepress';
import { assistantFiles } from '../manual/llms.mjs';
import { PAGES, deadLinksOf } from '../manual/pages.mjs';
import { STAGE, sitePages } from '../manual/site-pages.mjs';

function writeAll(folder, files) {
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

export default async function buildManual() {
  const dead = PAGES.flatMap((page) => deadLinksOf(page));
  if (dead.length > 0) throw new Error(`the manual has dead links:\n${dead.join('\n')}`);

  rmSync(STAGE, { recursive: true, force: true });
  writeAll(STAGE, sitePages());
  for (const language of ['', 'zh']) cpSync('docs/images', join(STAGE, language, 'images'), { recursive: true });
  await build('scripts/manual');
  writeAll('dist/www/manual', assistantFiles());
}
