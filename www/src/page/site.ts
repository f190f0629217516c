// Joins the parts of the page: the menu, the stage, and the side panel's tabs.
import type { Host, Scene } from '../scenes/scene.js';
import { runtimeOf } from '../wasm.js';
import { Controls } from './controls.js';
import { element, setText } from './dom.js';
import { acceptFiles } from './files.js';
import { InspectorTab, isReplay } from './inspector-tab.js';
import { asSentence, fill, language, reasonOf, Refusal, say, switchLanguage, type Text } from './language.js';
import { Menu } from './menu.js';
import { Meter } from './meter.js';
import { Notice } from './notice.js';
import { SourceView } from './source-view.js';
import { dispose, Stage } from './stage.js';
import { WORDS } from './words.js';

const TABS = { play: WORDS.play, source: WORDS.source, inspect: WORDS.inspect };
type Tab = keyof typeof TABS;

export class Site {
  /** The id of the scene that is playing. */
  playing?: string;
  readonly stage: Stage;
  readonly inspection = new InspectorTab(
    (problem) => this.notice.show(reasonOf(problem)),
    () => this.showTab('inspect'),
  );

  private readonly notice = new Notice();
  private readonly menu = new Menu();
  private readonly meter = new Meter();
  private readonly source = new SourceView();
  private readonly tabs = new Controls(element('tabs'));
  private tab: Tab = 'play';
  /** These count the visitor's choices, so that a slow one cannot overrule a later one. */
  private visits = 0;
  private drops = 0;

  constructor(budget: Host['budget']) {
    this.stage = new Stage(this.notice, budget, this.inspection);
    this.tabs.choice('tab', TABS, { get: () => this.tab, set: (tab) => this.showTab(tab) });
    element('language').addEventListener('click', switchLanguage);
    addEventListener('hashchange', () => void this.visit());
    addEventListener('input', () => this.refresh());
    addEventListener('click', ({ target, detail }) => {
      // After a click with the mouse, Space belongs to the game and not to the button.
      const isOnButton = target instanceof Element && target.closest('a, button') && !target.closest('.own-keys');
      if (detail > 0 && isOnButton) element('scene').focus({ preventScroll: true });
      this.refresh();
    });
    acceptFiles((files) => void this.open(files));
    this.refresh();
    void this.visit();
  }

  get scene(): Scene | undefined {
    return this.stage.scene;
  }

  /** Plays frames of `dt` seconds, and draws the last. */
  advance(frames = 1, dt = 1 / 60): void {
    const { scene, stage } = this;
    if (!scene || this.playing === undefined) return;
    try {
      this.inspection.follow(scene);
      for (let frame = 0; frame < frames; frame++) {
        stage.update(dt);
        this.meter.record(scene.world.stats);
        // The frame may have replaced the world.
        this.inspection.follow(scene);
      }
      stage.draw(frames * dt);
    } catch (problem) {
      this.playing = undefined;
      this.inspection.forget();
      this.fail(WORDS.failed, problem);
    }
  }

  /** Brings every word and figure up to date. */
  refresh(): void {
    const tag = language() === 'zh' ? 'zh-Hans' : 'en';
    if (document.documentElement.lang !== tag) document.documentElement.lang = tag;
    if (document.body.dataset.tab !== this.tab) document.body.dataset.tab = this.tab;
    for (const target of document.querySelectorAll<HTMLElement>('[data-text], [data-label]')) {
      const { text, label } = target.dataset as Record<string, keyof typeof WORDS | undefined>;
      if (text) setText(target, WORDS[text]);
      if (label) target.setAttribute('aria-label', say(WORDS[label]));
    }
    element('manual').setAttribute('href', say(WORDS.manualAddress));
    const { notice, menu, tabs, source, stage, meter, inspection } = this;
    // The world of a scene that has failed may refuse every call.
    if (this.scene && this.playing !== undefined) {
      inspection.follow(this.scene);
      stage.refresh();
    }
    for (const part of [notice, menu, tabs, source, meter, inspection]) part.refresh();
  }

  private showTab(tab: Tab): void {
    this.tab = tab;
    if (tab !== 'inspect') return this.inspection.leave();
    this.inspection.open().then(
      () => this.refresh(),
      (problem) => this.fail(WORDS.missing, problem),
    );
  }

  private async visit(): Promise<void> {
    const visit = ++this.visits;
    const listing = this.menu.wanted;
    try {
      const [ai, { default: definition }] = await Promise.all([runtimeOf(), listing.load()]);
      const { scene, show } = await this.stage.prepare(definition, ai);
      if (visit !== this.visits) return dispose(scene);
      this.inspection.forget();
      show();
      this.playing = listing.id;
      this.notice.hide();
      this.meter.clear();
      this.source.show(definition.sources);
      this.menu.mark(listing);
      this.refresh();
      this.advance(0);
    } catch (problem) {
      if (visit === this.visits) this.fail(WORDS.missing, problem);
    }
  }

  private async open(files: File[]): Promise<void> {
    const drop = ++this.drops;
    this.notice.hide();
    try {
      if (!this.scene?.cover && (await isReplay(files[0]))) {
        await this.inspection.openFile(files[0]);
        this.showTab('inspect');
        element('tabs').scrollIntoView();
      } else if (this.scene?.openFiles) {
        await this.scene.openFiles(files);
      } else {
        throw new Refusal(WORDS.takesNoFiles);
      }
    } catch (problem) {
      const name = files.map(({ name }) => name).join(', ');
      if (drop === this.drops) this.notice.show(fill(WORDS.refused, { name, reason: asSentence(problem, name) }));
    }
    this.refresh();
  }

  private fail(message: Text, problem: unknown): void {
    console.error(problem);
    this.notice.show(fill(message, { reason: reasonOf(problem) }));
  }
}
