// The brain's JSON, in CodeMirror.
import {
  acceptCompletion,
  autocompletion,
  closeBrackets,
  closeBracketsKeymap,
  type Completion,
  type CompletionContext,
  type CompletionResult,
} from '@codemirror/autocomplete';
import { defaultKeymap, historyKeymap } from '@codemirror/commands';
import { json } from '@codemirror/lang-json';
import { bracketMatching, HighlightStyle, indentOnInput, syntaxHighlighting } from '@codemirror/language';
import { lintGutter, lintKeymap, setDiagnostics, type Diagnostic } from '@codemirror/lint';
import type { Extension, Transaction } from '@codemirror/state';
import {
  Decoration,
  EditorView,
  highlightActiveLine,
  keymap,
  lineNumbers,
  MatchDecorator,
  ViewPlugin,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { html } from '../../inspector/dom.js';
import { complete } from '../brain/completion.js';
import type { Fault } from '../brain/faults.js';
import { idOf } from '../text/items.js';
import { helpFor } from '../words/glossary.js';
import { translate } from '../words/problems.js';
import type { Workspace } from '../workspace.js';
import { Memo } from './widgets.js';

const COLORS = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--success)' },
  { tag: tags.string, color: '#cdea72' },
  { tag: [tags.number, tags.bool, tags.null], color: 'var(--aborted)' },
]);

const THEME = EditorView.theme(
  {
    '&': { height: '100%', background: 'var(--page)' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { font: '12px/1.6 var(--mono)' },
    '.cm-gutters': { background: 'var(--page)', color: 'var(--tint)', border: '0' },
    '.cm-activeLine': { background: '#ffffff08' },
    '.cm-comment, .cm-comment *': { color: 'var(--muted)' },
    '.cm-tooltip': { background: 'var(--raised)', border: '1px solid var(--tint)', borderRadius: '6px' },
    '.cm-tooltip.cm-tooltip-autocomplete > ul': { fontFamily: 'var(--mono)' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { background: 'var(--running)', color: 'var(--page)' },
    '.cm-tooltip.cm-completionInfo': { maxWidth: '280px', whiteSpace: 'normal' },
    '.cm-lintRange-error': { background: '#ff667330', textDecoration: 'underline wavy var(--failure)' },
  },
  { dark: true },
);

/** CodeMirror's grammar of JSON has no comments. */
const commentMatcher = new MatchDecorator({
  regexp: /"(?:\\.|[^"\\])*"|(\/\/.*|\/\*.*?(?:\*\/|$))/g,
  decoration: ([, comment]) => (comment ? Decoration.mark({ class: 'cm-comment' }) : null),
});
const COMMENTS = ViewPlugin.define(
  (view) => ({
    marks: commentMatcher.createDeco(view),
    update(update) {
      this.marks = commentMatcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: ({ marks }) => marks },
);

function completionsOf(workspace: Workspace, { state, pos, explicit }: CompletionContext): CompletionResult | null {
  const { from, options } = complete(workspace.brain, workspace.document.text, pos);
  if (!(explicit || from < pos || /[".']/.test(state.sliceDoc(pos - 1, pos)))) return null;
  const completions = options.map(({ label, text: insert, from, to, about, isRequired = false }): Completion => {
    const apply = (view: EditorView): void =>
      view.dispatch({
        changes: { from, to, insert },
        selection: { anchor: from + insert.length },
        userEvent: 'input.complete',
      });
    return {
      label,
      info: about && (helpFor(workspace.language, ...about) || undefined),
      apply,
      boost: Number(isRequired),
    };
  });
  return { from, options: completions };
}

/** What each document's state needs in order to be shown here. */
export function textExtensions(workspace: Workspace): Extension {
  const keys = [...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap, ...lintKeymap];
  return [
    [
      json(),
      syntaxHighlighting(COLORS),
      COMMENTS,
      THEME,
      lineNumbers(),
      highlightActiveLine(),
      EditorView.lineWrapping,
    ],
    [indentOnInput(), bracketMatching(), closeBrackets(), lintGutter()],
    keymap.of([{ key: 'Tab', run: acceptCompletion }, ...keys]),
    autocompletion({ override: [(context) => completionsOf(workspace, context)], icons: false }),
    EditorView.clipboardInputFilter.of((text) => text.replaceAll('\r\n', '\n')),
    EditorView.contentAttributes.of({ 'aria-label': 'JSON' }),
    // A dropped file is to be opened, and is not text to insert.
    EditorView.domEventHandlers({ drop: ({ dataTransfer }) => Boolean(dataTransfer?.files.length) }),
  ];
}

export class TextView {
  readonly element = html('div', 'text');
  private view: EditorView | undefined;
  private readonly memos = { faults: new Memo(), selection: new Memo() };

  constructor(private readonly workspace: Workspace) {}

  follow(transaction: Transaction): void {
    if (this.view?.state === transaction.startState) this.view.update([transaction]);
  }

  update(): void {
    const { document, faults, isChecked, selection, brain } = this.workspace;
    const view = (this.view ??= new EditorView({
      parent: this.element,
      root: this.element.getRootNode() as ShadowRoot,
      state: document.state,
      dispatchTransactions: (transactions) => transactions.forEach((each) => this.workspace.document.dispatch(each)),
    }));
    if (view.state !== document.state) view.setState(document.state);
    if (isChecked && this.memos.faults.hasChanged(faults))
      view.dispatch(
        setDiagnostics(
          view.state,
          faults.map((fault) => this.diagnosticOf(fault)),
        ),
      );
    const item = brain.at(selection);
    if (this.memos.selection.hasChanged(idOf(selection)) && item && !view.hasFocus) this.goTo(item.start);
  }

  goTo(anchor: number): void {
    this.view?.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  }

  private diagnosticOf({ from, to, message, fix }: Fault): Diagnostic {
    const apply = (view: EditorView, from: number, to: number): void =>
      view.dispatch({ changes: { from, to, insert: fix } });
    const actions = fix === undefined ? [] : [{ name: `→ ${fix}`, apply }];
    return { from, to, message: translate(message, this.workspace.language), severity: 'error', actions };
  }

  dispose(): void {
    this.view?.destroy();
  }
}
