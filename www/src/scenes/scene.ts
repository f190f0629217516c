// What a scene and the page expect of each other.
import type { AgentId, Runtime, World, WorldOptions } from 'miniwits';
import type { View } from '../draw/camera.js';
import type { Pen } from '../draw/pen.js';
import type { Controls } from '../page/controls.js';
import type { Input, PointerAction } from '../page/input.js';
import type { Text } from '../page/language.js';
import type { Notice } from '../page/notice.js';

/** The default export of a scene's folder. */
export interface SceneDefinition {
  /** A sentence or two on what the library does here. */
  readonly about: Text;
  /** How to play, in a line. */
  readonly hint: Text;
  /** The texts to show, by file name. `import text from './game.ts?raw'` gives one. */
  readonly sources: Record<string, string>;
  create(host: Host): Scene | Promise<Scene>;
}

/** The parts of the page that a scene may use. All that it adds goes when the scene does. */
export interface Host {
  readonly ai: Runtime;
  /** For `createWorld`, in place of a budget of the scene's own. */
  readonly budget: Pick<WorldOptions, 'budgetMs' | 'budgetWork'>;
  readonly input: Input;
  readonly notice: Notice;
  /** The strip above the picture, for a few figures. */
  readonly score: Controls;
  /** The strip below it, for the buttons or tools that play needs within a thumb's reach. */
  readonly actions: Controls;
  /** Adds a section to the side panel. */
  section(title: Text): Controls;
}

export interface Scene {
  /** The meter and the inspector follow it if it is replaced. The page disposes of the last one. */
  readonly world: World;
  readonly view: View;
  /** Whom the inspector opens on. */
  readonly star?: AgentId;
  /** An element to show in place of the stage and the side panel, as for an editor. */
  readonly cover?: HTMLElement;
  /** Hides the meter, for a scene whose work is in direct calls, which `world.stats` does not time. */
  readonly isUnmetered?: boolean;
  /** For a scene played by pointing: the arrow keys then move a cursor, and Space or Enter presses. */
  readonly usesCursor?: boolean;
  /** For a scene played by taps alone: a swipe on the picture then scrolls the page. */
  readonly usesTaps?: boolean;
  /** Plays a frame, which includes `world.tick(dt)`. `dt` is 0 while the world is paused. */
  update(dt: number): void;
  /** Changes nothing in the game: frames may be played without being drawn. */
  draw(pen: Pen): void;
  /** Called a few times a second, and after each click, for words of the scene's own. */
  refresh?(): void;
  onPointer?(action: PointerAction): void;
  /** A key has gone down. `code` is as in KeyboardEvent, such as 'Space' or 'KeyE'. */
  onKey?(code: string): void;
  /** Takes dropped or picked files. What it throws is shown as a notice: in both languages, if it is a `Refusal`. */
  openFiles?(files: File[]): Promise<void>;
  dispose?(): void;
}
