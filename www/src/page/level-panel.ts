import type { Level } from '../level/level.js';
import { MapError, openMap } from '../level/moving-ai.js';
import { generateTown } from '../level/town.js';
import { seeded } from '../random.js';
import { element, setText } from './dom.js';
import { acceptFiles } from './files.js';
import { fillIn, words } from './language.js';
import type { Notice } from './notice.js';

/** Chooses the level: a generated town, or the user's file. */
export class LevelPanel {
  private readonly random = seeded(3);
  level = generateTown(this.random);
  private fileName?: string;
  /** Counts the user's choices, so that a slow file cannot replace a later choice. */
  private choices = 0;

  constructor(
    private readonly notice: Notice,
    private readonly onChange: (level: Level) => void,
  ) {
    acceptFiles((file) => void this.open(file));
    element('new-town').addEventListener('click', () => this.use(generateTown(this.random)));
  }

  refresh(): void {
    setText('level-name', this.fileName ?? words().town);
    setText('level-size', `${this.level.width} × ${this.level.height}`);
  }

  private async open(file: File): Promise<void> {
    const choice = ++this.choices;
    try {
      const level = await openMap(file);
      if (choice === this.choices) this.use(level, file.name);
    } catch (problem) {
      const reason = (): string =>
        problem instanceof MapError ? fillIn(words()[problem.fault.cause], problem.fault) : `${problem}`;
      if (choice === this.choices)
        this.notice.show(() => fillIn(words().refused, { name: file.name, reason: reason() }));
    }
  }

  private use(level: Level, fileName?: string): void {
    this.choices++;
    this.onChange(level);
    this.level = level;
    this.fileName = fileName;
    this.notice.hide();
    this.refresh();
  }
}
