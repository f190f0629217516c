// Assembles pkg/ and dist/ by running each file of parts/ in order, and prints the runtime's size. Arguments pick parts
// by name, and the others' output is then kept.
import { readdirSync, rmSync } from 'node:fs';
import { BUILDS, PRESETS } from './presets.mjs';
import { runtimeSize } from './sizes.mjs';

function printSizes() {
  const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`.padStart(9);
  for (const preset of PRESETS) {
    for (const build of BUILDS) {
      const { raw, packed, withShim } = runtimeSize(preset, build);
      const sizes = `${kilobytes(raw)} wasm ${kilobytes(packed)} brotli ${kilobytes(withShim)} with the shim`;
      console.log(`${preset.padEnd(8)} ${build.padEnd(8)} ${sizes}`);
    }
  }
}

const wanted = process.argv.slice(2);
if (wanted.length === 0) for (const folder of ['pkg', 'dist']) rmSync(folder, { recursive: true, force: true });
for (const part of readdirSync('scripts/parts').sort()) {
  if (wanted.length === 0 || wanted.some((name) => part.includes(name)))
    await (await import(`./parts/${part}`)).default();
}
printSizes();
