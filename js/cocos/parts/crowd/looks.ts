// Who is in a crowd and how each looks, in columns that share the view's indexes.
import type { Color } from 'cc';
import type { AgentId } from '../../../api.js';
import { NO_CLIP } from './clips.js';

const WHITE = 0xffffffff;

export const packColor = ({ r, g, b, a }: Readonly<Color>): number => (r | (g << 8) | (b << 16) | (a << 24)) >>> 0;

/** Plain arrays, which grow by themselves, and which an interpreter reads faster than typed ones. */
export class Looks {
  /** The first `count` are the members' indexes. A destroyed agent stays until the next sweep. */
  readonly indexes: number[] = [];
  count = 0;
  /** The member at each index, or 0. */
  readonly owners: AgentId[] = [];
  /** The clip that the game has asked for, the one that is showing, and when that began. */
  readonly played: number[] = [];
  readonly clips: number[] = [];
  readonly starts: number[] = [];
  /** 1, or -1 when mirrored. */
  readonly sides: number[] = [];
  readonly scales: number[] = [];
  largestScale = 1;
  readonly tints: number[] = [];
  readonly flashes: number[] = [];
  readonly flashEnds: number[] = [];

  add(index: number, id: AgentId): void {
    while (this.owners.length < index) this.reset(this.owners.length, 0);
    if (!this.owners[index]) this.indexes[this.count++] = index;
    this.reset(index, id);
  }

  private reset(index: number, id: AgentId): void {
    this.owners[index] = id;
    this.played[index] = this.clips[index] = NO_CLIP;
    this.starts[index] = this.flashEnds[index] = 0;
    this.sides[index] = this.scales[index] = 1;
    this.tints[index] = this.flashes[index] = WHITE;
  }

  setScale(index: number, scale: number): void {
    this.scales[index] = scale;
    this.largestScale = Math.max(this.largestScale, scale);
  }

  ids(): AgentId[] {
    return this.indexes.slice(0, this.count).map((index) => this.owners[index]);
  }

  /** Forgets those that are no longer among the world's `ids`. */
  sweep(ids: Int32Array): void {
    const { indexes, owners, count } = this;
    let kept = 0;
    for (let at = 0; at < count; at++) {
      const index = indexes[at];
      if (ids[index] === owners[index]) indexes[kept++] = index;
      else owners[index] = 0;
    }
    this.count = kept;
  }
}
