// The variables of the agent, its team and the world, to read and to change.
import type { AgentId, VarValue } from '../api.js';
import type { Reading } from '../debug/index.js';
import type { Scope } from '../session/session.js';
import { html } from './dom.js';
import type { Context, Pane, Subject } from './pane.js';

const SCOPES: readonly Scope[] = ['agent', 'team', 'world'];

/** A game at the end of a live link answers later. */
type VariablesContext = Pick<Context, 'words' | 'isReplay' | 'refresh'> & {
  readonly session: { setVar(scope: Scope, agent: AgentId, name: string, value: VarValue): void | Promise<void> };
};

/** What a value's fields hold: one, or two for a point. */
function fieldsOf(value: VarValue): (string | number | boolean)[] {
  if (typeof value !== 'object') return [value];
  return 'x' in value ? [value.x, value.y] : [value.agent ?? 0];
}

/** One variable. It follows the world, except while the user is typing in it. */
class Row {
  readonly element: HTMLElement;
  private readonly inputs: HTMLInputElement[];
  private readonly problem = html('div', { class: 'problem', role: 'alert' });
  private isEditing = false;

  constructor(
    private readonly context: VariablesContext,
    name: string,
    private readonly first: VarValue,
    private readonly write: (value: VarValue) => void | Promise<void>,
  ) {
    this.inputs = fieldsOf(first).map((field) => {
      const input = html('input', {
        type: typeof field === 'boolean' ? 'checkbox' : 'text',
        'aria-label': name,
        spellcheck: 'false',
        autocapitalize: 'off',
      });
      input.disabled = context.isReplay;
      input.addEventListener('input', () => (this.isEditing = true));
      input.addEventListener('change', () => void this.commit());
      input.addEventListener('keydown', ({ key }) => key === 'Escape' && (this.isEditing = false));
      input.addEventListener('blur', () => (this.isEditing = false));
      return input;
    });
    this.element = html('div', 'variable', html('code', '', name), html('div', 'fields', ...this.inputs), this.problem);
  }

  show(value: VarValue): void {
    if (this.isEditing) return;
    const { activeElement } = this.element.getRootNode() as ShadowRoot;
    fieldsOf(value).forEach((field, at) => {
      const input = this.inputs[at];
      const text =
        typeof field === 'number' && !Number.isInteger(field) ? String(Number(field.toPrecision(7))) : String(field);
      if (typeof field === 'boolean') input.checked = field;
      else if (input.value !== text && input !== activeElement) input.value = text;
    });
  }

  /** Undefined if a number is wanted and none has been typed. */
  private read(): VarValue | undefined {
    const { first, inputs } = this;
    if (typeof first === 'boolean') return inputs[0].checked;
    if (typeof first === 'string') return inputs[0].value;
    // A Chinese input method may give full-width digits.
    const [x, y] = inputs.map(({ value }) => Number(value.normalize('NFKC').replace('。', '.').trim() || NaN));
    if (Number.isNaN(x) || Number.isNaN(y)) return undefined;
    return typeof first === 'number' ? x : 'x' in first ? { x, y } : { agent: x };
  }

  private async commit(): Promise<void> {
    const value = this.read();
    this.isEditing = false;
    this.problem.textContent = value === undefined ? this.context.words.notANumber : '';
    try {
      if (value !== undefined) await this.write(value);
    } catch (error) {
      this.problem.textContent = (error as Error).message;
    }
    this.context.refresh();
  }
}

/** @internal */
export class VariablesPane implements Pane {
  readonly element = html('section', 'variables');
  private rows: Row[][] = [];
  private builtFor = '';

  constructor(private readonly context: VariablesContext) {}

  update(subject: Subject | undefined): void {
    const { agent = 0, vars = [], teamVars = [], worldVars = [] } = subject?.inspection ?? {};
    const scopes = [vars, teamVars, worldVars];
    const shape = JSON.stringify([
      agent,
      subject?.inspection.brain,
      scopes.map((readings) => readings.map(({ name }) => name)),
    ]);
    if (shape !== this.builtFor) this.build(agent, scopes);
    this.builtFor = shape;
    scopes.forEach((readings, scope) =>
      readings.forEach(({ value }, at) => this.rows[scope][at].show(value as VarValue)),
    );
  }

  private build(agent: number, scopes: Reading[][]): void {
    const { words, session } = this.context;
    this.rows = scopes.map((readings, scope) =>
      readings.map(
        ({ name, value }) =>
          new Row(this.context, name, value as VarValue, (next) => session.setVar(SCOPES[scope], agent, name, next)),
      ),
    );
    const groups = this.rows.flatMap((rows, scope) =>
      rows.length === 0
        ? []
        : [html('div', 'group', html('h3', '', words.scopes[scope]), ...rows.map(({ element }) => element))],
    );
    this.element.replaceChildren(
      ...(groups.length > 0 || agent === 0 ? groups : [html('p', 'empty', words.noVariables)]),
    );
  }
}
