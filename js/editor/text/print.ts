/** The longest that a value or a line is made, where there is a choice. */
const LONGEST_VALUE = 72;
export const LONGEST_LINE = 110;

/** JSON as people write it: on one line where that is short and holds no object. `unit` is one level's indentation. */
export function print(value: unknown, unit = '  '): string {
  if (typeof value !== 'object' || value === null)
    return Math.abs(value as number) === Infinity ? `${(value as number) < 0 ? '-' : ''}1e999` : JSON.stringify(value);
  const isList = Array.isArray(value);
  const members = Object.entries(value).filter(([, member]) => member !== undefined);
  const texts = members.map(([key, member]) => (isList ? '' : `${JSON.stringify(key)}: `) + print(member, unit));
  const [open, close] = isList ? '[]' : '{}';
  if (texts.length === 0) return open + close;
  const line = isList ? `[${texts.join(', ')}]` : `{ ${texts.join(', ')} }`;
  const holdsObject = members.some(([, member]) => JSON.stringify(member).includes('{"'));
  if (line.length <= LONGEST_VALUE && !holdsObject) return line;
  return `${open}\n${texts.map((text) => unit + text.replaceAll('\n', `\n${unit}`)).join(',\n')}\n${close}`;
}
