import { readdirSync, readFileSync } from 'node:fs';

/** The npm packages in some of esbuild's results, which were built with `metafile`. */
export function librariesIn(...results) {
  const paths = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  return [...new Set(paths.flatMap((path) => /.*node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []))].sort();
}

/** The licences of the npm packages that a bundle contains. */
export function noticesOf(bundle, libraries) {
  const texts = libraries.map((name) => {
    const read = (file) => readFileSync(`node_modules/${name}/${file}`, 'utf8');
    const licence = readdirSync(`node_modules/${name}`).find((file) => file.startsWith('LICENSE'));
    return `--- ${name} ${JSON.parse(read('package.json')).version} ---\n\n${read(licence).trim()}\n`;
  });
  return [`${bundle} contains these libraries.\n`, ...texts].join('\n');
}
