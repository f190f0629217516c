// Each method of search in turn, on caves or on the visitor's own map. A 3D level gets a navmesh instead.
import type { AgentId, Path, Point, World } from 'miniwits';
import { loadBaker } from 'miniwits/bake';
import type { GridData } from 'miniwits/formats';
import type { View } from '../../draw/camera.js';
import type { Pen } from '../../draw/pen.js';
import { distance } from '../../geometry.js';
import { MapError } from '../../level/moving-ai.js';
import type { Controls } from '../../page/controls.js';
import { pickFiles } from '../../page/files.js';
import type { PointerAction } from '../../page/input.js';
import { reasonOf, type Words } from '../../page/language.js';
import { seeded } from '../../random.js';
import { instantiate } from '../../wasm.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import { Board } from './board.js';
import { digCaves } from './caves.js';
import { BoardPainter, drawTrip, GRIP, MOST_NODES } from './draw.js';
import filesSource from './files.ts?raw';
import { addLevelControls, LevelView } from './level-view.js';
import levelSource from './level.ts?raw';
import { openFiles, type MapFile, type ModelFile } from './open.js';
import { METHODS, type Method, type Race } from './race.js';
import raceSource from './race.ts?raw';
import { METHOD_LOOKS, WORDS } from './words.js';

const [RUN_SECONDS, REST_SECONDS] = [1.6, 2.2];
/** On maps of up to this many cells, the path follows the pointer during a drag. */
const MOST_LIVE_CELLS = 300_000;
const CHOICES = ['all', ...METHODS] as const;
type Choice = (typeof CHOICES)[number];

/** The visitor's last file, which outlasts new caves and a visit to another scene. */
let dropped: ModelFile | { file: MapFile; reading: number; isInverted: boolean } | undefined;

class PathsScene implements Scene {
  readonly usesCursor = true;
  readonly isUnmetered = true;
  board!: Board;
  painter!: BoardPainter;
  /** The last to be found, until another search starts. */
  path?: Path;
  /** While a 3D level is shown, the board waits behind it. */
  levelView?: LevelView;

  private runner!: AgentId;
  private readonly random = seeded(11);
  private choice: Choice = 'all';
  /** The nodes of a frame are two to this power. */
  private pace = 0;
  private runs = 0;
  private sinceEnd = 0;
  private drag?: { end: number } | { isWall: boolean; last: Point };
  private file?: MapFile;
  private reading = 0;
  private isInverted = false;
  /** Caves that nobody has touched give way to new ones. */
  private isUntouched = true;
  /** Counts the visitor's choices of map, so that a slow one cannot overrule a later one, or outlive the scene. */
  private mapChoices = 0;
  private px = 1;
  private readonly raceControls: Controls;
  private readonly levelControls: Controls;

  constructor(private readonly host: Host) {
    this.raceControls = host.section(WORDS.race);
    this.levelControls = host.section(WORDS.navMesh);
    this.useCaves();
    this.addControls(host);
  }

  get world(): World {
    return (this.levelView?.level ?? this.board).world;
  }

  get star(): AgentId {
    return this.levelView?.level.runner ?? this.runner;
  }

  get race(): Race {
    return this.board.race;
  }

  get view(): View {
    return this.levelView?.level ?? this.board;
  }

  update(dt: number): void {
    if (this.levelView) return this.levelView.update(dt);
    this.world.tick(dt);
    if (dt === 0 || this.drag) return;
    const path = this.race.advance(2 ** this.pace);
    if (path) this.follow(path);
    if (this.race.search !== undefined || (this.sinceEnd += dt) < REST_SECONDS) return;
    const { methods, method } = this.race;
    const next = this.choice === 'all' ? methods[methods.indexOf(method) + 1] : undefined;
    if (next) this.start(next);
    else if (this.isUntouched && this.choice === 'all' && this.host.input.isIdle) this.useGrid(digCaves(this.random));
    else this.start();
  }

