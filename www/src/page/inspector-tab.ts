// Holds miniwits/inspector: on the scene's world, or on a replay. It is fetched when it is first wanted, and its
// session then lasts for as long as the scene does.
import { load, type AgentId, type Point, type World } from 'miniwits';
import type { Inspector, InspectorOptions } from 'miniwits/inspector';
import type { Recorder } from 'miniwits/replay';
import type { View } from '../draw/camera.js';
import type { Pen } from '../draw/pen.js';
import type { Scene } from '../scenes/scene.js';
import { instantiate } from '../wasm.js';
import { Controls } from './controls.js';
import { element, make } from './dom.js';
import { pickFiles, readBytes } from './files.js';
import { fill, language, Refusal, type Language, type Words } from './language.js';
import type { ReplayPicture } from './replay-picture.js';
import type { Overlay } from './stage.js';
import { WORDS } from './words.js';

/** How much of a round can be played back. */
const RECORDED_SECONDS = 30;
/** A replay may be this large once inflated. */
const MAX_MEGABYTES = 256;
/** How far from a body a press picks it, and its ring lies, in CSS pixels. */
const REACH = 9;

type Tools = typeof import('miniwits/inspector') &
  typeof import('miniwits/replay') &
  typeof import('./replay-picture.js');

/** One of the scene's worlds. Its recording can be saved after the world is gone. */
interface Round {
  readonly world: World;
  readonly recorder: Recorder;
  board: View;
  star?: AgentId;
}

/** By its first bytes or by its name, so that a damaged one is refused as a replay and not as a map. */
export async function isReplay(file: File): Promise<boolean> {
  return /\.replay$/i.test(file.name) || String.fromCharCode(...(await readBytes(file.slice(0, 4)))) === 'MWRP';
}

export class InspectorTab implements Overlay {
  inspector?: Inspector;
  private tools?: Tools;
  private isOpen = false;
  private round?: Round;
  private lastRound?: Round;
  /** The latest panel on the scene or on a recording of it, whose session the next takes over. */
  private session?: Inspector;
  private playback?: { name: Words; bytes: Uint8Array; picture: ReplayPicture };
  /** The inspector has a switch of its own, which only a change of the page's overrules. */
  private language?: Language;
  private readonly controls = new Controls(element('inspect-bar'));

  constructor(
    onProblem: (problem: unknown) => void,
    private readonly onBreak: () => void,
  ) {
    const playBack = (round: Round | undefined, name: Words): void =>
      void (round && this.showReplay(round.recorder.save(), name, round.board).catch(onProblem));
    this.controls
      .note('replay-name', () => this.playback?.name ?? WORDS.pickOne)
      .button(
        'play-back',
        () => (this.playback ? WORDS.backToScene : WORDS.playBack),
        () => (this.playback ? this.detach() : playBack(this.round, WORDS.recorded)),
      )
      .button('last-round', WORDS.lastRound, () => playBack(this.lastRound, WORDS.recordedBefore), {
        isEnabled: () => this.lastRound !== undefined,
      })
      .button('save-replay', WORDS.saveReplay, () => this.save())
      .button('open-replay', WORDS.openReplay, pickFiles);
  }

  async open(): Promise<void> {
    this.isOpen = true;
    await this.prepare();
  }

  /** The scene plays on, and so does its recording. A breakpoint brings the tab back. */
  leave(): void {
    this.isOpen = false;
    if (this.playback) this.detach();
    else if (this.inspector && this.round) this.round.world.paused = false;
  }

  /** For another scene, to which nothing of this one applies. */
  forget(): void {
    this.detach();
    this.round?.recorder.stop();
    this.round = this.lastRound = this.session = undefined;
  }

  /** Call it often: a scene may replace its world, or its agents, at any time. */
  follow({ world, star, view, cover }: Scene): void {
    const { tools } = this;
    if (!tools || this.playback || cover || !(this.isOpen || this.round)) return;
    if (world !== this.round?.world) {
      this.detach();
      this.round?.recorder.stop();
      this.lastRound = this.round;
      this.round = { world, star, board: view, recorder: tools.record(world, { lastSeconds: RECORDED_SECONDS }) };
    }
    const { round, session: resume, onBreak } = this;
    this.session = this.inspector ??= tools.attachInspector(world, { ...this.options(), agent: star, resume, onBreak });
    if (star && star !== round.star && !world.isAlive(this.session.selected)) this.session.select(star);
    Object.assign(round, { star, board: view });
  }

  get view(): View | undefined {
    return this.playback?.picture.viewOf(this.inspector?.selected ?? 0);
  }

  private get world(): World | undefined {
    return this.isOpen ? (this.playback?.picture ?? this.round)?.world : undefined;
  }

  draw(pen: Pen): void {
    const { world } = this;
    const agent = this.inspector?.selected;
    this.playback?.picture.draw(pen);
    if (!agent || !world?.isAlive(agent)) return;
    const radius = 1.4 * world.getTraits(agent).radius + REACH * pen.px;
    pen.circle(world.getInterpolated(agent), radius, { stroke: 'text', width: 2, dash: 4 });
  }

  pick({ x, y }: Point, px: number): boolean {
    const corner = this.playback?.picture.corner ?? { x: 0, y: 0 };
    const agent = this.world?.findNearestAgent(x + corner.x, y + corner.y, REACH * px);
    if (agent) this.inspector?.select(agent);
    return Boolean(agent || this.playback);
  }

  async openFile(file: File): Promise<void> {
    if (file.size > MAX_MEGABYTES * 1e6) throw new Refusal(fill(WORDS.replayTooLarge, { limit: MAX_MEGABYTES }));
    await this.showReplay(await readBytes(file), file.name);
  }

  refresh(): void {
    if (this.inspector && this.language !== language()) this.inspector.language = this.language = language();
    document.body.classList.toggle('replaying', this.playback !== undefined);
    this.controls.refresh();
  }

  private async prepare(): Promise<Tools> {
    const modules = await Promise.all([
      import('miniwits/inspector'),
      import('miniwits/replay'),
      import('./replay-picture.js'),
    ]);
    return (this.tools = { ...modules[0], ...modules[1], ...modules[2] });
  }

  private detach(): void {
    this.inspector?.detach();
    this.inspector = this.playback = undefined;
  }

  /** A recording of this scene has its `board`, and shares its session. */
  private async showReplay(bytes: Uint8Array, name: Words, board?: View): Promise<void> {
    // An instance of its own, so that nothing in the file can harm the scene.
    const [{ openReplay, ReplayPicture }, ai] = await Promise.all([this.prepare(), load({ instantiate })]);
    const inspector = openReplay(ai, bytes, { ...this.options(), resume: board && this.session });
    this.detach();
    this.inspector = inspector;
    if (board) this.session = inspector;
    this.playback = { name, bytes, picture: new ReplayPicture(inspector.replay.world, board) };
    this.refresh();
  }

  /** What is being watched: the replay, or else the round so far. */
  private save(): void {
    const bytes = this.playback?.bytes ?? this.round?.recorder.save();
    if (!bytes) return;
    const href = URL.createObjectURL(new Blob([bytes as Uint8Array<ArrayBuffer>]));
    make('a', { href, download: 'scene.replay' }).click();
    URL.revokeObjectURL(href);
  }

  private options(): InspectorOptions {
    return { parent: element('inspector'), language: (this.language = language()) };
  }
}
