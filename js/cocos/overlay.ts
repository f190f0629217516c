// The debug drawing. Engine classes are named by string, because a project may leave their modules out.
import { Color, Node, type Graphics, type Label } from 'cc';
import type { AgentId, GridOptions, MapId, BakedNavMesh, Point } from '../index.js';
import { MiniwitsPlane } from './choices.js';
import type { MiniwitsDebug } from './MiniwitsDebug.js';
import type { Roster } from './roster.js';

/** Graphics and labels are made for pixels, so a level in metres is drawn larger on a node that is scaled down. */
const PIXELS_PER_METRE = 64;
/** Reading every cell is slow, so walls that the game edits show up this many frames later at most. */
const MAP_FRAMES = 30;

const MAP_COLOR = new Color(255, 96, 96, 200);
const SIGHT_COLOR = new Color(255, 230, 120, 48);
const VELOCITY_COLOR = new Color(255, 255, 255, 200);
const TEAM_COLORS = ['#5cc8ff', '#ff8a5c', '#8ce36b', '#d78cff'].map((hex) => new Color().fromHEX(hex));

/** @internal */
export class Overlay {
  private readonly node = new Node('Miniwits overlay');
  private readonly zoom: number;
  private readonly mapPen: Graphics;
  private readonly pen: Graphics;
  private readonly labels: Label[] = [];
  private readonly outline = new Float32Array(50);
  private readonly point: Point = { x: 0, y: 0 };
  private frames = 0;

  constructor(private readonly roster: Roster) {
    const { root, plane } = roster.space;
    this.zoom = plane === MiniwitsPlane.XY ? 1 : PIXELS_PER_METRE;
    this.node.layer = root.layer;
    if (plane === MiniwitsPlane.XZ) {
      // Lying face up takes the node's y to -z, which moveTo and lineTo make up for.
      this.node.setRotationFromEuler(-90, 0, 0);
      this.node.setScale(1 / this.zoom, 1 / this.zoom, 1 / this.zoom);
      this.node.setPosition(0, 1 / this.zoom, 0);
    }
    let canvas: Node | null = root;
    while (canvas !== null && canvas.getComponent('cc.RenderRoot2D') === null) canvas = canvas.parent;
    if (canvas === null) this.node.addComponent('cc.RenderRoot2D');
    this.node.parent = root;
    this.mapPen = this.addChild('cc.Graphics') as Graphics;
    this.pen = this.addChild('cc.Graphics') as Graphics;
    this.mapPen.lineWidth = this.pen.lineWidth = 3;
  }

  destroy(): void {
    if (this.node.isValid) this.node.destroy();
  }

  private addChild(component: string): object {
    const child = new Node();
    child.layer = this.node.layer;
    child.parent = this.node;
    return child.addComponent(component);
  }

  private get zoomY(): number {
    return this.roster.space.plane === MiniwitsPlane.XY ? this.zoom : -this.zoom;
  }

  private trace(pen: Graphics, isFirst: boolean, x: number, y: number): void {
    if (isFirst) pen.moveTo(x * this.zoom, y * this.zoomY);
    else pen.lineTo(x * this.zoom, y * this.zoomY);
  }

  private line(pen: Graphics, x: number, y: number, alongX: number, alongY: number): void {
    this.trace(pen, true, x, y);
    this.trace(pen, false, x + alongX, y + alongY);
  }

  draw(options: MiniwitsDebug): void {
    const { world, space } = this.roster;
    if (this.node.getSiblingIndex() !== space.root.children.length - 1) this.node.setSiblingIndex(-1);
    if (this.frames++ % MAP_FRAMES === 0) this.drawMaps(options.maps);

    this.pen.clear();
    const ids = Array.from(world.view.ids).filter((id) => id !== 0);
    let labels = 0;
    for (const id of ids.slice(0, options.maxAgents)) {
      const { x, y } = world.getInterpolated(id, this.point);
      const { radius, team } = world.getTraits(id);
      if (options.sight) this.drawSight(id);
      if (options.bodies) this.drawBody(id, x, y, radius, team);
      if (options.velocities) this.drawVelocity(id, x, y);
      const state = options.states ? world.getState(id) : '';
      if (state !== '') this.showLabel(labels++, state, x * this.zoom, y * this.zoomY + radius * this.zoom + 12);
    }
    for (const label of this.labels.slice(labels)) label.string = '';
  }

  private drawSight(id: AgentId): void {
    const { pen, outline } = this;
    this.roster.world.getVisiblePolygon(id, outline);
    if (outline[0] === outline[2] && outline[1] === outline[3]) return;
    for (let at = 0; at < outline.length; at += 2) this.trace(pen, at === 0, outline[at], outline[at + 1]);
    pen.close();
    pen.fillColor = SIGHT_COLOR;
    pen.fill();
  }

  private drawBody(id: AgentId, x: number, y: number, radius: number, team: number): void {
    const facing = this.roster.world.getFacing(id, this.point);
    this.pen.strokeColor = TEAM_COLORS[team % TEAM_COLORS.length];
    this.pen.circle(x * this.zoom, y * this.zoomY, Math.max(radius * this.zoom, 3));
    this.line(this.pen, x, y, facing.x * radius, facing.y * radius);
    this.pen.stroke();
  }

  private drawVelocity(id: AgentId, x: number, y: number): void {
    const velocity = this.roster.world.getVelocity(id, this.point);
    if (velocity.x === 0 && velocity.y === 0) return;
    this.pen.strokeColor = VELOCITY_COLOR;
    this.line(this.pen, x, y, velocity.x / 2, velocity.y / 2);
    this.pen.stroke();
  }

  private showLabel(number: number, text: string, x: number, y: number): void {
    const label = (this.labels[number] ??= Object.assign(this.addChild('cc.Label') as Label, { fontSize: 16 }));
    label.string = text;
    label.node.setPosition(x, y, 0);
  }

  private drawMaps(isWanted: boolean): void {
    this.mapPen.clear();
    this.mapPen.strokeColor = MAP_COLOR;
    for (const { id, layout } of isWanted ? this.roster.maps : []) {
      if (layout !== null && 'polygons' in layout) this.drawMesh(layout);
      else if (layout !== null) this.drawWalls(id, layout);
    }
    this.mapPen.stroke();
  }

  private drawMesh({ vertices, polygons }: BakedNavMesh): void {
    for (const polygon of polygons) {
      polygon.forEach((corner, at) =>
        this.trace(this.mapPen, at === 0, vertices[2 * corner], vertices[2 * corner + 1]),
      );
      this.mapPen.close();
    }
  }

  /** Crosses out the walls that touch the floor, which suits cells of any shape. */
  private drawWalls(map: MapId, { width, height, cellSize = 1, cellWidth, cellHeight }: GridOptions): void {
    const { world } = this.roster;
    const reach = Math.min(cellWidth ?? cellSize, cellHeight ?? cellSize) / 4;
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++) {
        const isWall = (right: number, up: number): boolean => world.isWall(map, column + right, row + up);
        if (!isWall(0, 0) || (isWall(1, 0) && isWall(-1, 0) && isWall(0, 1) && isWall(0, -1))) continue;
        const { x, y } = world.cellToWorld(map, column, row, this.point);
        this.line(this.mapPen, x - reach, y - reach, 2 * reach, 2 * reach);
        this.line(this.mapPen, x - reach, y + reach, 2 * reach, -2 * reach);
      }
    }
  }
}
