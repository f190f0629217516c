// The keyboard and the system's clipboard.
import { clipOfText, textOfClip } from '../brain/clipboard.js';
import type { Workspace } from '../workspace.js';
import type { Canvas } from './canvas.js';
import { add, copy, duplicate, goUp, removeSelected, shift, toggleBreakpoint } from './commands.js';

export interface Parts {
  readonly element: HTMLElement;
  readonly canvas: Canvas;
  search(): void;
  focusForm(): void;
}

/** Such as `Mod+Shift+z`, where Mod is Ctrl or Command. */
const chordOf = ({ ctrlKey, metaKey, altKey, shiftKey, key }: KeyboardEvent): string =>
  `${ctrlKey || metaKey ? 'Mod+' : ''}${altKey ? 'Alt+' : ''}${shiftKey && key !== '/' ? 'Shift+' : ''}${key.length === 1 ? key.toLowerCase() : key}`;

export function listenToKeys(workspace: Workspace, parts: Parts, signal: AbortSignal): void {
  const { element, canvas } = parts;
  const root = (): ShadowRoot => element.getRootNode() as ShadowRoot;
  const travel = (way: 'undo' | 'redo') => (): void => {
    workspace.document[way]();
    // The field that had the focus has been made anew.
    if (root().activeElement === null) canvas.element.focus();
  };
  const everywhere: Record<string, () => void> = {
    'Mod+s': () => workspace.attempt(() => workspace.save()),
    'Mod+z': travel('undo'),
    'Mod+Shift+z': travel('redo'),
    'Mod+y': travel('redo'),
  };
  const onGraph: Record<string, () => void> = {
    ArrowLeft: () => canvas.step(-1, 0),
    ArrowRight: () => canvas.step(1, 0),
    ArrowUp: () => canvas.step(0, -1),
    ArrowDown: () => canvas.step(0, 1),
    'Alt+ArrowUp': () => shift(workspace, -1),
    'Alt+ArrowDown': () => shift(workspace, 1),
    Enter: () => workspace.enter(workspace.selection),
    Escape: () => goUp(workspace),
    Delete: () => removeSelected(workspace),
    Backspace: () => removeSelected(workspace),
    'Mod+d': () => duplicate(workspace),
    '/': parts.search,
    e: parts.focusForm,
    b: () => toggleBreakpoint(workspace),
    f: () => canvas.viewport.fit(),
  };
  element.addEventListener('keydown', (event) => {
    if (event.defaultPrevented || event.isComposing) return;
    const chord = chordOf(event);
    const leaveField =
      chord === 'Escape' && (event.target as Element).matches('input') ? () => canvas.element.focus() : undefined;
    const command = everywhere[chord] ?? (event.target === canvas.element ? onGraph[chord] : leaveField);
    if (command === undefined) return;
    event.preventDefault();
    command();
  });

  // Outside a field, these events go to the document.
  const listen = (name: 'copy' | 'cut' | 'paste', handle: (data: DataTransfer) => void): void =>
    document.addEventListener(
      name,
      (event) => {
        if (root().activeElement !== canvas.element || !event.clipboardData) return;
        event.preventDefault();
        handle(event.clipboardData);
      },
      { signal },
    );
  const write = (data: DataTransfer): boolean => {
    const clip = copy(workspace);
    if (clip) data.setData('text/plain', textOfClip(clip));
    return clip !== undefined;
  };
  listen('copy', write);
  listen('cut', (data) => write(data) && removeSelected(workspace));
  listen('paste', (data) => {
    const text = data.getData('text/plain').replaceAll('\r\n', '\n');
    const own = workspace.clip;
    const clip = own && textOfClip(own) === text ? own : clipOfText(text);
    if (clip) add(workspace, clip);
    else workspace.notify(workspace.words.nothingToPaste, true);
  });
}
