// The panel in one language: toolbar, explanation, tabs and panes.
import { BrainPane } from './brain-pane.js';
import { BudgetPane } from './budget-pane.js';
import { button, html, show } from './dom.js';
import { LogPane } from './log-pane.js';
import type { Context, Pane, Subject } from './pane.js';
import { Timeline, type Playback } from './playback.js';
import { Toolbar } from './toolbar.js';
import { VariablesPane } from './variables-pane.js';
import { WhyPane } from './why-pane.js';
import { WorldPane } from './world-pane.js';

const PANES = {
  brain: BrainPane,
  why: WhyPane,
  variables: VariablesPane,
  world: WorldPane,
  log: LogPane,
  budget: BudgetPane,
};
/** From this width, one pane stays in view beside the tabs. */
const WIDE = 720;

/** @internal */
export type Tab = keyof typeof PANES;

/** @internal */
export class View {
  readonly element: HTMLElement;
  private readonly toolbar: Toolbar;
  private readonly timeline: Timeline | undefined;
  private readonly story = html('div', 'story');
  private readonly side = html('div', 'side');
  private readonly page = html('div', { class: 'page', role: 'tabpanel' });
  private readonly tabs = new Map<Tab, { pane: Pane; button: HTMLElement }>();
  private shown: Pane[] = [];

  constructor(
    private readonly context: Context,
    private readonly playback: Playback | undefined,
    extras: HTMLElement[],
    /** The one that the user has opened, if any. */
    public tab: Tab | undefined,
  ) {
    for (const name of Object.keys(PANES) as Tab[]) {
      const open = (): void => {
        this.tab = name;
        context.refresh();
      };
      this.tabs.set(name, {
        pane: new PANES[name](context),
        button: button(context.words.tabs[name], open, { role: 'tab' }),
      });
    }
    this.toolbar = new Toolbar(context, extras);
    this.timeline = playback && new Timeline(context, playback);
    const strip = html('nav', { role: 'tablist' }, ...Array.from(this.tabs.values(), (tab) => tab.button));
    this.element = html(
      'div',
      {
        class: 'panel',
        role: 'region',
        lang: context.language === 'zh' ? 'zh-CN' : 'en',
        'aria-label': context.words.title,
      },
      this.toolbar.element,
      this.timeline?.element,
      this.story,
      html('main', '', this.side, html('div', 'tabbed', strip, this.page)),
    );
  }

  private arrange(subject: Subject | undefined): void {
    const fixed: Tab | undefined = this.element.clientWidth < WIDE ? undefined : this.playback ? 'world' : 'brain';
    const wanted = this.tab ?? (this.playback ? 'world' : subject?.tree === null ? 'why' : 'brain');
    const open = wanted !== fixed ? wanted : fixed === 'brain' ? 'why' : 'brain';
    this.shown = [];
    this.side.hidden = fixed === undefined;
    this.element.classList.toggle('wide', fixed !== undefined);
    for (const [name, { pane, button }] of this.tabs) {
      const holder = name === fixed ? this.side : name === open ? this.page : undefined;
      button.hidden = name === fixed;
      button.ariaSelected = String(name === open);
      if (holder === undefined) pane.element.remove();
      else if (pane.element.parentNode !== holder) holder.append(pane.element);
      if (holder !== undefined) this.shown.push(pane);
    }
  }

  private tell(subject: Subject | undefined): void {
    const { session, words, language } = this.context;
    const { selected, hit, transport, debug } = session;
    const { divergence, isSameVersion = true } = this.playback?.replay ?? {};
    const story = subject
      ? debug.explain(selected, { language })
      : selected === 0
        ? words.noAgents
        : words.gone(selected);
    const notices = [
      hit && transport.paused && words.broke(hit.agent, hit.label),
      divergence ? words.diverged(divergence.step, divergence.message) : !isSameVersion && words.otherVersion,
    ];
    show(
      this.story,
      ...notices.map((notice) => notice && html('p', { class: 'notice', role: 'status' }, notice)),
      html('span', 'figure muted', words.atStep(transport.step)),
      html('p', 'explanation', story),
    );
  }

  update(): void {
    const { session } = this.context;
    this.timeline?.update();
    session.selectAnyone();
    const { world, debug, selected } = session;
    const subject = world.isAlive(selected)
      ? { inspection: debug.inspect(selected), tree: debug.brainOf(selected) }
      : undefined;
    this.arrange(subject);
    this.toolbar.update();
    this.tell(subject);
    for (const pane of this.shown) pane.update(subject);
  }

  draw(): void {
    for (const pane of this.shown) pane.draw?.();
  }
}
