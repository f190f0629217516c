import { element, setText } from '../../page/dom.js';
import { formatCount, words } from '../../page/language.js';
import { GUARD_STATES } from './guards.js';
import type { HordeScene } from './scene.js';

/** The scene's part of the page: the count slider, the guards' states and the score. */
export class HordePanel {
  private readonly slider = element<HTMLInputElement>('count');

  constructor(private readonly currentScene: () => HordeScene) {
    this.slider.addEventListener('input', () => this.applyCount());
  }

  applyCount(): void {
    this.currentScene().horde.resize(this.slider.valueAsNumber);
    this.refresh();
  }

  refresh(): void {
    const { world, horde, guards, score } = this.currentScene();
    setText('count-value', formatCount(horde.agents.length));
    setText('count-note', this.slider.valueAsNumber > horde.capacity ? words().levelFull : '');
    setText('slain', formatCount(score.slain));
    setText('hits', formatCount(score.hits));
    const states = guards.map(({ id }) => world.getState(id));
    for (const state of GUARD_STATES) setText(`guards-${state}`, `${states.filter((one) => one === state).length}`);
  }
}
