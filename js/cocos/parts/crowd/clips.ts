// A crowd's animations, measured once, and the one that goes with each state.
import { Rect, SpriteFrame } from 'cc';
import type { World } from '../../../api.js';
import { MiniwitsError } from '../../../base/errors.js';
import type { MiniwitsClip } from '../../MiniwitsClip.js';

export const NO_CLIP = -1;

/** A frame's rectangle around the agent, and its corners in the texture: bottom left and right, then top. */
export interface Picture {
  readonly left: number;
  readonly bottom: number;
  readonly width: number;
  readonly height: number;
  readonly uv: readonly number[];
}

export interface Clip {
  readonly pictures: Picture[];
  readonly fps: number;
  readonly loops: boolean;
}

/** A Sprite that shows the same frame may move it into the dynamic atlas, so the crowd keeps its own. */
function inOwnAtlas(frame: SpriteFrame): SpriteFrame {
  const { original, rect, offset, originalSize, rotated, flipUVX, flipUVY } = frame;
  const place = new Rect(original?._x ?? rect.x, original?._y ?? rect.y, rect.width, rect.height);
  const copy = new SpriteFrame();
  copy.reset({ texture: original?._texture ?? frame.texture, rect: place, offset, originalSize, isRotate: rotated });
  Object.assign(copy, { flipUVX, flipUVY });
  return copy;
}

/** What was trimmed from a frame still counts, or the art would jump about from frame to frame. */
function measure({ rect: { width, height }, offset, originalSize, uv }: SpriteFrame, anchorY: number): Picture {
  const middle = offset.y + (0.5 - anchorY) * originalSize.height;
  return { left: offset.x - width / 2, bottom: middle - height / 2, width, height, uv };
}

export class Clips {
  readonly all: Clip[] = [];
  readonly names: string[];
  /** Any of the frames, which stands for their texture. */
  readonly atlas: SpriteFrame;
  /** How far any picture reaches from its agent. */
  readonly reach: number = 0;
  readonly move: number;
  readonly idle: number;
  /** By the numbers of `view.states`, once `learn` has been asked. */
  readonly ofState: (number | undefined)[] = [NO_CLIP];

  constructor(
    clips: MiniwitsClip[],
    anchorY: number,
    private readonly world: World,
  ) {
    const refusal = (message: string): MiniwitsError => new MiniwitsError('invalid-argument', message);
    let atlas: SpriteFrame | undefined;
    for (const { name, frames, fps, loops } of clips) {
      if (frames.length === 0 || frames.some((frame) => !frame?.texture))
        throw refusal(`the clip "${name}" has no frames, or an empty one`);
      if (!(fps >= 0 && fps < Infinity)) throw refusal(`the clip "${name}" has ${fps} frames a second`);
      const copies = frames.map(inOwnAtlas);
      const { texture } = (atlas ??= copies[0]);
      if (copies.some((frame) => frame.texture !== texture))
        throw refusal(`a crowd's frames must all be of one atlas, and the clip "${name}" has another texture`);
      const pictures = copies.map((frame) => measure(frame, anchorY));
      for (const { left, bottom, width, height } of pictures) {
        const corner = Math.hypot(Math.max(-left, left + width), Math.max(-bottom, bottom + height));
        this.reach = Math.max(this.reach, corner);
      }
      this.all.push({ pictures, fps, loops });
    }
    if (atlas === undefined) throw refusal('a crowd needs at least one clip');
    this.atlas = atlas;
    this.names = clips.map(({ name }) => name);
    this.idle = Math.max(this.named('idle'), 0);
    this.move = this.named('move') === NO_CLIP ? this.idle : this.named('move');
  }

  private named(name: string): number {
    return this.names.indexOf(name);
  }

  /** For `fight.chase`, the first there is of `fight.chase`, `chase` and `fight`. */
  learn(state: number): number {
    const names = this.world.getStateName(state).split('.');
    let clip = NO_CLIP;
    for (; names.length > 0 && clip === NO_CLIP; names.pop()) {
      clip = this.named(names.join('.'));
      if (clip === NO_CLIP) clip = this.named(names[names.length - 1]);
    }
    return (this.ofState[state] = clip);
  }
}