  draw(pen: Pen): void {
    if (this.levelView) return this.levelView.draw(pen);
    const { race, path, drag } = this;
    this.px = pen.px;
    this.painter.drawMap(pen);
    if (!drag) this.painter.drawSearch(pen, this.runs, 2 ** this.pace);
    const isRunning = !drag && path?.status === 'found';
    drawTrip(pen, race.ends, path?.points, isRunning ? this.world.getInterpolated(this.star) : undefined);
    if (path && path.status !== 'found') pen.banner(WORDS.noWay, 'coral');
  }

  onPointer(action: PointerAction): void {
    if (this.levelView) return this.levelView.onPointer(action);
    const { board, race } = this;
    if (action.type === 'down') {
      const end = race.ends.findIndex((place) => distance(place, action) < GRIP * this.px);
      this.drag = end >= 0 ? { end } : { isWall: board.isWallAt(action) !== true, last: action };
      this.isUntouched = false;
    }
    const { drag } = this;
    if (!drag) return;
    if ('end' in drag) board.dragEnd(drag.end, action);
    else board.stroke(drag.last, (drag.last = action), drag.isWall);
    const [from, to] = race.ends;
    if (!action.isDown) this.start();
    else if (board.grid.walls.length > MOST_LIVE_CELLS) this.path = undefined;
    else this.path = this.world.findPath(race.map, from.x, from.y, to.x, to.y);
  }

  onKey(code: string): void {
    const choice = CHOICES.find((_, at) => code === `Digit${at + 1}`);
    if (choice) this.choose(choice);
  }

  async openFiles(files: File[]): Promise<void> {
    const choice = ++this.mapChoices;
    const file = await openFiles(files);
    if (choice !== this.mapChoices) return;
    if ('model' in file) return this.useModel(file, choice);
    const { readings } = file;
    const best = readings.reduce((best, each) => (each.merit > best.merit ? each : best));
    this.useFile(file, readings.indexOf(best), false);
  }

  async reopen(): Promise<void> {
    if (dropped && 'model' in dropped) await this.useModel(dropped, ++this.mapChoices);
    else if (dropped) this.useFile(dropped.file, dropped.reading, dropped.isInverted);
  }

  dispose(): void {
    this.mapChoices++;
    this.levelView?.close();
    if (this.levelView) this.board.world.dispose();
  }

  private start(method = this.choice === 'all' ? METHODS[0] : this.choice): void {
    this.race.start(method);
    this.runs++;
    this.sinceEnd = 0;
    this.path = this.drag = undefined;
  }

  private follow(path: Path): void {
    const { world, star } = this;
    this.path = path;
    if (path.status !== 'found') return;
    world.teleport(star, path.points[0], path.points[1]);
    world.setTraits(star, { speed: Math.max(path.cost, this.board.cellSize) / RUN_SECONDS });
    world.followPath(star, path.points);
  }

  private choose(choice: Choice): void {
    if (this.levelView || (choice !== 'all' && !this.race.methods.includes(choice)))
      return this.host.notice.show(WORDS.unfit);
    this.host.notice.hide();
    this.choice = choice;
    this.start();
  }

  private useCaves(): void {
    this.mapChoices++;
    this.useGrid(digCaves(this.random));
    this.pace = 3;
    this.file = undefined;
    this.isUntouched = true;
  }

  private async useModel({ name, model }: ModelFile, choice: number): Promise<void> {
    const baker = await loadBaker({ instantiate });
    if (choice !== this.mapChoices) return;
    this.showLevel(new LevelView(this.host, baker, name, model));
    dropped = { name, model };
    this.file = undefined;
  }

  private showLevel(view: LevelView | undefined): void {
    this.levelView?.close();
    this.levelView?.level.world.dispose();
    this.levelView = view;
    this.raceControls.root.hidden = view !== undefined;
    this.levelControls.root.hidden = view === undefined;
  }

  private useFile(file: MapFile, reading: number, isInverted: boolean): void {
    const grid = file.readings[reading].read();
    const walls = isInverted ? grid.walls.map((wall) => Number(wall === 0)) : grid.walls;
    if (!walls.includes(0)) throw new MapError({ cause: 'noFloor' });
    this.useGrid({ ...grid, walls });
    // A search of any size then takes a few seconds.
    this.pace = Math.max(Math.round(Math.log2(walls.length / 500)), 0);
    Object.assign(this, { file, reading, isInverted, isUntouched: false });
    dropped = { file, reading, isInverted };
  }

