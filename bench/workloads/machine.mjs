// A machine of four states, each with a transition to each of the others, checked at every step.
import { createActor, createMachine } from 'xstate';
import { GameEntity, State, StateMachine } from 'yuka';
import { compare, fighters, inVariables } from './decisions.mjs';

/** Each state's decision is its position here. Exactly one condition holds at a time. */
const STATES = [
  ['flee', 'health < 0.3', (it) => it.health < 0.3],
  ['attack', 'health >= 0.3 && distance <= 1.5', (it) => it.health >= 0.3 && it.distance <= 1.5],
  [
    'chase',
    'health >= 0.3 && distance > 1.5 && distance <= 10',
    (it) => it.health >= 0.3 && it.distance > 1.5 && it.distance <= 10,
  ],
  ['patrol', 'health >= 0.3 && distance > 10', (it) => it.health >= 0.3 && it.distance > 10],
];

/** An object with `make(decision, ways out)` for each state. */
const eachState = (make) =>
  Object.fromEntries(
    STATES.map(([name], decision) => [
      name,
      make(
        decision,
        STATES.filter(([other]) => other !== name),
      ),
    ]),
  );

function withMiniwits(ai) {
  const states = eachState((value, ways) => ({
    onEnter: [{ type: 'Set', var: 'decision', value }],
    transitions: ways.map(([to, when]) => ({ to, when })),
  }));
  return inVariables(ai.createWorld({ budgetMs: Infinity }), {
    root: { type: 'StateMachine', initial: 'patrol', states },
  });
}

function withYuka() {
  const side = fighters();
  const states = eachState((decision, ways) =>
    Object.assign(new State(), {
      enter: (owner) => (owner.fighter.decision = decision),
      execute(owner) {
        for (let way = 0; way < ways.length; way++) {
          if (ways[way][2](owner.fighter)) return owner.machine.changeTo(ways[way][0]);
        }
      },
    }),
  );
  const machines = side.all.map((fighter) => {
    const owner = Object.assign(new GameEntity(), { fighter });
    owner.machine = new StateMachine(owner);
    for (const [name, state] of Object.entries(states)) owner.machine.add(name, state);
    return owner.machine.changeTo('patrol');
  });
  return { ...side, step: () => machines.forEach((machine) => machine.update()) };
}

function withXstate() {
  const side = fighters();
  const states = eachState((decision, ways) => ({
    entry: ({ context }) => (context.fighter.decision = decision),
    on: { think: ways.map(([target, , test]) => ({ target, guard: ({ context }) => test(context.fighter) })) },
  }));
  const machine = createMachine({ initial: 'patrol', context: ({ input }) => ({ fighter: input }), states });
  const actors = side.all.map((input) => createActor(machine, { input }).start());
  const think = { type: 'think' };
  return { ...side, step: () => actors.forEach((actor) => actor.send(think)) };
}

export default function machine(ai, { steps }) {
  return compare(
    { miniwits: withMiniwits(ai), 'yuka (states are plain code)': withYuka(), xstate: withXstate() },
    steps,
  );
}
