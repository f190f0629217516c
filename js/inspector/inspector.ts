// Puts the panel on the page, in a shadow root of its own, and keeps it up to date.
import { MiniwitsError, type AgentId, type World } from '../api.js';
import * as check from '../base/check.js';
import type { Language } from '../debug/index.js';
import { Breakpoints } from '../session/breakpoints.js';
import { liveTransport } from '../session/session.js';
import { addStyle, button, html, iconButton } from './dom.js';
import { LoggedSession } from './logged-session.js';
import type { Playback } from './playback.js';
import { STYLE } from './style.js';
import { View, type Tab } from './view.js';
import { WORDS } from './words.js';

/** Where the panel goes, and how it starts. */
export interface InspectorOptions {
  /** An element for the panel to fill, which must have a height. Without one, it floats over the page. */
  parent?: { readonly nodeType: number; append(child: never): void };
  /** The default follows the browser. */
  language?: Language;
  /** Whom to show first. The default is the first agent with a brain. */
  agent?: AgentId;
  /** With false, a floating panel starts as a small button. */
  open?: boolean;
  /** Draw the world with y upwards, as Cocos has it. */
  yUp?: boolean;
  /** An earlier panel, even a detached one, whose breakpoints, agent and tab this one takes over. */
  resume?: Inspector;
  /** Called when a breakpoint has paused the world. */
  onBreak?(): void;
}

/** A panel on the page. */
export interface Inspector {
  /** Whom it shows, or 0. The user may change this too. */
  readonly selected: AgentId;
  language: Language;
  /** Shows another agent. */
  select(agent: AgentId): void;
  /** Removes the panel, and undoes its tracing and its pause. Disposing of the world does the same. */
  detach(): void;
}

const KEYS = ['parent', 'language', 'agent', 'open', 'yUp', 'resume', 'onBreak'];
const LANGUAGES: readonly Language[] = ['en', 'zh'];
const UPDATE_MS = 100;
/** What is done in the panel is not meant for the game. Releases do go through, or a key held before would stick. */
const KEPT_EVENTS = ['keydown', 'keypress', 'pointerdown', 'mousedown', 'touchstart', 'click', 'wheel'];

/** @internal */
export function checkOptions(options: InspectorOptions | undefined): InspectorOptions {
  const checked = check.options('options', options, KEYS);
  if (typeof document === 'undefined')
    throw new MiniwitsError('invalid-argument', 'the inspector needs a browser; elsewhere, use miniwits/debug');
  if (checked.parent !== undefined && checked.parent?.nodeType !== Node.ELEMENT_NODE)
    check.refuse('parent', 'an element', checked.parent);
  check.choice('language', checked.language, LANGUAGES);
  check.optional('agent', checked.agent, check.handle);
  check.optional('open', checked.open, check.flag);
  check.optional('yUp', checked.yUp, check.flag);
  if (checked.resume !== undefined && !(checked.resume instanceof Panel))
    check.refuse('resume', 'an inspector', checked.resume);
  if (checked.onBreak !== undefined) check.callback('onBreak', checked.onBreak);
  return checked;
}

/** @internal */
export class Panel implements Inspector {
  protected readonly session: LoggedSession;
  private readonly options: InspectorOptions;
  private readonly host = document.createElement('miniwits-inspector');
  private readonly shell = html('div', 'shell');
  private view!: View;
  private readonly firstTab: Tab | undefined;
  private spoken!: Language;
  private request = 0;
  private lastFrame = NaN;
  private nextUpdate = 0;
  private isDetached = false;

  constructor(
    world: World,
    { resume, ...options }: InspectorOptions,
    private readonly playback?: Playback,
  ) {
    const { parent, agent = 0, open = true, language = navigator.language.startsWith('zh') ? 'zh' : 'en' } = options;
    const earlier = resume as Panel | undefined;
    const breakpoints = earlier?.session.breakpoints ?? new Breakpoints();
    this.options = options;
    this.firstTab = earlier?.view.tab;
    this.session = new LoggedSession(world, playback ?? liveTransport(world), breakpoints);
    // In a replay, it may be yet to appear.
    const keepsAgent = earlier && earlier.selected !== 0 && (playback || world.isAlive(earlier.selected));
    this.session.select(keepsAgent ? earlier.selected : agent);
    this.session.onBreak = () => {
      this.shell.classList.remove('folded');
      this.refresh();
      options.onBreak?.();
    };
    const root = this.host.attachShadow({ mode: 'open' });
    addStyle(root, STYLE);
    root.append(this.shell);
    for (const event of KEPT_EVENTS)
      root.addEventListener(event, (happening) => happening.stopPropagation(), { passive: true });
    this.host.toggleAttribute('floating', parent === undefined);
    this.shell.classList.toggle('folded', parent === undefined && !open);
    this.shell.classList.toggle('widened', playback !== undefined);
    this.language = language;
    ((parent as Element | undefined) ?? document.body ?? document.documentElement).append(this.host);
    this.request = requestAnimationFrame((now) => this.frame(now));
  }

  get selected(): AgentId {
    return this.session.selected;
  }

  select(agent: AgentId): void {
    // Refuses one that does not exist.
    this.session.world.view.indexOf(agent);
    this.session.select(agent);
    this.refresh();
  }

  get language(): Language {
    return this.spoken;
  }

  set language(language: Language) {
    check.oneOf('language', language, LANGUAGES);
    if (language === this.spoken) return;
    this.spoken = language;
    const { session, playback, shell } = this;
    const words = WORDS[language];
    const toggle = (name: string) => (): void => {
      shell.classList.toggle(name);
      this.refresh();
    };
    const widen = iconButton('widen', words.widen, toggle('widened'));
    widen.classList.add('widen');
    const extras = [button(words.otherLanguage, () => (this.language = language === 'en' ? 'zh' : 'en'))];
    if (this.options.parent === undefined) extras.push(widen, iconButton('fold', words.fold, toggle('folded')));
    const context = {
      session,
      language,
      words,
      isReplay: playback !== undefined,
      yUp: this.options.yUp ?? false,
      refresh: () => this.refresh(),
    };
    this.view = new View(context, playback, extras, this.view ? this.view.tab : this.firstTab);
    shell.replaceChildren(this.view.element, button(words.title, toggle('folded'), { class: 'opener' }));
    this.refresh();
  }

  private refresh(): void {
    this.nextUpdate = 0;
  }

  private frame(now: number): void {
    const seconds = (now - this.lastFrame) / 1000 || 0;
    this.lastFrame = now;
    try {
      this.playback?.play(seconds);
      this.session.timings.sample();
      if (this.view.element.clientWidth > 0) this.show(now);
    } catch (error) {
      if (error instanceof MiniwitsError && error.code === 'disposed') return this.detach();
      // It stays on the page with what it last showed, which may say what led to this.
      this.view.element.prepend(html('p', { class: 'notice', role: 'alert' }, String((error as Error).message)));
      throw error;
    }
    this.request = requestAnimationFrame((next) => this.frame(next));
  }

  private show(now: number): void {
    if (now >= this.nextUpdate) {
      this.nextUpdate = now + UPDATE_MS;
      this.view.update();
    }
    this.view.draw();
  }

  detach(): void {
    if (this.isDetached) return;
    this.isDetached = true;
    cancelAnimationFrame(this.request);
    this.host.remove();
    try {
      this.session.end();
      this.playback?.replay.dispose();
    } catch (error) {
      // A world that is gone needs nothing undone.
      if (!(error instanceof MiniwitsError && (error.code === 'disposed' || error.code === 'crashed'))) throw error;
    }
  }
}
