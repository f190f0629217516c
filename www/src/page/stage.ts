// Plays one scene at a time on the main canvas, with its widgets round it.
import type { Point, Runtime } from 'miniwits';
import { Camera, type View } from '../draw/camera.js';
import { Pen } from '../draw/pen.js';
import { Surface } from '../draw/surface.js';
import type { Host, Scene, SceneDefinition } from '../scenes/scene.js';
import { Controls } from './controls.js';
import { element, make, setText } from './dom.js';
import { Input } from './input.js';
import type { Notice } from './notice.js';

/** What lies over every scene. */
export interface Overlay {
  /** While it has a view of its own, it is drawn in place of the scene, which waits. */
  readonly view: View | undefined;
  draw(pen: Pen): void;
  /** Says whether it has used a press. `px` is the world units to a CSS pixel. */
  pick(at: Point, px: number): boolean;
}

export class Stage {
  scene?: Scene;
  readonly camera = new Camera();
  private readonly surface = new Surface(element('scene'));
  private readonly pen = new Pen(this.surface, this.camera);
  private readonly input = new Input(this.surface.canvas, this.camera, (at) => this.overlay.pick(at, this.pen.px));
  private definition?: SceneDefinition;
  private controls: Controls[] = [];

  constructor(
    private readonly notice: Notice,
    private readonly budget: Host['budget'],
    private readonly overlay: Overlay,
  ) {
    for (const event of ['pointerdown', 'click']) element('actions').addEventListener(event, () => this.input.wake());
  }

  /** Makes a scene, and returns the function that shows it. Until then the one before plays on. */
  async prepare(definition: SceneDefinition, ai: Runtime): Promise<{ scene: Scene; show(): void }> {
    const [score, actions] = [new Controls(make('div')), new Controls(make('div'))];
    const sections: Controls[] = [];
    const section: Host['section'] = (title) => {
      sections.push(new Controls(make('section')).heading(title));
      return sections[sections.length - 1];
    };
    const { budget, input, notice } = this;
    const scene = await definition.create({ ai, budget, input, notice, score, actions, section });
    const show = (): void => {
      element('score').replaceChildren(...score.root.children);
      element('actions').replaceChildren(...actions.root.children);
      element('sections').replaceChildren(...sections.map(({ root }) => root));
      element('cover').replaceChildren(scene.cover ?? '');
      document.body.classList.toggle('covered', scene.cover !== undefined);
      element('scene').classList.toggle('tapped', scene.usesTaps === true);
      element('meter').hidden = scene.isUnmetered === true;
      if (this.scene) dispose(this.scene);
      Object.assign(this, { scene, definition, controls: [score, actions, ...sections] });
      input.attach(scene);
    };
    return { scene, show };
  }

  update(dt: number): void {
    if (this.overlay.view) return;
    this.input.update(dt);
    this.scene?.update(this.scene.world.paused ? 0 : dt);
  }

  draw(dt: number): void {
    const { scene, surface, pen, input } = this;
    if (!scene) return;
    if (scene.cover) return scene.draw(pen);
    const { view } = this.overlay;
    surface.fit();
    this.camera.follow(view ?? scene.view, surface, dt);
    pen.frame(view ?? scene.view, () => {
      if (!view) scene.draw(pen);
      this.overlay.draw(pen);
      if (input.showsCursor && input.pointer) pen.cursor(input.pointer);
    });
  }

  refresh(): void {
    for (const controls of this.controls) controls.refresh();
    this.scene?.refresh?.();
    setText(element('about'), this.definition?.about ?? '');
    setText(element('hint'), this.definition?.hint ?? '');
    element('autopilot').hidden = !this.scene || !this.input.isIdle;
  }
}

export function dispose(scene: Scene): void {
  // The world goes first, since aborting its actions may call the scene.
  scene.world.dispose();
  scene.dispose?.();
}
