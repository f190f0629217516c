// Opens dropped files, and says in the visitor's language what is wrong with them.
import { readGltf, readObj, type MovingAiFault, type Triangles } from 'miniwits/formats';
import { decodeText } from '../../level/decode.js';
import { MapError } from '../../level/moving-ai.js';
import { readBytes } from '../../page/files.js';
import { fill, asSentence, Refusal } from '../../page/language.js';
import { findMap, readMap, type Reading, type TextFile } from './files.js';
import { WORDS } from './words.js';

export interface MapFile {
  name: string;
  readings: Reading[];
  /** Whether it has layers to choose from. */
  isLevel: boolean;
}

/** Room for the largest grid as CSV in UTF-16, in several layers. */
const MAX_MEGABYTES = 64;

async function readText(file: File): Promise<TextFile> {
  return { name: file.name, text: decodeText(await readBytes(file)) };
}

export interface ModelFile {
  name: string;
  model: Triangles;
}

async function openModel(file: File, companions: File[]): Promise<ModelFile> {
  const { name } = file;
  const bytes = await readBytes(file);
  const readFile = (path: string): Promise<Uint8Array> => {
    const found = companions.find((each) => each.name === path.split('/').pop());
    return found ? readBytes(found) : Promise.reject(new Error('drop it together with the level'));
  };
  try {
    if (/\.obj$/i.test(name)) return { name, model: readObj(decodeText(bytes), { fileName: name }) };
    return { name, model: await readGltf(bytes, { fileName: name, readFile }) };
  } catch (problem) {
    throw new Refusal(fill(WORDS.faulty, { message: asSentence(problem, name) }));
  }
}

export async function openFiles(files: File[]): Promise<MapFile | ModelFile> {
  if (files.reduce((bytes, { size }) => bytes + size, 0) > MAX_MEGABYTES * 1e6)
    throw new MapError({ cause: 'fileTooLarge', limit: MAX_MEGABYTES });
  const model = files.find(({ name }) => /\.(gltf|glb|obj)$/i.test(name));
  if (model) return openModel(model, files);
  const texts = await Promise.all(files.map(readText));
  const map = findMap(texts);
  if (map.text.trim() === '') throw new MapError({ cause: 'empty' });
  const readings = read(map, texts);
  if (readings.length === 0) throw new Refusal(WORDS.noLayers);
  return { name: map.name, readings, isLevel: readings[0].label !== undefined };
}

function read(map: TextFile, companions: TextFile[]): Reading[] {
  try {
    return readMap(map, companions);
  } catch (problem) {
    const { fault } = problem as { fault?: MovingAiFault };
    throw fault ? new MapError(fault) : new Refusal(fill(WORDS.faulty, { message: asSentence(problem, map.name) }));
  }
}
