// The strips round the graph: the way to the diagram that is shown, and the faults.
import { button, html } from '../../inspector/dom.js';
import { titleOf } from '../brain/graph.js';
import { scopesOf } from '../brain/parts.js';
import type { Fault } from '../brain/faults.js';
import { isBehavior3 } from '../files/opening.js';
import { idOf, lastOf, type Item } from '../text/items.js';
import { translate } from '../words/problems.js';
import type { Workspace } from '../workspace.js';

export function crumbButtons(workspace: Workspace): HTMLElement[] {
  const { brain, words, scope } = workspace;
  const scopes = new Map([['root'], ...scopesOf(brain, scope), scope].map((path) => [idOf(path), path]));
  return [...scopes.values()].map((path, at) => {
    const isState = brain.shapeAt(path)?.isState;
    const isTop = scopesOf(brain, path)[0]?.length === path.length;
    const label =
      at === 0
        ? words.nameOf('root')
        : isState
          ? lastOf(path)
          : isTop
            ? (path[1] ?? path[0])
            : titleOf(brain.at(path) as Item, words);
    return button(String(label), () => workspace.showScope(path));
  });
}

export function faultButtons(workspace: Workspace, goTo: (fault: Fault) => void): HTMLElement[] {
  const { faults, words, language, document, library } = workspace;
  const warnings = [document.isOutdated && words.outdated, library.atRisk.has(document) && words.atRisk];
  return [
    ...warnings.flatMap((warning) => (warning ? html('p', 'notice', warning) : [])),
    ...(isBehavior3(document.parsed.top)
      ? [button(words.convert, () => workspace.attempt(() => workspace.files.convert(document), document.name))]
      : []),
    ...faults.map((fault) => {
      const { number } = document.state.doc.lineAt(Math.min(fault.from, document.text.length));
      return button(words.atLine(number, translate(fault.message, language)), () => goTo(fault));
    }),
  ];
}
