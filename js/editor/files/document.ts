// One brain that is open: its text with its history, and the file that it was last read from or saved to.
import { history, isolateHistory, redo, undo } from '@codemirror/commands';
import { EditorState, type Extension, type Transaction } from '@codemirror/state';
import { textOf, type FileText } from '../text/encoding.js';
import { idOf, parse, pathOf, type Parsed } from '../text/items.js';

/** What outlasts a reload. */
export interface Draft {
  readonly text: string;
  readonly file?: FileText;
  /** That file's version in the folder. */
  readonly version?: string;
}

export class BrainDocument {
  /** The graph and the text share this, and so one history. */
  state: EditorState;
  text: string;
  file: FileText | undefined;
  version: string | undefined;
  /** Whether someone else has changed the file since this draft began. */
  isOutdated = false;
  /** The ids of the parts at which to pause. */
  breakpoints = new Set<string>();
  private known: Parsed | undefined;

  constructor(
    public name: string,
    { text, file, version }: Draft,
    extensions: Extension,
    private readonly onChange: (document: BrainDocument, transaction: Transaction) => void,
  ) {
    this.state = EditorState.create({
      doc: text,
      extensions: [history(), EditorState.lineSeparator.of('\n'), extensions],
    });
    [this.text, this.file, this.version] = [text, file, version];
  }

  get parsed(): Parsed {
    return (this.known ??= parse(this.text));
  }

  get isUnsaved(): boolean {
    return this.file === undefined || textOf(this.file) !== this.text;
  }

  readonly dispatch = (transaction: Transaction): void => {
    this.state = transaction.state;
    if (transaction.docChanged) {
      const starts = [...this.breakpoints].map((id) => [id, this.parsed.top?.at(pathOf(id))?.from] as const);
      this.text = this.state.doc.toString();
      this.known = undefined;
      // A breakpoint follows its part when others are added or removed before it.
      const follow = ([id, from]: (typeof starts)[number]): string => {
        const start = from === undefined ? -1 : transaction.changes.mapPos(from, 1);
        const item = this.parsed.top?.all.find((each) => each.from === start);
        return item?.kind === 'object' ? idOf(item.path) : id;
      };
      this.breakpoints = new Set(starts.map(follow));
    }
    this.onChange(this, transaction);
  };

  /** One step of the history, unless it is typing, whose keystrokes are undone together. */
  replace(text: string, isTyping = false): void {
    const old = this.text;
    if (text === old) return;
    let [from, end] = [0, 0];
    const shared = Math.min(old.length, text.length);
    while (from < shared && old[from] === text[from]) from++;
    while (end < shared - from && old[old.length - 1 - end] === text[text.length - 1 - end]) end++;
    const changes = { from, to: old.length - end, insert: text.slice(from, text.length - end) };
    this.dispatch(
      this.state.update(
        isTyping ? { changes, userEvent: 'input.type' } : { changes, annotations: isolateHistory.of('full') },
      ),
    );
  }

  undo(): void {
    undo(this);
  }

  redo(): void {
    redo(this);
  }
}
