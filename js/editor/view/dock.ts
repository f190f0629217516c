// What runs the brain: the test yard or a linked game, its agents, and why the selected one does what it does.
import { button, html, icon, iconButton, show } from '../../inspector/dom.js';
import { VariablesPane } from '../../inspector/variables-pane.js';
import { WhyPane } from '../../inspector/why-pane.js';
import { WORDS as INSPECTOR_WORDS } from '../../inspector/words.js';
import type { Calls } from '../../link/protocol.js';
import { eventsOf } from '../brain/names.js';
import { download } from '../files/commands.js';
import type { Caller } from '../run/games.js';
import { textOf } from '../text/encoding.js';
import { canonicalOf } from '../text/items.js';
import { print } from '../text/print.js';
import { explain } from '../words/problems.js';
import type { Workspace } from '../workspace.js';
import { Memo, menu, select, type Option } from './widgets.js';
import { YardView } from './yard-view.js';

/** A brain that the game has given as an object comes on one line. */
function readable(text: string): string {
  try {
    if (JSON.stringify(JSON.parse(text)) === text) return `${print(JSON.parse(text))}\n`;
  } catch {
    // It has comments, so someone has written it.
  }
  return textOf({ encoding: 'utf-8', content: text });
}

export class Dock {
  readonly element: HTMLElement;
  private readonly yard: YardView;
  private readonly agents = html('div', { class: 'agents', role: 'listbox' });
  private readonly sources = html('span');
  private readonly events = html('span');
  private readonly binding = html('div', 'binding');
  private readonly story = html('div', 'story');
  private readonly pause: HTMLButtonElement;
  private readonly panes: { pane: WhyPane | VariablesPane; tab: HTMLElement }[];
  private readonly memos = { sources: new Memo(), binding: new Memo(), checks: new Memo(), events: new Memo() };

  constructor(
    private readonly workspace: Workspace,
    private readonly showReplay: (bytes: Uint8Array) => void,
  ) {
    const { words, language, runner } = workspace;
    const shared = INSPECTOR_WORDS[language];
    const act = (work: (call: Caller) => unknown) => (): void => workspace.attempt(() => work(runner.monitor.call));
    const setVar = (...args: Parameters<Calls['setVar']>): Promise<void> =>
      runner.monitor.call('setVar', ...args).catch((problem) => Promise.reject(new Error(explain(problem, language))));
    const context = { language, words: shared, isReplay: false, refresh: () => runner.hurry(), session: { setVar } };
    this.panes = [new WhyPane(context), new VariablesPane(context)].map((pane, at) => ({
      pane,
      tab: button(shared.tabs[at === 0 ? 'why' : 'variables'], () => this.openTab(at), { role: 'tab' }),
    }));
    this.yard = new YardView(workspace);
    this.pause = button(
      false,
      act((call) => call('setPaused', !runner.monitor.report?.paused)),
      { class: 'square' },
    );
    this.agents.addEventListener('click', ({ target }) => {
      const agent = (target as Element).closest<HTMLElement>('[data-agent]')?.dataset.agent;
      if (agent !== undefined) workspace.attempt(() => this.pick(Number(agent)));
    });
    const replay = menu(
      words.replay,
      [
        ['watch', words.watchReplay],
        ['save', words.saveReplay],
      ],
      (way) => workspace.attempt(() => this.pullReplay(way)),
    );
    const bar = html(
      'div',
      'line bar-line',
      this.sources,
      this.pause,
      iconButton(
        'step',
        shared.step,
        act((call) => call('step')),
      ),
      this.events,
      replay,
      html('span', 'gap'),
      html('nav', { role: 'tablist' }, ...this.panes.map(({ tab }) => tab)),
    );
    const details = html('div', 'details', this.binding, this.story, ...this.panes.map(({ pane }) => pane.element));
    this.element = html('div', 'dock', bar, html('div', 'dock-body', this.yard.element, this.agents, details));
    this.openTab(0);
  }

  private openTab(open: number): void {
    this.panes.forEach(({ pane, tab }, at) => {
      pane.element.hidden = at !== open;
      tab.ariaSelected = String(at === open);
    });
    this.workspace.runner.hurry();
  }

  private async pick(agent: number): Promise<void> {
    const { workspace } = this;
    const { monitor } = workspace.runner;
    await monitor.call('select', agent);
    const owner = workspace.runner.ownerOf(monitor.roster.agents.find((each) => each.agent === agent)?.brain);
    if (owner && owner !== workspace.document) workspace.show(owner);
  }

