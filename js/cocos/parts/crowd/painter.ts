// Fills a crowd's batches from the world's view: culls, sorts, animates, and writes a quad for each agent.
import type { Node, UIOpacity } from 'cc';
import { LEAST_SIDEWAYS, MiniwitsTurning } from '../../choices.js';
import type { MiniwitsCrowd } from '../../MiniwitsCrowd.js';
import type { Roster } from '../scene/roster.js';
import { Batch, MOST_QUADS, QUAD, VERTEX } from './batch.js';
import { NO_CLIP, type Clips } from './clips.js';
import type { Looks } from './looks.js';
import { findVisible, type Bounds } from './visible.js';

/** A double that holds a float has this many bits to spare, which is room for an agent's index. */
const SPARE_BITS = 2 ** 29 - 1;
/** The shader multiplies by a vertex's colour, so this takes all but the darkest texels to the colour of the flash. */
const FLASH_GAIN = 32;
/** Its multiples are spread evenly between whole numbers, which keeps neighbours out of step. */
const GOLDEN_RATIO = 1.618034;

function opacityOf(node: Node): number {
  let opacity = 1;
  for (let at: Node | null = node; at !== null; at = at.parent)
    opacity *= ((at.getComponent('cc.UIOpacity') as UIOpacity | null)?.opacity ?? 255) / 255;
  return opacity;
}

export class Painter {
  private readonly batches: Batch[] = [];
  private readonly bounds: Bounds = { left: 0, right: 0, bottom: 0, top: 0 };
  /** For each agent to draw, its depth with its index in the spare bits. The engine's own sort then needs no callback. */
  private keys = new Float64Array(0);
  private keyWords = new Int32Array(0);
  private depth = 0;
  private opacity = 1;

  constructor(
    private readonly component: MiniwitsCrowd,
    private readonly roster: Roster,
    private readonly looks: Looks,
    private readonly clips: Clips,
  ) {}

  /** The world's time, so that animations pause and slow down with it. */
  now(): number {
    const { world } = this.roster;
    return world.time + world.interpolation / world.stepHz;
  }

  draw(): void {
    const { batches } = this;
    const { node, material, sortsByY } = this.component;
    const count = this.cull();
    if (sortsByY) this.keys.subarray(0, count).sort();

    const depth = this.roster.space.root.worldMatrix.m14;
    const opacity = opacityOf(node);
    if (depth !== this.depth || opacity !== this.opacity) for (const batch of batches) batch.invalidate();
    this.depth = depth;
    this.opacity = opacity;

    while (batches.length * MOST_QUADS < count) batches.push(Batch.under(node, this.clips.atlas));
    for (let at = 0; at < batches.length; at++) {
      const batch = batches[at];
      batch.node.layer = node.layer;
      if (batch.customMaterial !== material) batch.customMaterial = material;
      this.fill(batch, at * MOST_QUADS, Math.max(Math.min(count - at * MOST_QUADS, MOST_QUADS), 0));
    }
  }

  /** Writes the keys of those that can be seen, and returns how many there are. */
  private cull(): number {
    const { looks, component, roster } = this;
    const { ids, interpolated } = roster.world.view;
    looks.sweep(ids);
    const { indexes, count } = looks;
    if (this.keys.length < count) {
      this.keys = new Float64Array(2 * count);
      this.keyWords = new Int32Array(this.keys.buffer);
    }
    const { keys, keyWords } = this;
    const bounds = findVisible(component.node, roster.space.root, this.bounds);
    const reach = this.clips.reach * looks.largestScale * Math.abs(component.scale);
    const left = bounds.left - reach;
    const right = bounds.right + reach;
    const bottom = bounds.bottom - reach;
    const top = bounds.top + reach;

    let visible = 0;
    for (let at = 0; at < count; at++) {
      const index = indexes[at];
      const x = interpolated[2 * index];
      const y = interpolated[2 * index + 1];
      if (x < left || x > right || y < bottom || y > top) continue;
      keys[visible] = -y;
      keyWords[2 * visible++] |= index;
    }
    return visible;
  }

