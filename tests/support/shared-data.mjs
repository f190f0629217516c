// Public maps that are not part of the project. Whatever reads them is skipped where they are absent.
import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const SHARED_DATA = fileURLToPath(new URL('../../../shared/data/', import.meta.url));

/** For a test's `skip` option. */
export const withoutSharedData = !existsSync(SHARED_DATA) && 'needs the public data in ../shared/data';

export const readShared = (path) => readFileSync(SHARED_DATA + path, 'utf8');
