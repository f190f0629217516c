// A search between two generations, as JSON. docs/reference/formats.md describes it.
import { Fields, parseJson } from '../../formats/json.js';
import { Place } from '../../formats/source.js';
import { hashText } from '../random.js';
import type { Generation } from '../record.js';
import type { Distribution } from './cma.js';

const FORMAT = 'miniwits-tuning';
const VERSION = 1;

/** What must stay the same for a search to go on. */
export interface Settings {
  /** Its hash. */
  brain: number;
  seed: number;
  target: number | null;
  population: number;
  trials: number;
}

export interface Entrant {
  values: number[];
  score: number;
}

export interface Search {
  distribution: Distribution;
  /** With the values at each generation's centre, and its best candidate. */
  history: (Generation & Entrant & { winner: Entrant })[];
  /** The candidates with the lowest and the highest score so far. */
  extremes: Entrant[];
}

export const CHECKPOINT = new Place('the checkpoint');

const checksumOf = (settings: unknown, search: unknown): number => hashText(JSON.stringify([settings, search]));

export function writeCheckpoint(settings: Settings, search: Search): string {
  const checksum = checksumOf(settings, search);
  return `${JSON.stringify({ format: FORMAT, version: VERSION, checksum, settings, search })}\n`;
}

export function readCheckpoint(text: string, settings: Settings): Search {
  const file = new Fields(parseJson(text, CHECKPOINT), CHECKPOINT);
  file.choice('format', [FORMAT]);
  if (file.number('version') !== VERSION) file.refuse('version', `${VERSION} for this version of miniwits`);
  if (file.number('checksum') !== checksumOf(file.get('settings'), file.get('search')))
    CHECKPOINT.refuse('it is damaged, or has been edited');
  const saved = file.object('settings').json;
  if (saved.brain !== settings.brain) CHECKPOINT.refuse('it is from a search with a different brain');
  for (const key of Object.keys(settings) as (keyof Settings)[]) {
    if (saved[key] === settings[key]) continue;
    CHECKPOINT.refuse(`its ${key} is ${saved[key] ?? 'not set'}, and this run's is ${settings[key] ?? 'not set'}`);
  }
  return file.get('search') as Search;
}
