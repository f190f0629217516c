// Draws the debugger's shapes. Engine classes are named by string, because a project may leave their modules out.
import { Color, Node, type Graphics, type Label } from 'cc';
import { createDebugger, SHAPE_COLORS, SHAPE_KINDS, TEAM_COLORS } from '../../debug/index.js';
import type { Debugger, ShapeList, Shapes } from '../../debug/index.js';
import { MiniwitsPlane } from '../choices.js';
import type { MiniwitsDebug } from '../MiniwitsDebug.js';
import type { Roster } from './scene/roster.js';

/** Graphics and labels are made for pixels, so a level in metres is drawn larger on a node that is scaled down. */
const PIXELS_PER_METRE = 64;
/** Graphics is slow to fill, so edits to maps and fields show up this many frames later at most. */
const MAP_FRAMES = 30;

const toColor = (hex: string): Color => new Color().fromHEX(hex);
const KIND_COLORS = SHAPE_KINDS.map((kind) => SHAPE_COLORS[kind]).map((hex) => (hex === null ? null : toColor(hex)));
const TEAMS = TEAM_COLORS.map(toColor);

const colorOf = ({ kinds, values }: ShapeList, at: number): Color =>
  KIND_COLORS[kinds[at]] ?? TEAMS[values[at] % TEAMS.length];

export class Overlay {
  private readonly node = new Node('Miniwits overlay');
  private readonly debug: Debugger;
  private readonly zoom: number;
  private readonly zoomY: number;
  private readonly mapPen: Graphics;
  private readonly pen: Graphics;
  private readonly labels: Label[] = [];
  private frames = 0;

  constructor(private readonly roster: Roster) {
    const { root, plane } = roster.space;
    this.debug = createDebugger(roster.world);
    this.zoom = plane === MiniwitsPlane.XY ? 1 : PIXELS_PER_METRE;
    this.zoomY = plane === MiniwitsPlane.XY ? this.zoom : -this.zoom;
    this.node.layer = root.layer;
    if (plane === MiniwitsPlane.XZ) {
      // Lying face up takes the node's y to -z, which zoomY makes up for.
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

  draw({ maps, fields, bodies, velocities, routes, sight, zones, states, maxAgents }: MiniwitsDebug): void {
    const { debug, node } = this;
    if (node.getSiblingIndex() !== this.roster.space.root.children.length - 1) node.setSiblingIndex(-1);
    if (this.frames++ % MAP_FRAMES === 0)
      this.paint(this.mapPen, debug.shapes({ grid: maps, navMesh: maps, links: maps, fields }));
    const shapes = debug.shapes({ bodies, velocities, routes, cones: sight, zones, labels: states, maxAgents });
    this.paint(this.pen, shapes);
    this.showLabels(shapes);
  }

  private paint(pen: Graphics, { polygons, lines, circles }: Shapes): void {
    const { zoom, zoomY } = this;
    const trace = (points: Float32Array, first: number, end: number): void => {
      pen.moveTo(points[first] * zoom, points[first + 1] * zoomY);
      for (let at = first + 2; at < end; at += 2) pen.lineTo(points[at] * zoom, points[at + 1] * zoomY);
    };
    pen.clear();
    for (let at = 0; at < polygons.count; at++) {
      pen.fillColor = colorOf(polygons, at);
      trace(polygons.points, at === 0 ? 0 : polygons.ends[at - 1], polygons.ends[at]);
      pen.close();
      pen.fill();
    }
    for (let at = 0; at < lines.count; at++) {
      pen.strokeColor = colorOf(lines, at);
      trace(lines.points, 4 * at, 4 * at + 4);
      pen.stroke();
    }
    for (let at = 0; at < circles.count; at++) {
      const { points, radii } = circles;
      pen.strokeColor = colorOf(circles, at);
      pen.circle(points[2 * at] * zoom, points[2 * at + 1] * zoomY, Math.max(radii[at] * zoom, 3));
      pen.stroke();
    }
  }

  private showLabels({ labels: { count, texts, points, radii } }: Shapes): void {
    for (let at = 0; at < count; at++) {
      const label = (this.labels[at] ??= Object.assign(this.addChild('cc.Label') as Label, { fontSize: 16 }));
      label.string = texts[at];
      label.node.setPosition(
        points[2 * at] * this.zoom,
        points[2 * at + 1] * this.zoomY + radii[at] * this.zoom + 12,
        0,
      );
    }
    for (const label of this.labels.slice(count)) label.string = '';
  }
}
