// The types of the global that script tags define.
import { readdirSync, writeFileSync } from 'node:fs';

export default function declareGlobal() {
  const names = readdirSync('pkg').flatMap((file) => file.match(/^(?!index\.)(.*)\.global\.js$/)?.[1] ?? []);
  const members = names.map((name) => `  ${name}: typeof import('./${name}.js');\n`).join('');
  writeFileSync('pkg/global.d.ts', `declare const miniwits: typeof import('./index.js') & {\n${members}};\n`);
}
