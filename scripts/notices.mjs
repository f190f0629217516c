import { readdirSync, readFileSync } from 'node:fs';

/** The licences of the npm packages that a bundle contains. */
export function noticesOf(bundle, libraries) {
  const texts = libraries.map((name) => {
    const read = (file) => readFileSync(`node_modules/${name}/${file}`, 'utf8');
    const licence = readdirSync(`node_modules/${name}`).find((file) => file.startsWith('LICENSE'));
    return `--- ${name} ${JSON.parse(read('package.json')).version} ---\n\n${read(licence).trim()}\n`;
  });
  return [`${bundle} contains these libraries.\n`, ...texts].join('\n');
}
