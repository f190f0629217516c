// Takes an object or a list apart into its members, each with its own comments, and puts it together again.
import type { Item } from './items.js';

export interface Member {
  /** The spaces and comments on the lines above it. */
  lead: string;
  /** Its key, if it has one, and its value. */
  body: string;
  /** What follows it on its line, before its comma and after. */
  beforeComma: string;
  trail: string;
}

export interface Container {
  readonly brackets: string;
  /** What follows the opening bracket on its line, and what comes after the last member's line. */
  head: string;
  foot: string;
  readonly members: Member[];
  readonly hasTrailingComma: boolean;
}

/** All that can lie between two values. */
const TRIVIA = /\/\/.*|\/\*[^]*?\*\/|[^]/g;

const tokensOf = (gap: string): string[] => gap.match(TRIVIA) ?? [];
export const commentsIn = (gap: string): string[] => tokensOf(gap).filter((token) => token.length > 1);

/** What is on the line of the value before the gap belongs to that. On one line, the comma parts them. */
function divide(gap: string): { beforeComma: string; trail: string; lead: string; hasComma: boolean } {
  const tokens = tokensOf(gap);
  const [comma, lineEnd] = [tokens.indexOf(','), tokens.indexOf('\n')];
  const end = lineEnd >= 0 ? lineEnd : comma + 1;
  const join = (from: number, to?: number): string =>
    tokens
      .slice(from, to)
      .filter((token) => token !== ',')
      .join('');
  const split = comma >= 0 && comma < end ? comma : 0;
  return { beforeComma: join(0, split), trail: join(split, end), lead: join(end), hasComma: comma >= 0 };
}

export function takeApart(text: string, { from, to, children }: Item): Container {
  const starts = [...children.map(({ start }) => start), to - 1];
  const gaps = starts.map((start, at) => divide(text.slice(at === 0 ? from + 1 : children[at - 1].to, start)));
  const members = children.map(({ start, to }, at) => {
    const { beforeComma, trail } = gaps[at + 1];
    return { lead: gaps[at].lead, body: text.slice(start, to), beforeComma, trail };
  });
  const { lead: foot, hasComma } = gaps[children.length];
  return { brackets: text[from] + text[to - 1], head: gaps[0].trail, foot, members, hasTrailingComma: hasComma };
}

export function putTogether({ brackets, head, foot, members, hasTrailingComma }: Container): string {
  // A line comment must not swallow what comes to stand after it.
  const join = (trail: string, lead: string): string =>
    tokensOf(trail).pop()?.startsWith('//') && !lead.startsWith('\n') ? `${trail}\n${lead}` : trail + lead;
  let [text, trail] = [brackets[0], head];
  members.forEach((member, at) => {
    const comma = at < members.length - 1 || hasTrailingComma ? ',' : '';
    text += join(trail, member.lead) + member.body + member.beforeComma + comma;
    trail = member.trail;
  });
  const end = join(trail, foot);
  return text + (members.length === 0 && end.trim() === '' ? '' : end) + brackets[1];
}
