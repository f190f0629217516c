// The inspector, which is for browsers only, and the notices of the layout libraries inside it.
import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { bundleEntry } from '../bundling.mjs';
import { noticesOf } from '../notices.mjs';

const LIBRARIES = ['@dagrejs/dagre', '@dagrejs/graphlib', 'd3-hierarchy'];

export default async function buildInspector() {
  execFileSync(process.execPath, ['node_modules/typescript/bin/tsc', '-p', 'js/inspector'], { stdio: 'inherit' });
  await bundleEntry('inspector', 'js/inspector/index.ts', { minigame: false, siblings: ['debug', 'replay'] });
  writeFileSync('pkg/inspector.LICENSE.txt', noticesOf('miniwits/inspector', LIBRARIES));
}
