// A snapshot in the words of the API: each agent's state in one place, and the rest by what it belongs to.
// Fields are moved and renamed but never picked, so that one added to the core is compared without a change here.
import { EFFECT_KINDS } from '../generated/enums.js';
import { readSection, SECTION_NAMES, type Forms } from './layout.js';

// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the shapes are generated, and tests check those relied on
type Data = any;

/** The parts are in the order of comparing: what the game gives before what follows from it. */
export interface WorldData {
  readonly settings: object;
  /** By handle. */
  readonly maps: Record<number, Data>;
  readonly definitions: object;
  /** By index in the view. Each has its handle as `id`, which is 0 at a free index. */
  readonly agents: { id: number }[];
  readonly shared: object;
  readonly bookkeeping: object;
}

function formsWith(texts: readonly string[]): Forms {
  return {
    Name: (number) => texts[number - 1] ?? '',
    Value: (value) => (value === 'unset' ? null : 'agent' in value ? value : Object.values(value)[0]),
    Vars(list: { name: string; value: unknown }[]) {
      const vars = Object.create(null);
      for (const { name, value } of list) vars[name] = value;
      return vars;
    },
    Registry({ names, items }: { names: string[]; items: unknown[] }) {
      const shelf = Object.create(null);
      names.forEach((name, at) => (shelf[name] = items[at]));
      return shelf;
    },
    Source: ({ brain, handler }) => (handler ? { name: handler[0], meaning: handler[1] } : { brain }),
  };
}

export function readWorldData(snapshot: Uint8Array): WorldData {
  const { texts } = readSection(snapshot, 'names', {}) as Data;
  const sections: Record<string, Data> = {};
  for (const name of SECTION_NAMES) sections[name] = readSection(snapshot, name, formsWith(texts));
  const {
    options,
    step_count: stepCount,
    maps,
    sources,
    bodies,
    intents,
    knowledge,
    minds,
    claims,
    names,
    learning,
    ...others
  } = sections;

  const agents = readAgents(sections);
  const teamVars = take(minds.blackboard, 'shared');
  const { enemies, allies } = take(knowledge, 'relations');
  const mapsByHandle: WorldData['maps'] = {};
  const mapHistory = maps.items.map((map: Data, slot: number) => {
    if (map === null) return null;
    const { kind, crossings, crossingsHash, ...view } = map;
    const { tiles, options: mesh, obstacles, ...history } = kind.grid ?? kind.mesh;
    const { lattice, hash, ...cells } = tiles ?? {};
    mapsByHandle[maps.handles.live[slot]] = { ...lattice?.spec, ...mesh, ...view, cells, obstacles, links: crossings };
    return { hash, crossingsHash, ...history };
  });

  return {
    settings: { seed: take(options, 'seed'), stepHz: take(options, 'stepHz'), stepCount },
    maps: mapsByHandle,
    definitions: {
      definitions: sources,
      steerings: take(intents, 'steerings'),
      difficulties: take(learning, 'directors'),
      ...learning,
    },
    agents,
    shared: {
      worldVars: teamVars.pop(),
      teams: teamVars.map((vars: Data, team: number) => ({ vars, enemies: enemies[team], allies: allies[team] })),
      flowFields: take(intents, 'fields'),
      focus: take(minds, 'focus'),
      noises: take(knowledge, 'stimuli'),
      ...others,
    },
    bookkeeping: { names, bodies, motion: intents, senses: knowledge, brains: minds, claims, mapHistory, options },
  };
}

/** Takes the agents' columns out of the sections. */
function readAgents({ bodies, intents, knowledge, minds, claims }: Record<string, Data>): WorldData['agents'] {
  const ids: number[] = take(bodies.handles, 'live');
  const columns: Record<string, unknown[]> = {
    traits: take(bodies, 'traits'),
    vars: take(minds.blackboard, 'agents'),
    effects: take(intents, 'effects'),
    order: take(intents, 'orders'),
    heldCells: byOwner(claims),
    position: take(bodies, 'positions'),
    velocity: take(bodies, 'velocities'),
    facing: take(bodies, 'facings'),
    height: take(bodies, 'heights'),
    previousPosition: take(bodies, 'previous'),
    route: take(intents, 'routes'),
    steering: take(intents, 'steeringStates'),
    senses: take(knowledge, 'minds'),
    actions: byOwner(minds.mail.runs),
    brain: take(minds, 'minds'),
    locomotion: take(intents, 'locomotions'),
    nextLook: take(knowledge, 'due'),
    nextThink: take(minds.schedule, 'due'),
  };

  function byOwner(items: { agent: number }[]): unknown[][] {
    const owned = new Map<number, unknown[]>(ids.map((id) => [id, []]));
    for (const item of items) if (item.agent !== 0) owned.get(item.agent)?.push(item);
    return ids.map((id) => owned.get(id) as unknown[]);
  }

  return ids.map((id, slot) => {
    const agent: Data = { id };
    for (const name of Object.keys(columns)) agent[name] = columns[name][slot];
    const { traits, locomotion, brain } = agent;
    for (const trait of ['speed', 'mass', 'avoidance', 'avoids', 'priority']) traits[trait] = take(locomotion, trait);
    const immunities = take(locomotion, 'immunities');
    traits.immunities = EFFECT_KINDS.filter((_, kind) => (immunities >> kind) & 1);
    traits.motion = take(traits, 'external') ? 'external' : 'steered';
    agent.brain = { id: take(brain, 'brain'), isEnabled: brain.isEnabled, nodeState: take(brain, 'slots'), ...brain };
    return agent;
  });
}

function take(object: Data, key: string): Data {
  const value = object[key];
  Reflect.deleteProperty(object, key);
  return value;
}
