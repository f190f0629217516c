// Asks the user before work would be lost.
import { button, html } from '../../inspector/dom.js';
import type { Words } from '../words/words.js';

type Answer = keyof Words['answers'];

export class Dialogs {
  constructor(
    private readonly root: ShadowRoot,
    private readonly speaker: { readonly words: Words },
  ) {}

  /** Resolves to undefined if the user cancels. */
  ask<Choice extends Answer>(
    question: string,
    choices: Choice[],
    input?: HTMLInputElement,
  ): Promise<Choice | undefined> {
    const { answers } = this.speaker.words;
    const buttons = ['cancel' as const, ...choices].map((choice) =>
      button(answers[choice], () => dialog.close(choice)),
    );
    const dialog = html('dialog', 'shell', html('p', '', question), input, html('div', 'answers', ...buttons));
    input?.addEventListener('keydown', (event) => {
      if (event.key !== 'Enter' || event.isComposing) return;
      event.preventDefault();
      dialog.close(choices[0]);
    });
    this.root.append(dialog);
    dialog.showModal();
    return new Promise((resolve) =>
      dialog.addEventListener('close', () => {
        dialog.remove();
        resolve(choices.find((choice) => choice === dialog.returnValue));
      }),
    );
  }

  async askName(question: string, value: string): Promise<string | undefined> {
    const input = html('input', { type: 'text', value, 'aria-label': question, spellcheck: 'false' });
    return (await this.ask(question, ['save'], input)) && input.value.trim();
  }
}
