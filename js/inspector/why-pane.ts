// The reasons behind the explanation: conditions, scores, plans, transitions, memories and movement.
import type {
  Blocked,
  BrainTree,
  Evaluation,
  Inspection,
  PlanReport,
  QueryReport,
  Reading,
  UtilityReport,
} from '../debug/index.js';
import { round, Wording } from '../debug/wording.js';
import { html, show, type Content } from './dom.js';
import type { Context, Pane, Subject } from './pane.js';
import type { Words } from './words.js';

const SHOWN_TRANSITIONS = 12;
const SHOWN_CANDIDATES = 6;
const SHOWN_ZONES = 6;

function group(title: string, rows: Content[]): Content {
  return rows.length > 0 && html('div', 'group', html('h3', '', title), ...rows);
}

function item(status: string, head: Content, ...rest: Content[]): HTMLElement {
  return html(
    'div',
    { class: 'item', 'data-status': status },
    html('div', 'row', head, ...rest.slice(0, 1)),
    ...rest.slice(1),
  );
}

const statusOf = (condition: Evaluation | null): string =>
  condition === null || condition.value === null ? 'idle' : condition.value ? 'success' : 'failure';

type Speech = Pick<Context, 'language' | 'words'>;

class Reasons {
  private readonly wording: Wording;
  private readonly words: Words;

  constructor(
    { language, words }: Speech,
    private readonly tree: BrainTree | null,
    private readonly inspection: Inspection,
  ) {
    this.wording = new Wording(language, tree);
    this.words = words;
  }

  all(): Content[] {
    const { words, inspection } = this;
    const { conditions, exits, blocked, utilities, plans, brain } = inspection;
    return [
      group(
        words.conditions,
        conditions.map((condition) =>
          item(statusOf(condition), html('code', '', condition.text), this.values(condition.readings)),
        ),
      ),
      ...utilities.map((utility) => this.scores(utility)),
      ...plans.flatMap((plan) => this.plan(plan)),
      ...inspection.queries.map((query) => this.query(query)),
      this.claims(),
      this.zones(),
      group(
        words.blocked,
        blocked.map((branch) => this.obstacle(branch)),
      ),
      group(
        words.exits,
        exits.map((exit) =>
          item(
            statusOf(exit.condition),
            html('b', '', `→ ${this.label(exit.to)}`),
            html('span', 'muted', this.wording.terms(exit)),
            this.values(exit.condition?.readings ?? []),
          ),
        ),
      ),
      brain !== 0 && this.transitions(),
      this.memories(),
      this.movement(),
    ];
  }

  private label(part: number): string {
    return this.tree?.parts[part].label ?? '';
  }

  private values(readings: Reading[]): Content {
    const distinct = new Map(readings.map(({ name, value }) => [name, this.wording.value(value)]));
    return (
      distinct.size > 0 &&
      html(
        'div',
        'chips',
        ...Array.from(distinct, ([name, value]) => html('span', 'chip', `${name} `, html('b', '', value))),
      )
    );
  }

  private obstacle(branch: Blocked): Content {
    const status = branch.reason === 'condition' ? statusOf(branch.condition) : 'aborted';
    return item(status, html('b', '', this.label(branch.part)), html('span', 'muted', this.wording.obstacle(branch)));
  }

  private scores({ options }: UtilityReport): Content {
    const best = Math.max(...options.map(({ score }) => score), 1e-9);
    const rows = options.map(({ name, part, score, inputs, blocked }) => {
      const bar = html('i');
      bar.style.width = `${Math.round((100 * Math.max(score, 0)) / best)}%`;
      const status = this.inspection.statuses[part] === 'running' ? 'running' : 'idle';
      const why = blocked
        ? html('div', 'muted', this.wording.obstacle(blocked))
        : this.values(inputs.flatMap(({ readings }) => readings));
      return item(status, html('b', '', name), html('span', 'figure', round(score)), html('div', 'bar', bar), why);
    });
    return group(this.words.scores, rows);
  }

  private plan({ status, goal, steps, goals, facts, unusable }: PlanReport): Content[] {
    const { words } = this;
    const chain = steps.map((step, at) =>
      html('span', { class: 'chip step', 'data-status': at === 0 ? 'running' : 'idle' }, step),
    );
    const color = status === 'running' ? 'running' : status === 'no-plan' ? 'failure' : 'idle';
    const others = goals
      .filter(({ name }) => name !== goal)
      .map(({ name, importance, met, missing }) => {
        const note = met ? words.met : `${words.importance} ${this.wording.value(importance)}`;
        const lack = missing.length > 0 && html('code', '', `${words.missing} ${missing.join(', ')}`);
        return item(
          met ? 'success' : lack ? 'failure' : 'idle',
          html('b', '', name),
          html('span', 'muted', note),
          lack,
        );
      });
    const head = item(
      color,
      html('b', '', goal || words.plans[status]),
      false,
      steps.length > 0 && html('div', 'chips', ...chain),
    );
    return [
      group(words.plan, [head, ...others, ...unusable.map((action) => this.obstacle(action))]),
      group(words.facts, [this.values(facts)]),
    ];
  }

