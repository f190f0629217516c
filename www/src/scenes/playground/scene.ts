// The brain editor, in place of the stage and the side panel.
import { load, type World } from 'miniwits';
import schema from 'miniwits/brain.schema.json';
import { Editor } from 'miniwits/editor.js';
import { make } from '../../page/dom.js';
import { language } from '../../page/language.js';
import { instantiate } from '../../wasm.js';
import type { Host, Scene, SceneDefinition } from '../scene.js';
import machine from './brains/machine.json?raw';
import steering from './brains/steering.json?raw';
import tree from './brains/tree.json?raw';
import utility from './brains/utility.json?raw';
import { WORDS } from './words.js';

const EXAMPLES = { 'machine.json': machine, 'tree.json': tree, 'utility.json': utility, 'steering.json': steering };

class PlaygroundScene implements Scene {
  readonly view = { width: 1, height: 1 };
  readonly cover = make('div', { className: 'own-keys' });
  readonly editor: Editor;

  constructor({ ai, budget }: Host) {
    this.editor = new Editor({
      parent: this.cover,
      runtime: ai,
      budget,
      schema,
      language: language(),
      examples: EXAMPLES,
      loadRuntime: () => load({ instantiate }),
    });
    this.editor.start();
  }

  get world(): World {
    return this.editor.world;
  }

  update(dt: number): void {
    this.editor.update(dt);
  }

  draw(): void {
    this.editor.draw();
  }

  refresh(): void {
    this.editor.language = language();
  }

  async openFiles(files: File[]): Promise<void> {
    this.editor.openFiles(files);
  }

  dispose(): void {
    this.editor.dispose();
  }
}

export default {
  about: WORDS.about,
  hint: WORDS.hint,
  sources: EXAMPLES,
  create: (host) => new PlaygroundScene(host),
} satisfies SceneDefinition;
