// An inspection in a sentence or two: what the agent is doing and why, and then what most needs saying of the rest.
import type { Summary } from '../generated/reports.js';
import type { Blocked, Exit, Inspection, Reading } from './types.js';
import { round, type Wording } from './wording.js';

/** How many alternatives an explanation goes into. */
const MAX_ALTERNATIVES = 2;
const UNREMARKABLE = ['idle', 'moving', 'arrived', 'cancelled'];

/** Each method gives a clause, which is empty if there is nothing to say. */
class Explanation {
  constructor(
    private readonly inspection: Inspection,
    private readonly summary: Summary,
    private readonly wording: Wording,
  ) {}

  tell(): string {
    const { phrases } = this.wording;
    const { agent, brain, enabled, overdue, blocked } = this.inspection;
    if (brain === 0 || !enabled)
      return phrases.sentences([brain === 0 ? phrases.noBrain(agent) : phrases.disabled(agent), this.movement(false)]);
    const { isUnborn } = this.summary;
    const late = overdue > 0 ? phrases.late(round(overdue)) : '';
    const troubles = [isUnborn ? '' : this.utilityTrouble() || this.planTrouble(), late, this.movement(true)];
    const trouble = phrases.each(troubles.filter(Boolean));
    if (isUnborn) return phrases.sentences([phrases.unborn(agent), trouble]);
    const rest = trouble || this.held() || this.whyNot(blocked.slice(-MAX_ALTERNATIVES)) || this.failure();
    return phrases.sentences([this.doing(), rest || this.exits()]);
  }

  private because(claim: string, reason = ''): string {
    return reason === '' ? claim : this.wording.phrases.because(claim, reason);
  }

  private doing(): string {
    const { wording } = this;
    const { phrases } = wording;
    const { agent, active } = this.inspection;
    const { state, doing, entry } = this.summary;
    const reasons = this.findReasons();
    if (state === null)
      return this.because(doing === null ? phrases.idle(agent) : phrases.doing(agent, wording.part(doing)), reasons);
    const seconds = active.find(({ part }) => part === state)?.seconds ?? 0;
    const inState = phrases.inState(agent, wording.part(state), round(seconds));
    const claim = this.because(inState, entry === null ? '' : wording.reason(entry));
    // It is no news that "chase" runs a Chase.
    const ownName = wording.label(state).toLowerCase().split('.').pop();
    if (doing === null || (reasons === '' && wording.label(doing).toLowerCase() === ownName)) return claim;
    return this.because(phrases.doingWithin(claim, wording.part(doing)), reasons);
  }

  /** Why the nodes that are running are. */
  private findReasons(): string {
    const { wording, inspection } = this;
    const { phrases } = wording;
    const reasons = inspection.conditions.map((condition) => wording.condition(condition));
    for (const { chosen, options } of inspection.utilities) {
      const own = options.find(({ part }) => inspection.statuses[part] === 'running');
      if (own === undefined) continue;
      const readings = own.inputs.reduce((all: Reading[], input) => all.concat(input.readings), []);
      const best = wording.withReadings(phrases.scores(phrases.quote(chosen), round(own.score)), {
        text: '',
        value: null,
        readings,
      });
      const rival = options.filter((option) => option !== own).sort((a, b) => b.score - a.score)[0];
      reasons.push(rival ? phrases.against(best, phrases.quote(rival.name), round(rival.score)) : best);
    }
    for (const { goal, steps } of inspection.plans)
      if (steps.length > 0) reasons.push(phrases.plan(phrases.quote(goal), steps.join(' → ')));
    return phrases.all(reasons);
  }

  private whyNot(branches: Blocked[]): string {
    const { wording } = this;
    const clauses = branches.map((branch) => wording.phrases.not(wording.part(branch.part), wording.obstacle(branch)));
    return clauses.length > 0 ? wording.phrases.whyNot(clauses) : '';
  }

