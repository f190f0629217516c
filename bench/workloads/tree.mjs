// The fighter's tree of 12 nodes. The peers' selectors never look back, so their actions end at once and each step
// walks the tree from the root. Ours is timed that way, and with actions that last.
import { BehaviorTree, FAILURE, Selector, Sequence, SUCCESS, Task } from 'behaviortree';
import { BehaviourTree, State } from 'mistreevous';
import { compare, fighters, inVariables } from './decisions.mjs';

const EXPRESSIONS = { IsHealthLow: 'health < 0.3', IsInRange: 'distance <= 1.5', IsInSight: 'distance <= 10' };
const CONDITIONS = {
  IsHealthLow: (fighter) => fighter.health < 0.3,
  IsInRange: (fighter) => fighter.distance <= 1.5,
  IsInSight: (fighter) => fighter.distance <= 10,
};
/** What each action records as the decision. */
const ACTIONS = { Escape: 0, SelectSkill: -1, Attack: 1, Chase: 2, Patrol: 3 };

/** The tree, from one library's constructors. */
function fighterTree({ selector, sequence, condition, action }) {
  return selector([
    sequence([condition('IsHealthLow'), action('Escape')]),
    sequence([condition('IsInRange'), action('SelectSkill'), action('Attack')]),
    sequence([condition('IsInSight'), action('Chase')]),
    action('Patrol'),
  ]);
}

const composite = (type) => (children) => ({ type, children });
const OURS = { selector: composite('Selector'), sequence: composite('Sequence') };

const expression = (name) => ({ type: 'Condition', when: EXPRESSIONS[name] });

function withExpressions(ai) {
  const action = (name) => ({ type: 'Set', var: 'decision', value: ACTIONS[name] });
  return inVariables(ai.createWorld({ budgetMs: Infinity }), {
    root: fighterTree({ ...OURS, condition: expression, action }),
  });
}

function withHandlers(ai) {
  const [world, side] = [ai.createWorld({ budgetMs: Infinity }), fighters()];
  const { view } = world;
  for (const [name, test] of Object.entries(CONDITIONS))
    world.defineCondition(name, (agent) => test(side.all[view.indexOf(agent)]));
  for (const [name, decision] of Object.entries(ACTIONS)) {
    const start = (agent) => {
      side.all[view.indexOf(agent)].decision = decision;
      return 'success';
    };
    world.defineAction(name, { start });
  }
  const leaf = (type) => (name) => ({ type, name });
  const brain = world.defineBrain({
    thinkHz: 60,
    root: fighterTree({ ...OURS, condition: leaf('Condition'), action: leaf('Action') }),
  });
  side.all.forEach((_, x) => world.createAgent({ x, y: 0, brain }));
  return { ...side, step: () => world.step() };
}

/** As a game would have it: expressions decide, and an action in TypeScript runs until another takes over. */
function withLastingActions(ai) {
  const [world, decisions] = [ai.createWorld({ budgetMs: Infinity }), []];
  for (const [name, decision] of Object.entries(ACTIONS)) {
    const start = (agent) => {
      decisions[world.view.indexOf(agent)] = decision;
      return name === 'SelectSkill' ? 'success' : 'running';
    };
    world.defineAction(name, { start });
  }
  const root = fighterTree({ ...OURS, condition: expression, action: (name) => ({ type: 'Action', name }) });
  return { ...inVariables(world, { root }), decision: (agent) => decisions[agent] };
}

function withMistreevous() {
  const side = fighters();
  const leaf = (type) => (call) => ({ type, call });
  const child = fighterTree({
    selector: composite('selector'),
    sequence: composite('sequence'),
    condition: leaf('condition'),
    action: leaf('action'),
  });
  const trees = side.all.map((fighter) => {
    const agent = {};
    for (const [name, test] of Object.entries(CONDITIONS)) agent[name] = () => test(fighter);
    for (const [name, decision] of Object.entries(ACTIONS)) {
      agent[name] = () => {
        fighter.decision = decision;
        return State.SUCCEEDED;
      };
    }
    return new BehaviourTree({ type: 'root', child }, agent);
  });
  return { ...side, step: () => trees.forEach((tree) => tree.step()) };
}

function withBehaviortree() {
  const side = fighters();
  const tree = fighterTree({
    selector: (nodes) => new Selector({ nodes }),
    sequence: (nodes) => new Sequence({ nodes }),
    condition: (name, test = CONDITIONS[name]) => new Task({ run: (fighter) => (test(fighter) ? SUCCESS : FAILURE) }),
    action: (name, decision = ACTIONS[name]) =>
      new Task({
        run(fighter) {
          fighter.decision = decision;
          return SUCCESS;
        },
      }),
  });
  const trees = side.all.map((blackboard) => new BehaviorTree({ tree, blackboard }));
  return { ...side, step: () => trees.forEach((each) => each.step()) };
}

export default function tree(ai, { steps }) {
  const sides = {
    'miniwits, expressions': withExpressions(ai),
    'miniwits, lasting TypeScript actions': withLastingActions(ai),
    'miniwits, TypeScript leaves': withHandlers(ai),
    mistreevous: withMistreevous(),
    behaviortree: withBehaviortree(),
  };
  return compare(sides, steps);
}