  /** One loop with no calls, since without a JIT a call costs as much as a quad's corners. */
  private fill(batch: Batch, first: number, quads: number): void {
    const vertices = batch.resize(quads);
    const { pictures, colors } = batch;
    const { keyWords } = this;
    const { played, clips, starts, sides, scales, tints, flashes, flashEnds } = this.looks;
    const { all, ofState, move, idle } = this.clips;
    const { interpolated, facings, velocities, states } = this.roster.world.view;
    const { m00, m01, m04, m05, m12, m13 } = this.roster.space.root.worldMatrix;
    const { scale, turning } = this.component;
    const rotates = turning === MiniwitsTurning.Rotate;
    const mirrors = turning === MiniwitsTurning.Mirror;
    const now = this.now();

    for (let quad = 0, at = 0; quad < quads; quad++, at += QUAD) {
      const index = keyWords[2 * (first + quad)] & SPARE_BITS;
      const pair = 2 * index;

      let clip = played[index];
      if (clip === NO_CLIP) clip = ofState[states[index]] ?? this.clips.learn(states[index]);
      if (clip === NO_CLIP) clip = velocities[pair] !== 0 || velocities[pair + 1] !== 0 ? move : idle;
      const { pictures: frames, fps, loops } = all[clip];
      // Restoring a snapshot turns the time back.
      if (clip !== clips[index] || now < starts[index]) {
        clips[index] = clip;
        starts[index] = loops && fps > 0 ? now - (((index * GOLDEN_RATIO) % 1) * frames.length) / fps : now;
      }
      const step = ((now - starts[index]) * fps) >>> 0;
      const picture = frames[step < frames.length ? step : loops ? step % frames.length : frames.length - 1];
      if (picture !== pictures[quad]) {
        const { uv } = (pictures[quad] = picture);
        vertices[at + 3] = uv[0];
        vertices[at + 4] = uv[1];
        vertices[at + 12] = uv[2];
        vertices[at + 13] = uv[3];
        vertices[at + 21] = uv[4];
        vertices[at + 22] = uv[5];
        vertices[at + 30] = uv[6];
        vertices[at + 31] = uv[7];
      }

      const color = now < flashEnds[index] ? -1 - flashes[index] : tints[index];
      if (color !== colors[quad]) this.paint(vertices, at, (colors[quad] = color));

      // The picture's own axes, in the scene.
      const size = scale * scales[index];
      let rightX, rightY, upX, upY;
      if (rotates) {
        const cosine = size * facings[pair];
        const sine = size * facings[pair + 1];
        rightX = m00 * cosine + m04 * sine;
        rightY = m01 * cosine + m05 * sine;
        upX = m04 * cosine - m00 * sine;
        upY = m05 * cosine - m01 * sine;
      } else {
        if (mirrors && facings[pair] * sides[index] < -LEAST_SIDEWAYS) sides[index] = -sides[index];
        const across = mirrors ? size * sides[index] : size;
        rightX = m00 * across;
        rightY = m01 * across;
        upX = m04 * size;
        upY = m05 * size;
      }

      const { left, bottom, width, height } = picture;
      const agentX = interpolated[pair];
      const agentY = interpolated[pair + 1];
      const x = m00 * agentX + m04 * agentY + m12 + rightX * left + upX * bottom;
      const y = m01 * agentX + m05 * agentY + m13 + rightY * left + upY * bottom;
      rightX *= width;
      rightY *= width;
      upX = x + upX * height;
      upY = y + upY * height;
      vertices[at] = x;
      vertices[at + 1] = y;
      vertices[at + 9] = x + rightX;
      vertices[at + 10] = y + rightY;
      vertices[at + 18] = upX;
      vertices[at + 19] = upY;
      vertices[at + 27] = upX + rightX;
      vertices[at + 28] = upY + rightY;
    }
  }

  /** Writes what seldom changes. A negative colour is that of a flash. */
  private paint(vertices: Float32Array, start: number, color: number): void {
    const bits = color < 0 ? -1 - color : color;
    const gain = (color < 0 ? FLASH_GAIN : 1) / 255;
    for (let at = start; at < start + QUAD; at += VERTEX) {
      vertices[at + 2] = this.depth;
      vertices[at + 5] = gain * (bits & 255);
      vertices[at + 6] = gain * ((bits >> 8) & 255);
      vertices[at + 7] = gain * ((bits >> 16) & 255);
      vertices[at + 8] = (this.opacity * (bits >>> 24)) / 255;
    }
  }

  destroy(): void {
    for (const batch of this.batches) if (batch.isValid) batch.node.destroy();
  }
}
