// Shows a 3D level in place of the grid, with the controls that bake it again.
import type { Baker } from 'miniwits/bake';
import type { Triangles } from 'miniwits/formats';
import type { Pen } from '../../draw/pen.js';
import { distance } from '../../geometry.js';
import type { Controls } from '../../page/controls.js';
import type { PointerAction } from '../../page/input.js';
import { reasonOf, Refusal, fill, asSentence } from '../../page/language.js';
import type { Host } from '../scene.js';
import { drawTrip, GRIP } from './draw.js';
import { Level, SETTINGS, type Settings } from './level.js';
import { WORDS } from './words.js';

const REST_SECONDS = 1;
/** A slider must rest this long before the level is baked again. */
const SETTLE_MS = 200;

export class LevelView {
  level: Level;
  /** What the controls show, which the level may not have caught up with. */
  settings: Settings;
  /** The share of the level's height that is shown. */
  cut = 1;
  private dragged = -1;
  private rested = 0;
  private px = 1;
  private timer?: number;

  constructor(
    private readonly host: Host,
    private readonly baker: Baker,
    readonly name: string,
    private readonly model: Triangles,
  ) {
    this.settings = { ...SETTINGS, isNavMesh: /navmesh|\.nav\./i.test(name) };
    this.level = this.bake();
  }

  change(changes: Partial<Settings>): void {
    this.settings = { ...this.settings, ...changes };
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      const old = this.level;
      try {
        this.level = this.bake();
        old.world.dispose();
      } catch (problem) {
        this.settings = old.settings;
        this.host.notice.show(reasonOf(problem));
      }
    }, SETTLE_MS);
  }

  /** The world is left to whoever shows the next one. */
  close(): void {
    clearTimeout(this.timer);
  }

  update(dt: number): void {
    const { world, runner } = this.level;
    world.tick(dt);
    this.rested = world.getMoveStatus(runner) === 'arrived' ? this.rested + dt : 0;
    if (this.rested > REST_SECONDS) this.level.run();
  }

  draw(pen: Pen): void {
    const { floors, mesh, ends, path, world, runner } = this.level;
    const [low, high] = this.heightRange;
    this.px = pen.px;
    for (const { points, middle } of floors.filter(({ middle }) => middle.height <= this.ceiling)) {
      pen.polygon(points, { fill: 'floor' });
      pen.paint({ fill: 'sky', alpha: 0.2 + (0.6 * (middle.height - low)) / (high - low || 1) });
      pen.paint({ stroke: 'page', width: 0.5, alpha: 0.6 });
    }
    for (const { fromX, fromY, toX, toY, fromHeight = 0, kind } of mesh.links ?? []) {
      if (fromHeight <= this.ceiling)
        pen.line([fromX, fromY, toX, toY], { stroke: kind === 'drop' ? 'coral' : 'amber' });
    }
    for (const island of mesh.islands.filter(({ canEnter, height }) => !canEnter && height <= this.ceiling))
      pen.circle(island, 2.5 * pen.px, { fill: 'coral' });
    const isFound = path.status === 'found';
    drawTrip(pen, ends, isFound ? path.points : undefined, isFound ? world.getInterpolated(runner) : undefined);
    if (!isFound) pen.banner(WORDS.noWay, 'coral');
  }

  onPointer(action: PointerAction): void {
    // A press away from both ends moves the goal.
    if (action.type === 'down') this.dragged = distance(this.level.ends[0], action) < GRIP * this.px ? 0 : 1;
    if (this.dragged >= 0) this.level.moveEnd(this.dragged, action, this.ceiling);
    if (!action.isDown) this.dragged = -1;
  }

  private get heightRange(): number[] {
    const { floors } = this.level;
    return [floors[0], floors[floors.length - 1]].map(({ middle }) => middle.height);
  }

  private get ceiling(): number {
    const [low, high] = this.heightRange;
    return this.cut === 1 ? Infinity : low + this.cut * (high - low);
  }

  private bake(): Level {
    const world = this.host.ai.createWorld(this.host.budget);
    try {
      return new Level(world, this.baker, this.model, this.settings);
    } catch (problem) {
      world.dispose();
      throw new Refusal(fill(WORDS.faulty, { message: asSentence(problem, this.name) }));
    }
  }
}

/** `current` gives the view that is shown, if any is. */
export function addLevelControls(controls: Controls, current: () => LevelView | undefined): void {
  const slider = (key: Exclude<keyof Settings, 'isNavMesh'>, min: number, max: number): Controls =>
    controls.slider(key, WORDS[key], {
      ...{ min, max, step: 0.1, format: (metres) => `${metres.toFixed(1)} m` },
      get: () => (current()?.settings ?? SETTINGS)[key],
      set: (metres) => current()?.change({ [key]: metres }),
    });
  controls
    .list('bake-report', 'tiles', () => {
      const { polygons = [], islands = [], links = [] } = current()?.level.mesh ?? {};
      return [
        { label: WORDS.polygons, value: polygons.length },
        { label: WORDS.links, value: links.length, tint: 'amber' },
        { label: WORDS.cutOff, value: islands.filter(({ canEnter }) => !canEnter).length, tint: 'coral' },
      ];
    })
    .toggle('is-navmesh', WORDS.isNavMesh, {
      get: () => current()?.settings.isNavMesh ?? false,
      set: (isNavMesh) => current()?.change({ isNavMesh }),
    });
  slider('radius', 0.1, 2);
  slider('height', 0.5, 4);
  slider('jumpHeight', 0, 4);
  slider('jumpReach', 0, 6).slider('cut', WORDS.cut, {
    ...{ min: 0, max: 1, step: 0.01, format: (share) => `${Math.round(100 * share)}%` },
    get: () => current()?.cut ?? 1,
    set: (cut) => Object.assign(current() ?? {}, { cut }),
  });
}
