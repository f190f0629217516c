// The options that say what to take from a 3D model, which `convert` and `bake` share.
import { dirname, resolve } from 'node:path';
import { readGltf, readObj, type Triangles } from 'miniwits/formats';
import type { Arguments, Option } from './command.js';
import { MAX_BYTES, type Input } from './input.js';

export const MODEL_OPTIONS: Record<string, Option> = {
  up: { value: 'y|z', help: "Models: the file's up axis. The default is y." },
  scale: { value: 'N', help: 'Models: what coordinates are multiplied by.' },
  node: { value: 'NAME', help: 'glTF: read only this node, and what is under it. May be repeated.' },
  exclude: { value: 'NAME', help: 'glTF: leave out this node, and what is under it. May be repeated.' },
};

export const isModel = ({ format }: Input): boolean => format === 'obj' || format === 'gltf';

export async function readModel({ path, text, bytes, format, files }: Input, args: Arguments): Promise<Triangles> {
  const options = { fileName: path, up: args.choice('up', ['y', 'z']), scale: args.number('scale') };
  if (format === 'obj') return readObj(text, options);
  return readGltf(text || bytes, {
    ...options,
    nodes: args.flag('node') ? args.all('node') : undefined,
    exclude: args.all('exclude'),
    readFile: (buffer) => files.readBytes(resolve(dirname(path), buffer), MAX_BYTES),
  });
}
