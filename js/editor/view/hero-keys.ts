// W, A, S and D walk the yard's hero, while nothing is being typed.
import type { Workspace } from '../workspace.js';

const KEYS = ['KeyW', 'KeyA', 'KeyS', 'KeyD'];

export function listenToHeroKeys({ runner }: Workspace, signal: AbortSignal): void {
  const held = new Set<string>();
  const axis = (more: string, less: string): number => Number(held.has(more)) - Number(held.has(less));
  const walk = (): void => runner.yard.walkHero({ x: axis('KeyD', 'KeyA'), y: axis('KeyS', 'KeyW') });
  const release = (code: string): unknown => held.delete(code) && walk();
  const press = (event: KeyboardEvent): void => {
    const [target] = event.composedPath();
    const isTyping = target instanceof Element && target.closest('input, select, textarea, [contenteditable], dialog');
    if (isTyping || event.ctrlKey || event.metaKey || event.altKey || !KEYS.includes(event.code)) return;
    held.add(event.code);
    walk();
  };
  addEventListener('keydown', press, { signal });
  addEventListener('keyup', ({ code }) => release(code), { signal });
  addEventListener('blur', () => KEYS.forEach(release), { signal });
}