  /** Of the first utility node that has come up with nothing. */
  private utilityTrouble(): string {
    if (this.summary.stalledUtility === null) return '';
    const utility = this.inspection.utilities[this.summary.stalledUtility];
    const barred = utility.options.map(({ blocked }) => blocked).filter((blocked) => blocked !== null);
    return this.whyNot(barred.slice(0, MAX_ALTERNATIVES)) || this.wording.phrases.noScore;
  }

  /** Of the first planner that has. */
  private planTrouble(): string {
    const { phrases } = this.wording;
    if (this.summary.stalledPlan === null) return '';
    const plan = this.inspection.plans[this.summary.stalledPlan];
    if (plan.status === 'searching' || plan.status === 'satisfied') return phrases[plan.status];
    const goal = plan.goals.filter(({ met }) => !met).sort((a, b) => (b.importance ?? 1) - (a.importance ?? 1))[0];
    const reason = goal.missing.length > 0 ? phrases.missing(phrases.list(goal.missing)) : phrases.tooDeep;
    const noPlan = this.because(phrases.noPlan(phrases.quote(goal.name)), reason);
    return phrases.each([noPlan, this.whyNot(plan.unusable.slice(0, MAX_ALTERNATIVES))].filter(Boolean));
  }

  /** Why it stays in its state, though all that a way out asks for is true. */
  private held(): string {
    const { wording } = this;
    const { phrases } = wording;
    if (this.summary.held === null) return '';
    const { exit, state, minDuration } = this.summary.held;
    const way = this.way(this.inspection.exits[exit]);
    return minDuration === ''
      ? phrases.busy(way, wording.part(state))
      : phrases.tooSoon(way, wording.part(state), minDuration);
  }

  private failure(): string {
    const { phrases } = this.wording;
    const { failed } = this.summary;
    if (failed === null) return '';
    return this.because(phrases.failed(this.wording.part(failed.part)), failed.lacksTarget ? phrases.noTarget : '');
  }

  private way(exit: Exit): string {
    const { wording } = this;
    const test = exit.condition === null ? '' : wording.withReadings(exit.condition.text, exit.condition);
    return wording.phrases.exit(wording.part(exit.to), wording.terms(exit, test));
  }

  private exits(): string {
    const { phrases } = this.wording;
    const { exits } = this.inspection;
    if (this.summary.state === null) return '';
    if (exits.length === 0) return phrases.noExit;
    const told = exits.slice(0, MAX_ALTERNATIVES).map((exit) => this.way(exit));
    return phrases.leaves(told, exits.length - told.length);
  }

  /** A brain's moves speak for themselves until they go wrong. */
  private movement(onlyTrouble: boolean): string {
    const { wording } = this;
    const { phrases } = wording;
    const { status, guide, goal, chasing, speed, queueing, blocker, distanceLeft } = this.inspection.movement;
    const hold = this.inspection.effects.find(({ kind }) => kind === 'stun' || kind === 'root');
    const place = chasing !== 0 ? phrases.agent(chasing) : goal === null ? phrases.anExit : wording.value(goal);
    if (hold !== undefined) return (hold.kind === 'stun' ? phrases.stunned : phrases.rooted)(round(hold.seconds));
    if (status === 'moving' && speed === 0) return phrases.noSpeed;
    const { group, place: station, turning } = this.inspection.movement;
    // A member's brain is not what moves it, so this is always news.
    if (group !== 0) return phrases[guide === 'formation' ? 'marching' : 'detached'](group, place);
    if (onlyTrouble && UNREMARKABLE.includes(status)) return '';
    if (status === 'stuck' && blocker !== 0) return phrases.blocked(place, phrases.agent(blocker));
    if (station !== null && status === 'arrived') return phrases.following(place);
    if (turning) return phrases.turning(place);
    if (queueing) return phrases.queueing(place);
    if (guide === 'steering' && goal === null) return phrases.steered;
    return phrases.movement[status](place, round(distanceLeft));
  }
}

/** @internal */
export function explain(inspection: Inspection, summary: Summary, wording: Wording): string {
  return new Explanation(inspection, summary, wording).tell();
}
