// Fetches a file over a phone's network, which often fails for a moment.
import { MiniwitsError } from '../base/errors.js';

declare function fetch(url: string): Promise<{ ok: boolean; status: number; arrayBuffer(): Promise<ArrayBuffer> }>;
declare function setTimeout(run: () => void, milliseconds: number): unknown;

/** Before the second try, and before the third. */
const WAITS_MS = [250, 1000];

/** The server has understood and said no, so it would again. */
const isRefusal = (status: number): boolean => status >= 400 && status < 500 && status !== 408 && status !== 429;

export async function download(url: string): Promise<ArrayBuffer> {
  for (let failures = 0; ; failures++) {
    let status = 0;
    try {
      const response = await fetch(url);
      if (response.ok) return await response.arrayBuffer();
      status = response.status;
      throw new Error(`status ${status}`);
    } catch (problem) {
      const hint = status === 404 ? ' (if it is in another folder, set wasmPath)' : '';
      if (isRefusal(status) || failures === WAITS_MS.length)
        throw new MiniwitsError('load-failed', `the download of ${url} failed${hint}`, problem);
    }
    await new Promise<void>((resolve) => setTimeout(resolve, WAITS_MS[failures]));
  }
}
