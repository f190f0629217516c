import type { Item, Path } from '../text/items.js';
import type { Shape } from './shape.js';

/** What the game defines for its brains. */
export interface GameNames {
  readonly actions: readonly string[];
  readonly conditions: readonly string[];
  readonly networks: readonly string[];
}

/** A brain's text, and what is needed to make sense of it. `source` may be an edit that is under way. */
export class Brain<Source extends { readonly top: Item | undefined } = { readonly top: Item | undefined }> {
  constructor(
    readonly source: Source,
    readonly schema: Shape,
    readonly game: GameNames,
  ) {}

  /** The kinds of node, by their types. */
  get kinds(): Map<string, Shape> {
    return (this.schema.fields.get('root') as Shape).variants;
  }

  at(path: Path): Item | undefined {
    return this.source.top?.at(path);
  }

  shapeAt(path: Path): Shape | undefined {
    return this.schema.at(this.source.top, path);
  }

  keysAt(...path: Path): string[] {
    return this.at(path)?.keys ?? [];
  }

  /** The values that pass a test, in the order of the text. */
  find(test: (item: Item, shape: Shape) => boolean): Item[] {
    const found: Item[] = [];
    if (this.source.top) this.schema.walk(this.source.top, (item, shape) => test(item, shape) && found.push(item));
    return found;
  }
}
