import { element, setText } from './dom.js';

/** A message over the scene. It is given as a function, so that it can be said again in the other language. */
export class Notice {
  private message?: () => string;

  constructor() {
    element('dismiss').addEventListener('click', () => this.hide());
  }

  show(message: () => string): void {
    this.message = message;
    this.refresh();
  }

  hide(): void {
    this.message = undefined;
    this.refresh();
  }

  refresh(): void {
    element('notice').hidden = this.message === undefined;
    setText('notice-text', this.message?.() ?? '');
  }
}
