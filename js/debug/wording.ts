// Puts values, conditions and the reasons for choices into words.
import type { VarValue } from '../api.js';
import { PHRASES, type Phrases } from './phrases.js';
import type { Blocked, BrainTree, Evaluation, Exit, Language, Transition } from './types.js';

/** @internal Three or four digits are enough to see why a comparison came out as it did. */
export function round(number: number): string {
  if (!isFinite(number)) return number > 0 ? '∞' : '-∞';
  return String(Math.abs(number) >= 1000 ? Math.round(number) : Number(number.toPrecision(3)));
}

/** @internal */
export class Wording {
  readonly phrases: Phrases;

  constructor(
    language: Language,
    private readonly tree: BrainTree | null,
  ) {
    this.phrases = PHRASES[language];
  }

  label(id: number): string {
    return this.tree?.parts[id]?.label ?? '';
  }

  part(id: number): string {
    return this.phrases.quote(this.label(id));
  }

  value(value: VarValue | null): string {
    if (value === null) return '?';
    if (typeof value === 'number') return round(value);
    if (typeof value !== 'object') return typeof value === 'string' ? `'${value}'` : String(value);
    if ('x' in value) return `(${round(value.x)}, ${round(value.y)})`;
    return value.agent ? this.phrases.agent(value.agent) : this.phrases.nobody;
  }

  /** `claim`, with the values in the expression that it is about, unless those only repeat it. */
  withReadings(claim: string, { text, readings }: Evaluation): string {
    const telling = readings.filter(
      ({ name }, at) =>
        name !== text && `!${name}` !== text && readings.findIndex((other) => other.name === name) === at,
    );
    const values = telling.map(({ name, value }) => `${name} = ${this.value(value)}`);
    return values.length === 0 ? claim : this.phrases.aside(claim, this.phrases.list(values));
  }

  condition(condition: Evaluation, tense: 'is' | 'was' = 'is'): string {
    const { text, value } = condition;
    if (value === null) return this.phrases.isUnknown(text);
    if (value && /^[^\s!<>=&|(]+$/.test(text)) return this.phrases[tense].true(text);
    return this.withReadings(value ? text : this.phrases[tense].false(text), condition);
  }

  /** What a way out waits for. `test` stands for its condition. */
  terms({ terms: { on, for: held, after, chance }, condition }: Exit, test = condition?.text ?? ''): string {
    const { terms, quote, list } = this.phrases;
    const needs = [
      on === 'success' || on === 'failure' || on === 'done' ? terms[on] : on && terms.on(quote(on)),
      after && terms.after(after),
      test && (held ? terms.held(test, held) : terms.when(test)),
      chance && terms.chance(chance),
    ];
    return list(needs.filter(Boolean)) || terms.none;
  }

  obstacle({ reason, condition, wait }: Blocked): string {
    if (condition !== null) return this.condition(condition);
    return reason === 'cooldown' || reason === 'retry' ? this.phrases[reason](round(wait)) : this.phrases.unguarded;
  }

  /** Empty for a first choice that nothing in particular decided. */
  reason({ chooser, from, to, outcome, trigger, causes, scores }: Transition): string {
    const { phrases } = this;
    const reasons = causes.map((cause) => this.condition(cause, 'was'));
    if (trigger.after !== '') reasons.push(phrases.lasted(this.part(from), trigger.after));
    if (trigger.chance !== '') reasons.push(phrases.chance(trigger.chance));
    if (trigger.event !== '') reasons.unshift(phrases.event(phrases.quote(trigger.event)));
    if (outcome !== null && !causes.some(({ value }) => value === false))
      reasons.unshift((outcome === 'success' ? phrases.succeeded : phrases.failed)(this.part(from)));
    if (scores !== undefined) {
      const best = phrases.scores(this.part(to), round(scores.to));
      reasons.push(from < 0 ? best : phrases.against(best, this.part(from), round(scores.from)));
    }
    if (reasons.length > 0 || from < 0) return phrases.all(reasons);
    const type = this.tree?.parts[chooser]?.type;
    if (type === 'StateMachine') return phrases.always(this.part(from));
    return type === 'Planner' ? phrases.replanned : type === 'Selector' ? phrases.ready(this.part(to)) : '';
  }
}
