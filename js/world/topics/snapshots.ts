// Saving and restoring a world, and handing its maps to a worker.
import * as check from '../../base/check.js';
import { MiniwitsError } from '../../base/errors.js';
import * as calls from '../../generated/calls.js';
import { Topic, type Bridge } from '../bridge.js';
import type { PathClient, PathDelegate } from '../delegate.js';

/** Counts restores across instances, so that each gets run ids that no earlier world has used. */
let restores = 0;

/** Saving and restoring. */
export class Snapshots extends Topic {
  /**
   * The whole world as bytes, for `restore` and `restoreWorld`. If `out` is long enough, they go there, and the result is
   * that part of it.
   */
  snapshot(out?: Uint8Array): Uint8Array {
    const { bridge } = this;
    bridge.requireIdle();
    if (out !== undefined && !check.isA('Uint8Array', out)) check.refuse('out', 'a Uint8Array', out);
    return copyBytes(bridge, calls.writeSnapshot(bridge), out);
  }

  /**
   * Replaces this world with a snapshot, and keeps its handlers and listeners. No action is aborted, and promised paths
   * end as cancelled. A snapshot that is refused changes nothing.
   */
  restore(snapshot: Uint8Array | ArrayBuffer): void {
    const { bridge } = this;
    const isBuffer = check.isA('ArrayBuffer', snapshot);
    if (!isBuffer && !ArrayBuffer.isView(snapshot)) check.refuse('snapshot', 'a Uint8Array', snapshot);
    const { buffer, byteOffset, byteLength } = isBuffer ? new Uint8Array(snapshot) : (snapshot as Uint8Array);
    if (bridge.core.deliveries > 0) throw new MiniwitsError('busy', 'a handler or a listener cannot restore a world');
    restores = (restores + 1) & 0xffff;
    const hasSameBrains = calls.readSnapshot(bridge, new Uint8Array(buffer, byteOffset, byteLength), restores * 2731);
    bridge.haveColumnsMoved = true;
    bridge.columns.staleReads = 0;
    bridge.readSettings();
    bridge.handlers.forgetNumbers(hasSameBrains);
    if (!hasSameBrains) bridge.handlers.readSites();
    bridge.mayLackHandlers ||= !hasSameBrains;
    bridge.watcher?.restored(hasSameBrains);
    bridge.cancelPromises(false);
  }

  /** @internal For `miniwits/worker`, which is bundled apart. It hands the delegate what that needs in return. */
  delegatePaths(delegate: PathDelegate | undefined): PathClient {
    const { bridge } = this;
    bridge.requireOpen();
    bridge.pathDelegate?.recall(true);
    bridge.pathDelegate = delegate;
    return {
      giveBack: (request) => bridge.promises.requests.push(request),
      snapshotMaps: () => copyBytes(bridge, calls.writeMaps(bridge)),
    };
  }
}

function copyBytes({ core }: Bridge, { address, length }: calls.Extent, out?: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(core.buffer, address, length);
  if (out === undefined || out.length < length) return bytes.slice();
  out.set(bytes);
  return out.subarray(0, length);
}
