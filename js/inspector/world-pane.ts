// The world from above, to look round and to pick an agent in.
import type { Bounds, Point } from '../api.js';
import { drawShapes } from '../debug/index.js';
import { checkbox, html, iconButton } from './dom.js';
import { beginCanvas, type Context, type Pane } from './pane.js';

const MAX_BODIES = 5000;
const MAX_DETAILED = 60;
/** In pixels: how near a tap must be to an agent, and how far a pointer may move and still be a tap. */
const PICK_REACH = 24;
const TAP_SLOP = 5;
const COLORS = { wall: '#3d4778', cost: '#1f4a80', floor: '#1a2445', edge: '#5a67a8', cell: '#1b2140' };

/** @internal */
export class WorldPane implements Pane {
  private readonly canvas = html('canvas', 'view');
  readonly element: HTMLElement;
  private readonly layers = {
    routes: true,
    cones: true,
    fields: false,
    velocities: false,
    labels: true,
    queries: true,
  };
  private centre: Point = { x: 0, y: 0 };
  /** Pixels to a world unit, or 0 until there is someone to look at. */
  private scale = 0;
  private fittedScale = 0;

  constructor(private readonly context: Context) {
    const { words } = context;
    const names = Object.keys(this.layers) as (keyof typeof this.layers)[];
    const layers = names.map((name) =>
      checkbox(words.layers[name], this.layers[name], (checked) => (this.layers[name] = checked)),
    );
    const zoom = html(
      'div',
      'zoom',
      iconButton('plus', words.zoomIn, () => this.zoom(1.5)),
      iconButton('minus', words.zoomOut, () => this.zoom(1 / 1.5)),
      iconButton('fit', words.fit, () => this.fit()),
    );
    this.element = html('section', 'world', html('div', 'frame', this.canvas, zoom), html('div', 'row', ...layers));
    this.listen();
  }

  private get scaleY(): number {
    return this.context.yUp ? -this.scale : this.scale;
  }

  private listen(): void {
    const { canvas } = this;
    let drag: { x: number; y: number; centre: Point; isTap: boolean } | undefined;
    canvas.addEventListener('pointerdown', ({ pointerId, clientX, clientY }) => {
      canvas.setPointerCapture(pointerId);
      drag = { x: clientX, y: clientY, centre: this.centre, isTap: true };
    });
    canvas.addEventListener('pointermove', ({ clientX, clientY }) => {
      if (drag === undefined || this.scale === 0) return;
      drag.isTap &&= Math.hypot(clientX - drag.x, clientY - drag.y) < TAP_SLOP;
      this.centre = {
        x: drag.centre.x - (clientX - drag.x) / this.scale,
        y: drag.centre.y - (clientY - drag.y) / this.scaleY,
      };
    });
    canvas.addEventListener('pointerup', ({ offsetX, offsetY }) => {
      if (drag?.isTap && this.scale > 0) this.pickAt(this.toWorld(offsetX, offsetY));
      drag = undefined;
    });
    canvas.addEventListener('pointercancel', () => (drag = undefined));
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      this.zoom(event.deltaY < 0 ? 1.15 : 1 / 1.15);
    });
  }

  private toWorld(x: number, y: number): Point {
    const { clientWidth, clientHeight } = this.canvas;
    return {
      x: this.centre.x + (x - clientWidth / 2) / this.scale,
      y: this.centre.y + (y - clientHeight / 2) / this.scaleY,
    };
  }

  private pickAt({ x, y }: Point): void {
    const { session, refresh } = this.context;
    let nearest = PICK_REACH / this.scale;
    let picked = 0;
    for (const agent of session.agents) {
      const position = session.world.getPosition(agent);
      const gap = Math.hypot(position.x - x, position.y - y) - session.world.getTraits(agent).radius;
      if (gap < nearest) [nearest, picked] = [gap, agent];
    }
    if (picked !== 0) session.select(picked);
    refresh();
  }

  private zoom(factor: number): void {
    this.scale = Math.min(Math.max(this.scale * factor, this.fittedScale / 16), this.fittedScale * 64);
  }

  private fit(): void {
    const { world, agents } = this.context.session;
    const { clientWidth, clientHeight } = this.canvas;
    if (agents.length === 0 || clientWidth === 0 || clientHeight === 0) return;
    const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
    let margin = 0;
    for (const agent of agents) {
      const { x, y } = world.getPosition(agent);
      const { radius, speed } = world.getTraits(agent);
      margin = Math.max(margin, 6 * radius, speed);
      Object.assign(box, {
        minX: Math.min(box.minX, x),
        minY: Math.min(box.minY, y),
        maxX: Math.max(box.maxX, x),
        maxY: Math.max(box.maxY, y),
      });
    }
    const across = (length: number): number => 1.1 * length + 2 * (margin || 1);
    this.centre = { x: (box.minX + box.maxX) / 2, y: (box.minY + box.maxY) / 2 };
    this.scale = this.fittedScale = Math.min(
      clientWidth / across(box.maxX - box.minX),
      clientHeight / across(box.maxY - box.minY),
    );
  }

  private get bounds(): Bounds {
    const a = this.toWorld(0, 0);
    const b = this.toWorld(this.canvas.clientWidth, this.canvas.clientHeight);
    return { minX: a.x, maxX: b.x, minY: Math.min(a.y, b.y), maxY: Math.max(a.y, b.y) };
  }

  update(): void {
    if (this.scale === 0) this.fit();
  }

  draw(): void {
    const { debug, world, selected } = this.context.session;
    const context = beginCanvas(this.canvas);
    if (this.scale === 0) return;
    const { bounds } = this;
    const { fields, queries, ...details } = this.layers;
    const style = { colors: COLORS, pixelRatio: devicePixelRatio, fontSize: 11 };
    context.translate(this.canvas.clientWidth / 2, this.canvas.clientHeight / 2);
    context.scale(this.scale, this.scaleY);
    context.translate(-this.centre.x, -this.centre.y);
    drawShapes(
      context,
      debug.shapes({
        bounds,
        grid: true,
        cells: true,
        navMesh: true,
        links: true,
        zones: true,
        fields,
        bodies: true,
        maxAgents: MAX_BODIES,
      }),
      style,
    );
    drawShapes(context, debug.shapes({ bounds, ...details, maxAgents: MAX_DETAILED }), style);
    if (!world.isAlive(selected)) return;
    // Overlapping cones merge, so this one's is drawn again, to tell it from the rest.
    const own = debug.shapes({
      agents: [selected],
      cones: details.cones,
      routes: true,
      memories: true,
      queries,
      labels: true,
    });
    drawShapes(context, own, { ...style, lineWidth: 2.5 });
    const { x, y } = world.getInterpolated(selected);
    Object.assign(context, { strokeStyle: '#4be3b2', lineWidth: 2 / this.scale });
    context.beginPath();
    context.arc(x, y, world.getTraits(selected).radius + 5 / this.scale, 0, 2 * Math.PI);
    context.stroke();
  }
}
