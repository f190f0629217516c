// What a game ships, in bytes.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { brotliCompressSync } from 'node:zlib';
import { miniGameFolder, wasmFile } from './presets.mjs';

const PKG = fileURLToPath(new URL('../pkg', import.meta.url));
const sizeOf = (...path) => statSync(join(PKG, ...path)).size;

/** One build as it is, after brotli, and after brotli with the shim. */
export function runtimeSize(preset, build) {
  const [file, folder] = [wasmFile(preset, build), miniGameFolder(preset)];
  const [raw, packed] = [sizeOf(file), sizeOf(folder, `${file}.br`)];
  return { raw, packed, withShim: packed + brotliCompressSync(readFileSync(join(PKG, folder, 'index.js'))).length };
}

/** Every file of pkg/minigame. */
export function miniGameSize() {
  const entries = readdirSync(join(PKG, 'minigame'), { recursive: true, withFileTypes: true });
  return entries.reduce(
    (sum, entry) => sum + (entry.isFile() ? statSync(join(entry.parentPath, entry.name)).size : 0),
    0,
  );
}
