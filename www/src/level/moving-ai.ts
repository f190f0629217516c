// Opens the user's Moving AI map.
import { readMovingAi, type MovingAiFault } from 'miniwits/formats';
import { decodeText } from './decode.js';
import type { Level } from './level.js';

/** Room for the largest grid in UTF-16. */
const MAX_MEGABYTES = 10;

/** Why a file is refused. It is data, so that the page can say it in either language. */
export type MapFault =
  MovingAiFault | { cause: 'unreadable' } | { cause: 'noFloor' } | { cause: 'fileTooLarge'; limit: number };

export class MapError extends Error {
  constructor(readonly fault: MapFault) {
    super(JSON.stringify(fault));
  }
}

export async function openMap(file: Blob): Promise<Level> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new MapError({ cause: 'fileTooLarge', limit: MAX_MEGABYTES });
  const bytes = await file.arrayBuffer().catch(() => {
    // A folder, or a file that has gone since it was picked.
    throw new MapError({ cause: 'unreadable' });
  });
  const level = read(decodeText(new Uint8Array(bytes)));
  if (!level.walls.includes(0)) throw new MapError({ cause: 'noFloor' });
  return level;
}

function read(text: string): Level {
  try {
    return readMovingAi(text);
  } catch (error) {
    const { fault } = error as { fault?: MovingAiFault };
    throw fault === undefined ? error : new MapError(fault);
  }
}
