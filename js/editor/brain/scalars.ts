// Between a value and what is typed for it in a form, where strings have no quotes.
import { parse, type Item } from '../text/items.js';
import type { Shape } from './shape.js';

/** The JSON for what has been typed, or undefined if the field takes no such value. */
export function jsonOf(typed: string, { types, isExpression }: Shape): string | undefined {
  const text = typed.trim();
  const isOnlyText = [...types].every((type) => type === 'string' || type === 'null');
  if (isOnlyText) return JSON.stringify(text);
  // A Chinese input method may give full-width digits.
  const plain = text.normalize('NFKC').replace('。', '.');
  if (types.has('number') && /^-?(\d+\.?\d*|\.\d+)$/.test(plain)) return String(Number(plain));
  const { top, isWhole } = parse(`{"value": ${text}\n}`);
  const value = isWhole && top?.children.length === 1 ? top.children[0] : undefined;
  // In an expression, `null` is nobody and quotes make a symbol.
  const isTerm = isExpression && (value?.kind === 'null' || value?.kind === 'string');
  if (value && types.has(value.kind) && !isTerm) return text.slice(0, value.to - '{"value": '.length);
  return types.has('string') ? JSON.stringify(text) : undefined;
}

/** The other way. A string that would be read as something else keeps its quotes. */
export function typedOf(text: string, item: Item | undefined, shape: Shape): string {
  if (item === undefined) return '';
  const written = text.slice(item.from, item.to).replace(/\s*\n\s*/g, ' ');
  if (item.kind !== 'string') return item.kind === 'null' && shape.names[0] !== 'InitialValue' ? '' : written;
  const value = item.value as string;
  return shape.isExpression || jsonOf(value, shape)?.startsWith('"') !== false ? value : written;
}
