import type { Language } from '../../debug/index.js';
import type { Shape } from '../brain/shape.js';
import { CHINESE_HELP } from './chinese-help.js';

/** The description of a record, or of one of its fields. One that has no translation yet is the schema's own. */
export function helpFor(language: Language, owner: Shape, key?: string): string {
  const english = (key === undefined ? owner : owner.fields.get(key))?.description.replaceAll('`', '') ?? '';
  if (language === 'en') return english;
  return (
    (key === undefined
      ? CHINESE_HELP.get(owner.name)
      : (CHINESE_HELP.get(`${owner.name}.${key}`) ?? CHINESE_HELP.get(`.${key}`))) ?? english
  );
}
