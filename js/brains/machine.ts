// The builder of state machines, whose types check the names of states.
import type { StateDefinition, TransitionDefinition } from '../generated/brain.js';
import type { NodeOf, Options } from './fields.js';

type Inner<State> = State extends { states: infer States } ? States : never;

/** The paths that begin with one of these states, such as `'attack'` and `'attack.melee'`. */
type Paths<States> = {
  [Name in keyof States & string]:
    Name | (States[Name] extends { states: infer Within } ? `${Name}.${Paths<Within>}` : never);
}[keyof States & string];

/** The names of these states and of all inside them. */
type Names<States> = {
  [Name in keyof States & string]: Name | (States[Name] extends { states: infer Within } ? Names<Within> : never);
}[keyof States & string];

type Transition<Name> = Omit<TransitionDefinition, 'to'> & { to: Name };

/** An inferred type gets no check for unknown keys, so this makes one. */
type Exactly<Given, Allowed> = Allowed & { [Key in Exclude<keyof Given, keyof Allowed>]: never };

type Checked<States, Name> = {
  [Key in keyof States]: Exactly<
    States[Key],
    Omit<StateDefinition, 'initial' | 'states' | 'transitions'> & {
      initial?: keyof Inner<States[Key]>;
      states?: Checked<Inner<States[Key]>, Name>;
      transitions?: States[Key] extends { transitions: infer List }
        ? { [At in keyof List]: Exactly<List[At], Transition<Name>> }
        : Transition<Name>[];
    }
  >;
};

/** A state machine. Every `to` and `initial` must name one of its states. */
export function stateMachine<const States extends Checked<States, Names<States> | Paths<States>>>(
  states: States,
  options?: Options<'StateMachine', 'states' | 'initial' | 'transitions'> & {
    initial?: keyof States;
    transitions?: Transition<Names<States> | Paths<States>>[];
  },
): NodeOf<'StateMachine'> {
  return { type: 'StateMachine', states, ...options } as NodeOf<'StateMachine'>;
}