  private more(count: number): Content {
    return count > 0 && html('p', 'muted', this.words.more(count));
  }

  private query({ part, count, candidates }: QueryReport): Content {
    const { words } = this;
    const rows = candidates.slice(0, SHOWN_CANDIDATES).map(({ agent, position, score, passes }, rank) => {
      const who = agent === 0 ? this.wording.value(position) : `${words.agent} ${agent}`;
      const head = html('span', '', html('b', '', who), !passes && html('span', 'muted', ` · ${words.rejected}`));
      return item(!passes ? 'failure' : rank === 0 ? 'running' : 'idle', head, html('span', 'figure', round(score)));
    });
    const detail = html('div', 'muted', html('code', '', this.tree?.parts[part].detail ?? ''));
    return group(`${this.label(part)} · ${words.candidates(count)}`, [detail, ...rows, this.more(count - rows.length)]);
  }

  private claims(): Content {
    const { words, inspection } = this;
    const agents = (title: string, list: number[]): Content =>
      list.length > 0 &&
      html(
        'div',
        'chips',
        html('span', 'muted', title),
        ...list.map((agent) =>
          html('span', 'chip', agent === inspection.agent ? html('b', '', `${agent}`) : `${agent}`),
        ),
      );
    const rows = inspection.claims.map(({ name, of, holders, queue }) =>
      item(
        holders.includes(inspection.agent) ? 'running' : 'aborted',
        html('b', '', name),
        html('span', 'muted', words.claimOn(of)),
        agents(words.holds, holders),
        agents(words.awaits, queue),
      ),
    );
    return group(words.claims, rows);
  }

  private zones(): Content {
    const { words } = this;
    const zones = [...this.inspection.zones].sort((a, b) => +b.touches - +a.touches);
    const rows = zones.slice(0, SHOWN_ZONES).map(({ shape, from, seconds, dasher, touches }) => {
      const facts = [this.wording.value(from), seconds !== null && `${round(seconds)} s`, touches && words.inside];
      return item(
        touches ? 'failure' : 'idle',
        html('b', '', dasher === 0 ? words.zoneShapes[shape] : words.dashOf(dasher)),
        html('span', 'muted', facts.filter(Boolean).join(' · ')),
      );
    });
    return rows.length > 0 && group(words.zones, [...rows, this.more(zones.length - rows.length)]);
  }

  private transitions(): Content {
    const { words } = this;
    const rows = this.inspection.transitions
      .slice(-SHOWN_TRANSITIONS)
      .reverse()
      .map((transition) => {
        const { from, to, step } = transition;
        const reason = this.wording.reason(transition);
        const change = `${from < 0 ? '' : this.label(from)} → ${this.label(to)}`.trim();
        return item(
          'idle',
          html('b', '', change),
          html('span', 'figure muted', words.atStep(step)),
          reason !== '' && html('div', 'muted', reason),
        );
      });
    return group(words.transitions, rows.length > 0 ? rows : [html('p', 'muted', words.noTransitions)]);
  }

  private memories(): Content {
    const { words, inspection } = this;
    const rows = inspection.memories.map(({ agent, x, y, visible, age, threat }) => {
      const isTarget = agent !== 0 && agent === inspection.target;
      const facts = [
        isTarget && words.target,
        visible ? words.visible : words.ago(round(age)),
        this.wording.value({ x, y }),
        threat > 0 && `${words.threat} ${round(threat)}`,
      ];
      const who = agent === 0 ? words.noise : `${words.agent} ${agent}`;
      return item(
        isTarget ? 'running' : 'idle',
        html('b', '', who),
        html('span', 'muted', facts.filter(Boolean).join(' · ')),
      );
    });
    return group(words.memories, rows);
  }

  private movement(): Content {
    const { words } = this;
    const { movement, effects, skillPhase } = this.inspection;
    const { status, guide, goal, chasing, distanceLeft, speed } = movement;
    const facts: [string, string | false][] = [
      [words.status, guide === 'none' ? status : `${status} · ${guide}`],
      [words.goal, goal !== null && this.wording.value(chasing === 0 ? goal : { agent: chasing })],
      [words.left, distanceLeft > 0 && distanceLeft < Infinity && round(distanceLeft)],
      [words.speed, round(speed)],
      [words.skill, skillPhase !== 'done' && skillPhase],
      ...effects.map(({ kind, seconds }): [string, string] => [kind, `${round(seconds)} s`]),
    ];
    const chips = facts.map(([name, value]) => value && html('span', 'chip', `${name} `, html('b', '', value)));
    return group(words.movement, [html('div', 'chips', ...chips)]);
  }
}

/** @internal */
export class WhyPane implements Pane {
  readonly element = html('section', 'why');

  constructor(private readonly context: Speech) {}

  update(subject: Subject | undefined): void {
    show(this.element, ...(subject ? new Reasons(this.context, subject.tree, subject.inspection).all() : []));
  }
}
