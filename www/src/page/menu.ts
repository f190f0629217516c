// The links to the scenes.
import { SCENES, type Listing } from '../scenes/index.js';
import { element, make, setText } from './dom.js';
import { say } from './language.js';
import { WORDS } from './words.js';

/** Paths in a box of 24, drawn as strokes. One of no length is a dot. */
const ICONS: Record<string, string> = {
  horde: 'M15 9a3 3 0 1 0 6 0a3 3 0 1 0-6 0M4 8h0M9 6h0M8 11h0M3 14h0M7 16h0M12 14h0M11 19h0M16 17h0M5 20h0',
  arena: 'M5 21V3M5 4h13l-3 4l3 4H5M12 18h0M16 18h0M20 18h0',
  restaurant: 'M4 3v5a3 3 0 0 0 6 0V3M7 3v18M19 21V3q-5 3-5 11h5',
  raid: 'M12 3l8 3v6q0 6-8 9q-8-3-8-9V6zM12 8v8M9 11h6',
  bots: 'M16 7.5a7.5 7.5 0 1 0 0 9L10 12zM17 12h0M21 12h0',
  stealth: 'M2 12q10-13 20 0q-10 13-20 0M9 12a3 3 0 1 0 6 0a3 3 0 1 0-6 0',
  'tower-defence': 'M5 4v5l2 2v9h10v-9l2-2V4h-3v2h-2.5V4h-3v2H8V4zM12 20v-4',
  fighter: 'M20 4h-4L8 13l3 3l9-8zM5 12l7 7M8 16l-4 4',
  habits: 'M4 12a8 8 0 0 1 14-5l2 2M20 4v5h-5M20 12a8 8 0 0 1-14 5l-2-2M4 20v-5h5',
  planner: 'M3 6l2 2l3-4M12 6h9M3 13l2 2l3-4M12 13h9M5 20h0M12 20h9',
  paths: 'M3 19a2 2 0 1 0 4 0a2 2 0 1 0-4 0M7 19h9a3.5 3.5 0 0 0 0-7H8a3.5 3.5 0 0 1 0-7h12M17 2l3 3l-3 3',
  crowd: 'M3 8l9-5l9 6l-3 11H6zM12 3l-1 10l7 7M3 8l8 5l10-4M11 13l-5 7',
  flock: 'M14 4l6 0l0 6M4 7l5 0l0 5M12 15l5 0l0 5M3 17l4 0l0 4',
  platform: 'M2 20h8M15 13h7M5 16Q9-2 18 9M18 5v4h-4',
  playground: 'M9 4Q6 4 6 7v2q0 3-3 3q3 0 3 3v2q0 3 3 3M15 4q3 0 3 3v2q0 3 3 3q-3 0-3 3v2q0 3-3 3M12 12h0',
};

function iconOf(id: string): SVGElement {
  const [icon, path] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  icon.setAttribute('viewBox', '0 0 24 24');
  path.setAttribute('d', ICONS[id]);
  icon.append(path);
  return icon;
}

export class Menu {
  private readonly links = SCENES.map(({ id }) => make('a', { href: `#${id}` }, iconOf(id), make('span')));
  private shown = SCENES[0];

  constructor() {
    element('menu').append(...this.links);
    // The links' widths change with the language, and the menu's with a turn of the phone.
    const observer = new ResizeObserver(() => this.centre());
    for (const each of [element('menu'), ...this.links]) observer.observe(each);
  }

  /** The scene that the address names, or else the first. */
  get wanted(): Listing {
    return SCENES.find(({ id }) => location.hash === `#${id}`) ?? SCENES[0];
  }

  mark(listing: Listing): void {
    this.shown = listing;
    this.refresh();
    this.centre();
  }

  private centre(): void {
    const [menu, link] = [element('menu'), this.links[SCENES.indexOf(this.shown)]];
    menu.scrollLeft = link.offsetLeft - (menu.clientWidth - link.clientWidth) / 2;
  }

  refresh(): void {
    SCENES.forEach((listing, at) => {
      setText(this.links[at].children[1], listing.name);
      this.links[at].setAttribute('aria-current', listing === this.shown ? 'page' : 'false');
    });
    setText(element('scene-name'), this.shown.name);
    const title = `${say(this.shown.name)} · miniwits · ${say(WORDS.tagline)}`;
    if (document.title !== title) document.title = title;
  }
}
