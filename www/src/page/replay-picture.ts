// Draws a replay on the stage. A scene's own drawing needs its game, which is not in the recording.
import type { Point, World } from 'miniwits';
import { createDebugger, drawShapes } from 'miniwits/debug';
import type { View } from '../draw/camera.js';
import { drawCritter } from '../draw/figures.js';
import { colour, type Tint } from '../draw/palette.js';
import type { Pen } from '../draw/pen.js';

const TEAM_TINTS: readonly Tint[] = ['sky', 'hero', 'coral', 'violet', 'lime', 'amber'];
/** More than these get plain circles, and no cones or labels. */
const MAX_FIGURES = 300;
const MAX_DETAILED = 40;

/** The box round a world's agents and their maps. */
function extentOf(world: World): { corner: Point; view: View } {
  const [xs, ys]: number[][] = [[], []];
  const maps = new Set<number>();
  for (const agent of world.view.ids.filter(Boolean)) {
    const [{ x, y }, { map, radius, speed }] = [world.getPosition(agent), world.getTraits(agent)];
    const margin = map === 0 ? Math.max(6 * radius, speed) || 1 : 0;
    xs.push(x - margin, x + margin);
    ys.push(y - margin, y + margin);
    if (map !== 0) maps.add(map);
  }
  for (const { minX, minY, maxX, maxY } of [...maps].map((map) => world.getBounds(map))) {
    xs.push(minX, maxX);
    ys.push(minY, maxY);
  }
  const [[x, right], [y, bottom]] = [xs, ys].map((all) => [
    all.sort((a, b) => a - b)[0] ?? 0,
    all[all.length - 1] ?? 1,
  ]);
  return { corner: { x, y }, view: { width: right - x, height: bottom - y } };
}

export class ReplayPicture {
  /** Where the stage's origin is in the world. */
  corner: Point = { x: 0, y: 0 };
  private board: View | undefined;

  /** A recording of the scene has the scene's `board`. Any other is framed once it has agents. */
  constructor(
    readonly world: World,
    board?: View,
  ) {
    this.board = board;
  }

  /** A board that is too large to be seen whole follows `agent`. */
  viewOf(agent: number): View {
    const { world } = this;
    if (this.board === undefined && world.agentCount > 0) ({ corner: this.corner, view: this.board } = extentOf(world));
    const { board = { width: 1, height: 1 } } = this;
    return board.focus && world.isAlive(agent) ? { ...board, focus: world.getInterpolated(agent) } : board;
  }

  /** It leaves the pen in the world's coordinates. */
  draw(pen: Pen): void {
    const { world, corner } = this;
    const { minX, minY, maxX, maxY } = pen.bounds;
    const bounds = { minX: minX + corner.x, minY: minY + corner.y, maxX: maxX + corner.x, maxY: maxY + corner.y };
    const [debug, isCrowd] = [createDebugger(world), world.agentCount > MAX_FIGURES];
    const colors = {
      wall: colour('wall'),
      edge: colour('wall'),
      cost: colour('water'),
      floor: colour('floor-tile'),
      cell: null,
    };
    const style = { colors, pixelRatio: pen.surface.density, fontSize: 11 };
    pen.context.translate(-corner.x, -corner.y);
    pen.context.globalAlpha = 1;
    const ground = { bounds, grid: true, navMesh: true, links: true, bodies: isCrowd, maxAgents: world.agentCount };
    drawShapes(pen.context, debug.shapes(ground), style);
    if (isCrowd) return;
    drawShapes(pen.context, debug.shapes({ bounds, cones: true, routes: true, maxAgents: MAX_DETAILED }), style);
    for (const agent of world.view.ids.filter(Boolean)) {
      const { radius, team } = world.getTraits(agent);
      const tint = TEAM_TINTS[team % TEAM_TINTS.length];
      drawCritter(pen, world.getInterpolated(agent), Math.max(radius, 3 * pen.px), tint, {
        facing: world.getFacing(agent),
      });
    }
    drawShapes(pen.context, debug.shapes({ bounds, labels: true, maxAgents: MAX_DETAILED }), style);
  }
}
