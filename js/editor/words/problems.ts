// Puts the runtime's faults, and the server's refusals, into the user's language.
import type { Language } from '../../debug/index.js';
import { FileRefusal } from '../files/folder.js';
import { CHINESE_FAULTS } from './chinese-faults.js';
import { WORDS } from './words.js';

const HOLE = /\{(\w+)\}|<(\w+)>/g;

const RULES = CHINESE_FAULTS.map(([english, chinese]) => {
  const escaped = english.replace(/[.*+?^$()|[\]\\]/g, '\\$&');
  return {
    pattern: new RegExp(
      `^${escaped.replace(HOLE, (_, text, phrase) => (text ? `(?<${text}>.*?)` : `(?<${phrase}>.+?)`))}$`,
      's',
    ),
    chinese,
  };
});

/** Undefined unless all of it is known. */
function toChinese(message: string): string | undefined {
  for (const { pattern, chinese } of RULES) {
    const match = pattern.exec(message);
    if (match === null) continue;
    const holes = match.groups ?? {};
    let isWhole = true;
    const filled = chinese.replace(HOLE, (_, text?: string, phrase?: string) => {
      const part = text === undefined ? toChinese(holes[phrase as string]) : holes[text];
      isWhole &&= part !== undefined;
      return part ?? '';
    });
    if (isWhole) return filled;
  }
  return undefined;
}

/** A message that has no translation is quoted in English. */
export function translate(message: string, language: Language): string {
  return language === 'en' ? message : (toChinese(message) ?? `有错误：${message}`);
}

export function explain(problem: unknown, language: Language): string {
  const { refusals, failed } = WORDS[language];
  if (problem instanceof FileRefusal) return refusals[problem.reason] ?? failed(problem.reason);
  const message = problem instanceof Error ? problem.message : String(problem);
  if (language === 'en') return message;
  // Each fault of a brain has a line, which starts with its path.
  const lines = message.split('\n').map((line) => {
    const [, path, fault] = /^(\S+): (.*)$/.exec(line) ?? [];
    const known = fault && toChinese(fault);
    return known ? `${path}：${known}` : translate(line, language);
  });
  return lines.join('\n');
}
