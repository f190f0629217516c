// Everything that the page says is kept in both languages, and one is picked as it is shown.

export type Language = 'en' | 'zh';
export type Text = Readonly<Record<Language, string>>;
/** A plain string is the same in both languages, as a number or a file's name is. */
export type Words = Text | string;

const STORAGE_KEY = 'miniwits.language';

function firstLanguage(): Language {
  try {
    const chosen = localStorage.getItem(STORAGE_KEY);
    if (chosen === 'en' || chosen === 'zh') return chosen;
  } catch {
    // The browser forbids storage.
  }
  return /^zh\b/i.test(navigator.language) ? 'zh' : 'en';
}

let current = firstLanguage();

export const language = (): Language => current;

export function switchLanguage(): void {
  current = current === 'en' ? 'zh' : 'en';
  try {
    localStorage.setItem(STORAGE_KEY, current);
  } catch {
    // The choice then lasts until the page is left.
  }
}

export const t = (en: string, zh: string): Text => ({ en, zh });

export const say = (words: Words, language = current): string => (typeof words === 'string' ? words : words[language]);

/** Puts each value in place of its {name}. */
export function fill(text: Text, values: Readonly<Record<string, Words | number>>): Text {
  const fillIn = (language: Language): string =>
    text[language].replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name];
      return typeof value === 'number' ? `${value}` : say(value, language);
    });
  return t(fillIn('en'), fillIn('zh'));
}

/** Both languages group digits in the same way. */
export const formatCount = new Intl.NumberFormat('en', { maximumFractionDigits: 0 }).format;

/** An error that the page can put in either language. */
export class Refusal extends Error {
  constructor(readonly reason: Text) {
    super(reason.en);
  }
}

export function reasonOf(problem: unknown): Words {
  if (problem instanceof Refusal) return problem.reason;
  return problem instanceof Error ? problem.message : `${problem}`;
}

/** The library's messages are clauses, and may start with the name of a file that the page has already named. */
export function asSentence(problem: unknown, fileName: string): Words {
  const reason = reasonOf(problem);
  if (typeof reason !== 'string') return reason;
  const isNamed = [': ', ', '].some((mark) => reason.startsWith(fileName + mark));
  const clause = isNamed ? reason.slice(fileName.length + 2) : reason;
  // A path or a name keeps its case.
  return clause.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replace(/[^.?]$/, '$&.');
}
