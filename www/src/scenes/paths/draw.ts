// Pictures of a map and of a search, which are kept from frame to frame because large ones are slow to make.
import type { Point } from 'miniwits';
import { createDebugger, drawShapes, SHAPE_KINDS } from 'miniwits/debug';
import type { GridData } from 'miniwits/formats';
import { drawGem, drawHero } from '../../draw/figures.js';
import { drawLevel } from '../../draw/ground.js';
import { colour, type Tint } from '../../draw/palette.js';
import type { Pen } from '../../draw/pen.js';
import { contextOf } from '../../draw/surface.js';
import type { Board } from './board.js';
import { METHOD_LOOKS } from './words.js';

/** How near to an end a press takes hold of it, in CSS pixels. */
export const GRIP = 22;
/** Of a picture's longer side. */
const PIXELS = 900;
/** A search is painted again no faster than this many nodes to a frame. */
const NODES_A_FRAME = 4000;
/** Beyond this many, it is not painted again at all. */
export const MOST_NODES = 150_000;
const FRONTIER = SHAPE_KINDS.indexOf('frontier');

class Picture {
  readonly context: CanvasRenderingContext2D;
  readonly scale: number;

  constructor(private readonly board: Board) {
    this.scale = PIXELS / Math.max(board.width, board.height);
    const [width, height] = [board.width, board.height].map((side) => Math.ceil(side * this.scale));
    this.context = contextOf(Object.assign(document.createElement('canvas'), { width, height }));
    this.context.scale(this.scale, this.scale);
  }

  clear(): void {
    this.context.clearRect(0, 0, 2 * this.board.width, 2 * this.board.height);
  }

  draw({ context }: Pen): void {
    const { canvas } = this.context;
    context.imageSmoothingEnabled = true;
    context.drawImage(canvas, 0, 0, canvas.width / this.scale, canvas.height / this.scale);
  }
}

export class BoardPainter {
  /** How many nodes the picture of the search shows. */
  nodes = 0;

  private readonly search: Picture;
  private walls?: { grid: GridData; picture: Picture };
  /** The search and the frame that were painted last. */
  private painted = { run: -1, frames: 0 };

  constructor(private readonly board: Board) {
    this.search = new Picture(board);
  }

  drawMap(pen: Pen): void {
    const { grid, world, race } = this.board;
    if (grid.shape === 'square') return drawLevel(pen, grid, 1);
    if (this.walls?.grid !== grid) {
      const picture = this.walls?.picture ?? new Picture(this.board);
      const shapes = createDebugger(world).shapes({ map: race.map, grid: true, cells: grid.walls.length <= 10_000 });
      picture.clear();
      drawShapes(picture.context, shapes, { colors: { wall: colour('wall'), cell: colour('line') }, lineWidth: 1 });
      this.walls = { grid, picture };
    }
    this.walls.picture.draw(pen);
  }

  /** `run` tells one search from the next, and `pace` is the nodes that it gets in a frame. */
  drawSearch(pen: Pen, run: number, pace: number): void {
    const { search, frames, method } = this.board.race;
    const isNew = run !== this.painted.run;
    const wait = search === undefined ? 0 : this.nodes / NODES_A_FRAME;
    if (isNew || frames - this.painted.frames > wait) {
      const isWithinReach = frames * pace <= MOST_NODES;
      if (isNew || isWithinReach) this.search.clear();
      if (isWithinReach) this.paintSearch(METHOD_LOOKS[method].tint);
      this.painted = { run, frames };
    }
    this.search.draw(pen);
  }

  private paintSearch(tint: Tint): void {
    const { context, scale } = this.search;
    const { world, race } = this.board;
    const { polygons, lines } = createDebugger(world).shapes({ search: race.search ?? 'ended' });
    const { count, kinds, values, points, ends } = polygons;
    const wavelength = Math.max(this.board.width, this.board.height) / 7;
    this.nodes = count;

    Object.assign(context, { strokeStyle: colour(tint), lineWidth: 2 / scale, globalAlpha: 0.55 });
    context.beginPath();
    for (let at = 0; at < 4 * lines.count; at += 4) {
      context.moveTo(lines.points[at], lines.points[at + 1]);
      context.lineTo(lines.points[at + 2], lines.points[at + 3]);
    }
    context.stroke();
    for (let at = 0, next = 0; at < count; at++) {
      // Once the search has ended, the path is what should stand out.
      const isFrontier = kinds[at] === FRONTIER && race.search !== undefined;
      context.fillStyle = colour(isFrontier ? 'hero' : tint);
      // Ripples of equal cost make the search read as a wave.
      const ripple = 0.5 + 0.5 * Math.cos((2 * Math.PI * values[at]) / wavelength);
      context.globalAlpha = isFrontier || race.method === 'jps' ? 0.9 : 0.5 + 0.22 * ripple;
      context.beginPath();
      for (; next < ends[at]; next += 2) context.lineTo(points[next], points[next + 1]);
      context.fill();
    }
  }
}

export function drawTrip(
  pen: Pen,
  [from, to]: Point[],
  points: Float32Array | undefined,
  runner: Point | undefined,
): void {
  if (points) {
    pen.line(points, { stroke: 'page', width: 6, alpha: 0.6 });
    pen.paint({ stroke: 'hero', width: 2.5 });
  }
  pen.circle(from, 12 * pen.px, { fill: 'page', stroke: 'hero', width: 2 });
  pen.glow(to, 36 * pen.px, 'pink', 0.45);
  pen.circle(to, 12 * pen.px, { fill: 'page', stroke: 'pink', width: 2 });
  drawGem(pen, to, 8 * pen.px, 'pink');
  drawHero(pen, runner ?? from, 8.5 * pen.px, { shadow: false });
}