  private reread(reading: number, isInverted: boolean): void {
    try {
      this.host.notice.hide();
      if (this.file) this.useFile(this.file, reading, isInverted);
    } catch (problem) {
      this.host.notice.show(reasonOf(problem));
    }
  }

  /** A grid that is refused changes nothing. */
  private useGrid(grid: GridData): void {
    const world = this.host.ai.createWorld(this.host.budget);
    let unwanted: World | undefined = world;
    try {
      const board = new Board(world, grid);
      unwanted = this.board?.world;
      this.board = board;
    } finally {
      unwanted?.dispose();
    }
    this.showLevel(undefined);
    this.painter = new BoardPainter(this.board);
    this.runner = world.createAgent(this.race.ends[0]);
    if (!this.race.methods.includes(this.choice as Method)) this.choice = 'all';
    this.start();
  }

  private addControls({ score, actions, section, notice }: Host): void {
    const look = (): (typeof METHOD_LOOKS)[Method] => METHOD_LOOKS[this.race.method];
    score
      .figure('method', '', () => (this.levelView ? WORDS.navMesh : look().label), 'text')
      .figure('frames', WORDS.frames, () => (this.levelView ? 1 : this.race.frames))
      .figure(
        'length',
        WORDS.length,
        () => {
          const { path } = this.levelView?.level ?? this;
          return path?.status === 'found' ? path.cost / (this.levelView ? 1 : this.board.cellSize) : '–';
        },
        'pink',
      );
    const names: Record<string, Words> = { all: WORDS.all };
    for (const method of METHODS) names[method] = METHOD_LOOKS[method].label;
    actions.choice<Choice>('choice', names, { get: () => this.choice, set: (choice) => this.choose(choice) });

    addLevelControls(this.levelControls, () => this.levelView);
    this.raceControls
      .list('results', 'bars', () => {
        const { methods, method, results, frames } = this.race;
        const counts = methods.map((each) => (each === method ? frames : (results.get(each)?.frames ?? 0)));
        return methods.map((each, at) => ({
          ...METHOD_LOOKS[each],
          value: counts[at] || '–',
          share: counts[at] / Math.max(...counts, 100),
          isActive: each === method,
        }));
      })
      .slider('pace', WORDS.pace, {
        min: 0,
        max: 13,
        get: () => this.pace,
        set: (pace) => {
          this.pace = pace;
          this.race.forget();
          this.start();
        },
        format: (pace) => 2 ** pace,
      })
      .note('method-note', () => (this.race.frames * 2 ** this.pace > MOST_NODES ? WORDS.tooLarge : look().note));
    section(WORDS.map)
      .figure(
        'level-name',
        () => {
          const { width, height } = this.levelView?.level ?? this.board.grid;
          return `${Math.round(width)} × ${Math.round(height)}`;
        },
        () => (this.levelView ?? this.file)?.name ?? WORDS.caves,
        'text',
      )
      .select(
        'layer',
        WORDS.layer,
        () => (this.file?.isLevel ? this.file.readings.map(({ label = '' }, at) => [`${at}`, label]) : []),
        {
          get: () => `${this.reading}`,
          set: (reading) => this.reread(Number(reading), this.isInverted),
        },
      )
      .button('open', WORDS.open, pickFiles)
      .button('new-caves', WORDS.newCaves, () => {
        notice.hide();
        this.useCaves();
      })
      .button(
        'reopen',
        WORDS.reopen,
        () => {
          notice.hide();
          this.reopen().catch((problem) => notice.show(reasonOf(problem)));
        },
        { isEnabled: () => dropped !== undefined && !this.file && !this.levelView },
      )
      .button('invert', WORDS.invert, () => this.reread(this.reading, !this.isInverted), {
        isEnabled: () => this.file !== undefined,
      })
      .note('drop-hint', WORDS.dropHint);
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: { 'race.ts': raceSource, 'files.ts': filesSource, 'level.ts': levelSource },
  async create(host) {
    const scene = new PathsScene(host);
    await scene.reopen();
    return scene;
  },
} satisfies SceneDefinition;
