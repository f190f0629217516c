import { Camera } from '../draw/camera.js';
import { Surface } from '../draw/surface.js';
import type { Scene } from '../scenes/scene.js';
import { element } from './dom.js';
import { Pointer } from './pointer.js';

/** The main canvas, which plays one scene at a time. */
export class Stage<Playing extends Scene = Scene> {
  readonly camera = new Camera();
  private readonly surface = new Surface(element('scene'));
  private readonly pointer = new Pointer(this.surface.canvas);

  constructor(public scene: Playing) {
    const button = element('whole-map');
    button.addEventListener('click', () => {
      this.camera.showsWholeLevel = !this.camera.showsWholeLevel;
      button.setAttribute('aria-pressed', `${this.camera.showsWholeLevel}`);
    });
  }

  replace(scene: Playing): void {
    this.scene.world.dispose();
    this.scene = scene;
    this.camera.follow(scene.focus, scene.level, this.surface, 0);
  }

  play(dt: number): void {
    const { scene, camera, surface } = this;
    const pointed = this.pointer.read();
    if (pointed) element('hint').hidden = true;
    scene.update(dt, pointed && camera.toWorld(pointed));
    surface.fit();
    camera.follow(scene.focus, scene.level, surface, dt);
    scene.draw(surface, camera);
  }
}