  private async pullReplay(way: string): Promise<void> {
    const { runner, words } = this.workspace;
    const numbers = await runner.monitor.call('saveReplay');
    if (numbers === null) return this.workspace.notify(words.noRecorder, true);
    if (way === 'save') download('game.replay', Uint8Array.from(numbers));
    else this.showReplay(Uint8Array.from(numbers));
  }

  update(): void {
    const { runner, words, language, faults, brain } = this.workspace;
    const { source, monitor, games } = runner;
    const shared = INSPECTOR_WORDS[language];
    const { paused = false, subject, hit, selected = 0 } = monitor.report ?? {};
    if (this.memos.sources.hasChanged(source, games?.list)) {
      const options = (games?.list ?? []).map(({ id, name }): Option => [`${id}`, `● ${name || words.game(id)}`]);
      const picker = select(words.source, [['0', words.yard], ...options], `${source}`, (id) =>
        this.workspace.attempt(() => runner.watch(Number(id))),
      );
      this.sources.replaceChildren(
        options.length > 0 ? picker : html('b', { title: games && words.noGame }, words.yard),
      );
    }
    if (this.memos.checks.hasChanged(faults) && this.memos.events.hasChanged(...eventsOf(brain))) {
      const send = (event: string): void =>
        this.workspace.attempt(() => runner.monitor.call('sendEvent', runner.monitor.report?.selected ?? 0, event));
      this.events.replaceChildren(
        menu(
          words.sendEvent,
          eventsOf(brain).map((event): Option => [event, event]),
          send,
        ),
      );
    }
    show(this.pause, icon(paused ? 'play' : 'pause'));
    this.pause.title = this.pause.ariaLabel = paused ? shared.play : shared.pause;
    this.pause.classList.toggle('lit', paused);
    this.yard.element.hidden = source !== 0;
    this.agents.hidden = source === 0;
    if (source === 0) this.yard.update();
    else this.listAgents();
    this.showBinding();
    show(
      this.story,
      hit && html('p', { class: 'notice', role: 'status' }, shared.broke(hit.agent, hit.label)),
      html('p', 'explanation', subject?.explanation ?? (selected === 0 ? shared.noAgents : shared.gone(selected))),
    );
    for (const { pane } of this.panes)
      if (!pane.element.hidden) pane.update(subject && { inspection: subject.inspection, tree: monitor.tree });
  }

  private listAgents(): void {
    const { runner, words } = this.workspace;
    const { roster, report } = runner.monitor;
    const rows = roster.agents.map(({ agent, brain, label }) =>
      html(
        'button',
        { type: 'button', role: 'option', 'data-agent': agent, 'aria-selected': String(agent === report?.selected) },
        html('span', 'muted', `${agent}`),
        html('span', '', runner.ownerOf(brain)?.name ?? words.unknownBrain(brain)),
        html('b', '', label),
      ),
    );
    show(this.agents, ...rows, html('p', 'muted', words.agentCount(roster.count, rows.length)));
  }

  /** Says how the selected agent's brain stands to the files, where that needs a word. */
  private showBinding(): void {
    const { workspace } = this;
    const { runner, words, document, faults } = workspace;
    const brain = runner.source === 0 ? 0 : (runner.monitor.report?.subject?.brain ?? 0);
    const [owner, text] = [runner.ownerOf(brain), runner.textOf(brain)];
    if (!this.memos.binding.hasChanged(brain, owner, text, document, faults)) return;
    const act = (label: string, work: () => unknown): HTMLElement => button(label, () => workspace.attempt(work));
    if (brain !== 0 && owner === undefined) {
      const copy = (source: string): void => {
        workspace.files.create('brain.json', readable(source));
        runner.bind(brain, workspace.document);
      };
      const use = act(words.useThisFile(document.name), () => runner.bind(brain, document));
      return this.binding.replaceChildren(
        html('span', '', words.unbound),
        use,
        text === undefined ? '' : act(words.copyFromGame, () => copy(text)),
      );
    }
    if (brain !== 0 && owner === document && canonicalOf(text ?? '') !== canonicalOf(document.text))
      return this.binding.replaceChildren(
        html('span', '', words.differs),
        act(words.sendToGame, () => workspace.send(document)),
      );
    this.binding.replaceChildren();
  }

  draw(): void {
    if (this.workspace.runner.source === 0) this.yard.draw();
  }
}
