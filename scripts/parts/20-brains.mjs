// The typed builder, and the ready-made brains as code and as JSON.
import { mkdirSync, writeFileSync } from 'node:fs';
import { bundleEntry } from '../bundling.mjs';

export default async function buildBrains() {
  await bundleEntry('brains', 'js/brains/index.ts');
  mkdirSync('pkg/brains', { recursive: true });
  for (const [name, brain] of Object.entries(await import('../../pkg/brains.js'))) {
    if (!name.endsWith('Brain')) continue;
    writeFileSync(`pkg/brains/${name.slice(0, -'Brain'.length)}.json`, `${JSON.stringify(brain, null, 2)}\n`);
  }
}
