// A plan of 8 steps from 20 actions, all of which bear on the goal, made afresh by every agent at every step.
import { figure, race } from '../harness.mjs';

const AGENTS = 100;

/** Each action's name, what it needs, what it makes true, and its cost. */
const ACTIONS = [
  ['getAxe', [], 'axe', 1],
  ['borrowAxe', ['friend'], 'axe', 1],
  ['makeFriend', [], 'friend', 3],
  ['chop', ['axe'], 'wood', 1],
  ['gatherSticks', [], 'wood', 6],
  ['buyWood', ['gold'], 'wood', 2],
  ['getPick', [], 'pick', 1],
  ['mine', ['pick'], 'ore', 1],
  ['buyOre', ['gold'], 'ore', 2],
  ['work', [], 'gold', 5],
  ['beg', ['friend'], 'gold', 3],
  ['lightFire', ['wood'], 'fire', 1],
  ['buyCoal', ['gold'], 'fire', 3],
  ['smelt', ['ore', 'fire'], 'iron', 1],
  ['buyIron', ['gold'], 'iron', 9],
  ['forge', ['iron'], 'sword', 1],
  ['buySword', ['gold'], 'sword', 12],
  ['borrowSword', ['friend', 'gold'], 'sword', 8],
  ['slay', ['sword'], 'won', 1],
  ['wrestle', ['friend'], 'won', 20],
];
const CHEAPEST_STEPS = 8;

function smith(step) {
  const all = (names, value) => Object.fromEntries(names.map((name) => [name, value]));
  const actions = ACTIONS.map(([name, needs, gives, cost]) => [
    name,
    { requires: all(needs, true), set: { [gives]: true }, cost, do: step },
  ]);
  const vars = {
    ...all(
      ACTIONS.map((action) => action[2]),
      false,
    ),
    steps: 0,
  };
  return {
    vars,
    root: { type: 'Planner', actions: Object.fromEntries(actions), goals: { win: { wants: { won: true } } } },
  };
}

export default function planner(ai, { steps }) {
  const world = ai.createWorld({ budgetMs: Infinity });
  const counter = world.createAgent({
    x: 0,
    y: 0,
    brain: world.defineBrain(smith({ type: 'Set', var: 'steps', value: 'steps + 1' })),
  });
  world.step(60);
  if (world.getVar(counter, 'steps') !== CHEAPEST_STEPS)
    throw new Error(`the plan has ${world.getVar(counter, 'steps')} steps`);
  world.destroyAgent(counter);

  const brain = world.defineBrain(smith({ type: 'Wait' }));
  const agents = Array.from({ length: AGENTS }, (_, x) => world.createAgent({ x, y: 0, brain }));
  const planAll = () => {
    for (const agent of agents) world.setBrain(agent, brain);
    world.step();
  };
  race([planAll], 0, steps);
  return [
    [
      `${ACTIONS.length} actions, ${CHEAPEST_STEPS} steps`,
      `${figure((1000 * race([planAll], 0, steps)[0]) / AGENTS)} us a plan`,
    ],
  ];
}
