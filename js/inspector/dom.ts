// Builds elements. Strings only ever become text nodes and attribute values, so a brain's names cannot become markup.

/** @internal */
export type Content = Node | string | false | undefined;
type Attributes = Record<string, string | number | undefined>;

function fill<T extends Element>(element: T, attributes: Attributes | string, content: Content[]): T {
  const all = typeof attributes === 'string' ? { class: attributes || undefined } : attributes;
  for (const [name, value] of Object.entries(all)) if (value !== undefined) element.setAttribute(name, String(value));
  element.append(...content.filter((child) => child !== false && child !== undefined));
  return element;
}

/** @internal A string in place of attributes is the class. */
export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = '',
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  return fill(document.createElement(tag), attributes, content);
}

/** @internal */
export function svg(tag: string, attributes: Attributes | string = '', ...content: Content[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, content);
}

const ICONS = {
  pause: 'M5 3v10M11 3v10',
  play: 'M4.5 3l8 5-8 5z',
  step: 'M3.5 3.5l6 4.5-6 4.5zM12.5 3v10',
  back: 'M12.5 3.5l-6 4.5 6 4.5zM3.5 3v10',
  previous: 'M10 3.5L5.5 8l4.5 4.5',
  next: 'M6 3.5L10.5 8L6 12.5',
  fold: 'M3.5 6L8 10.5L12.5 6',
  widen: 'M9.5 2.5h4v4M6.5 13.5h-4v-4M13.5 2.5l-4 4M2.5 13.5l4-4',
  plus: 'M3 8h10M8 3v10',
  minus: 'M3 8h10',
  undo: 'M5.5 3L2.5 6l3 3M2.5 6H10a3.5 3.5 0 010 7H7',
  redo: 'M10.5 3l3 3-3 3M13.5 6H6a3.5 3.5 0 000 7h3',
  copy: 'M6 6h7.5v7.5H6zM3.5 10h-1V2.5H10v1',
  paste: 'M5.5 3.5h-2v10h9v-10h-2M5.5 2.5h5V5h-5z',
  remove: 'M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9',
  up: 'M3.5 10L8 5.5l4.5 4.5',
  close: 'M4 4l8 8M12 4l-8 8',
  fit: 'M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10',
};

/** @internal */
export type Icon = keyof typeof ICONS;

/** @internal */
export const icon = (name: Icon): SVGElement =>
  svg('svg', { class: 'icon', viewBox: '0 0 16 16', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));

/** @internal */
export function button(content: Content, onClick: () => void, attributes: Attributes = {}): HTMLButtonElement {
  const element = html('button', { type: 'button', ...attributes }, content);
  element.addEventListener('click', onClick);
  return element;
}

/** @internal */
export const iconButton = (name: Icon, label: string, onClick: () => void): HTMLButtonElement =>
  button(icon(name), onClick, { class: 'square', title: label, 'aria-label': label });

/** @internal */
export function checkbox(label: string, checked: boolean, onChange: (checked: boolean) => void): HTMLLabelElement {
  const input = html('input', { type: 'checkbox' });
  input.checked = checked;
  input.addEventListener('change', () => onChange(input.checked));
  return html('label', 'check', input, label);
}

function patch(old: Node, next: Node): void {
  const children = Array.from(next.childNodes);
  children.forEach((child, at) => {
    const present: Node | undefined = old.childNodes[at];
    if (present === undefined) old.appendChild(child);
    else if (!present.cloneNode().isEqualNode(child.cloneNode())) old.replaceChild(child, present);
    else if (!present.isEqualNode(child)) patch(present, child);
  });
  while (old.childNodes.length > children.length) old.lastChild?.remove();
}

/** @internal Changes only what differs in an element's content, so that a selection in it lasts. Listeners are not kept. */
export function show(element: Element, ...content: Content[]): void {
  patch(element, fill(element.cloneNode() as Element, {}, content));
}

/** @internal */
export function addStyle(root: ShadowRoot, style: string): void {
  // A page's content security policy may forbid style elements, but older Safari has nothing else.
  if (!(root.adoptedStyleSheets as unknown)) return root.append(html('style', '', style));
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(style);
  root.adoptedStyleSheets = [sheet];
}
