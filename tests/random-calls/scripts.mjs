// Makes scripts: lists of calls as plain data, so that several worlds can play one, and a failing one can be cut down.
import { readFileSync } from 'node:fs';
import { ACTIONS, EVENTS, FLAGS, NETWORKS, randomBrain } from '../brains/random-brain.mjs';
import { randomNetwork } from '../learn/networks.mjs';
import { seeded } from '../support/random.mjs';

export const READY_MADE = ['boss', 'critter', 'guard', 'kiter', 'melee', 'swarmer'].map((name) =>
  JSON.parse(readFileSync(new URL(import.meta.resolve(`miniwits/brains/${name}.json`)), 'utf8')),
);

const EXTREMES = [0, -0, -1, 1e-45, 1e-30, 1e-6, 1e-3, 1e4, 16e6, 16e6, -16e6, 2 ** 31, 3e38, 1e300, Infinity, NaN];
/** These get past most checks, and so reach the simulation. */
const LEGAL_EXTREMES = [0, 1e-38, 1e-20, 1e-6, 8e6, 16e6, 16e6];
const WRONG = [undefined, null, '', '1', true, {}, [], [[]], { x: 1 }, { length: -1 }, 1.5, -1, 1n, Symbol('wrong')];
const ODD_SIZES = ['1x1', '1x30', '30x2', '2048x3', '70x70', '33x65'].map((size) => size.split('x').map(Number));
const EFFECTS = ['slow', 'haste', 'stun', 'root', 'knockback'];
const NUMBER_VARS = ['hp', 'sightRange', 'sightAngle', 'hearing', 'leash', 'attackRange', 'windUp', 'cooldown'].concat(
  READY_MADE.flatMap(({ vars }) => Object.keys(vars).filter((name) => typeof vars[name] === 'number')),
);

/** Stands for a handle, which is looked up when the call is made. A `mayBeStale` one is any that was ever given out. */
export class Handle {
  constructor(kind, choice, mayBeStale = false) {
    Object.assign(this, { kind, choice, mayBeStale });
  }
}

/** For each method, how to make its arguments. */
export function argumentMakers(random, cell, oddness) {
  const { pick, below } = random;
  const flag = () => random() < 0.5;
  const odd = (ordinary) => (random() < oddness ? pick(flag() ? EXTREMES : LEGAL_EXTREMES) : ordinary);
  const some = (fields) => Object.fromEntries(Object.entries(fields).filter(flag));
  const list = (most, make) => Array.from({ length: below(most + 1) }, make);
  const handle = (kind) => new Handle(kind, below(1000), random() < 0.05);
  const [agent, map, brain, search, run] = ['agent', 'map', 'brain', 'search', 'run'].map((kind) => () => handle(kind));
  const [link, field, graph] = ['link', 'field', 'graph'].map((kind) => () => handle(kind));
  // Whole and half cells are where rounding decides which side a point is on.
  const length = (cells) => odd(cell * (random() < 0.3 ? below(2 * cells + 1) / 2 : random() * cells));
  const point = () => [length(16), length(16)];
  const offset = () => [length(8) - 4 * cell, length(8) - 4 * cell];
  const square = () => [odd(below(14)), odd(below(14))];
  const seconds = () => odd(random());
  const team = () => odd(below(3));
  const points = () => (flag() ? list(5, point) : list(5, point).flat());
  const skill = () => pick(['strike', 'strike', 'slam', 'shoot', 'barrage']);
  const event = () => pick([...EVENTS, 'done', 'heard', 'leashed']);
  const buffer = () => new Int32Array(pick([1, 4, 64]));
  const unusualVariables = () => [
    ['mood', pick(['calm', '', '\ud800', '怒'])],
    ['spot', { x: length(16), y: length(16) }],
    ['friend', { agent: agent() }],
  ];
  const variable = () =>
    pick([
      [pick(FLAGS), flag()],
      [pick(NUMBER_VARS), odd(pick([0, 0.3, 1, 100, 4 * cell]))],
      [pick(NUMBER_VARS), odd(random())],
      pick(unusualVariables()),
    ]);
  const traits = () => ({
    radius: length(pick([0.5, 0.5, 0.5, 2])),
    speed: length(pick([5, 20, 200])),
    mass: odd(0.1 + 5 * random()),
    team: team(),
    map: random() < 0.85 ? map() : 0,
    motion: random() < 0.85 ? 'steered' : 'external',
    avoidance: random() < 0.85 ? 'separation' : 'none',
    importance: pick(['low', 'normal', 'high']),
    tags: odd(1 + below(3)),
    immunities: list(1, () => pick(EFFECTS)),
    ...(random() < 0.3 && some({ turnRate: odd(720 * random()), acceleration: length(50) })),
  });
  const moving = () => some({ range: length(2), partial: flag(), waypointRange: length(1) });
  const method = () => pick(['auto', 'astar', 'jps', 'hierarchical']);
  const searching = () =>
    some({ method: method(), smooth: flag(), radius: length(2), partial: flag(), avoidOccupied: random() < 0.3 });
  const route = () => [map(), ...point(), ...point(), searching()];
  const body = () => some({ radius: length(2) });
  const hold = () => pick([undefined, 'occupied', 'reserved']);
  const node = () => odd(below(4));
  const layout = () => ({
    shape: pick(['square', 'isometric', 'staggered', 'hex']),
    ...some({ staggerAxis: pick(['x', 'y']), staggerIndex: pick(['odd', 'even']), originX: -length(8) }),
    ...(flag() && { cellWidth: odd(2 * cell), cellHeight: odd(1.5 * cell) }),
  });
  const filter = () =>
    pick([
      {},
      some({ team: team(), enemiesOf: team(), alliesOf: team(), tags: 3, except: agent(), order: 'distance-left' }),
    ]);
  const grid = () => {
    const [width, height] = random() < 0.15 ? pick(ODD_SIZES) : [14 + below(8), 14 + below(8)];
    const cells = (make) => Array.from({ length: width * height }, make);
    const share = pick([0, 0.05, 0.15, 0.15, 0.3, 0.5, random() < oddness ? 1 : 0.1]);
    const dearest = random() < oddness ? [0.001, 1e6] : [2, 5];
    return {
      ...{ width, height, walls: cells(() => +(random() < share)), cellSize: odd(cell) },
      ...some({ opaque: cells(() => +(random() < share)), costs: cells(() => pick([1, ...dearest])) }),
      ...some({ directions: pick([4, 8]), terrain: cells(() => pick([0, 0, 0, 1, 2])) }),
      ...(random() < 0.4 && layout()),
    };
  };
  /** Squares of four cells' side, with some left out. */
  const mesh = () => {
    const corners = Array.from({ length: 25 }, (_, at) => [4 * cell * (at % 5), 4 * cell * Math.floor(at / 5)]);
    const kept = [0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 12, 13, 15, 16, 17, 18].filter(() => random() < 0.8);
    return { vertices: corners.flat(), polygons: kept.map((low) => [low, low + 1, low + 6, low + 5]) };
  };
  const network = (at = below(3)) => [
    NETWORKS[at],
    randomNetwork(random, [2, 1 + below(9), at + 1], { scale: odd(2) }),
  ];
  const moves = ['left', 'right'];
  const alone = () => [agent()];
  const agentAndPoint = () => [agent(), ...point()];
  const each = (names, make) => Object.fromEntries(names.split(' ').map((name) => [name, make]));

  const changes = {
    ...each('createGrid startGrid', () => [grid()]),
    ...each('createNavMesh startNavMesh', () => [mesh()]),
    ...each('finishSetup cancelSetup', () => [handle('setup')]),
    shiftOrigin: () => [length(8), length(8)],
    ...each('scrollGrid startScroll', () => [map(), odd(below(5) - 2), odd(below(5) - 2)]),
    addObstacle: () => [map(), { x: length(16), y: length(16), radius: length(3) }],
    removeObstacle: () => [handle('obstacle')],
    destroyMap: () => [map()],
    ...each('setWall setOpaque', () => [map(), ...square(), flag()]),
    setCost: () => [map(), ...square(), odd(pick([0.5, 1, 4]))],
    setTerrain: () => [map(), ...square(), odd(below(3))],
    ...each('createMovementClass startMovementClass', () => [
      map(),
      some({ costs: [1, odd(3), Infinity], crossesWalls: flag() }),
    ]),
    ...each('prepareMap startPreparation', () => [
      map(),
      some({ radius: length(1), landmarks: odd(below(4)), hierarchy: flag() }),
    ]),
    addLink: () => [
      map(),
      {
        ...{ fromX: length(12), fromY: length(12), toX: length(12), toY: length(12) },
        ...some({ kind: pick(['teleport', 'jump']), oneWay: flag(), cost: length(2), open: random() < 0.8 }),
      },
    ],
    setLinkOpen: () => [link(), flag()],
    removeLink: () => [link()],
    ...each('createFlowField startFlowField', () => [map(), [point(), ...list(2, point)], body()]),
    destroyFlowField: () => [field()],
    followField: () => [agent(), field(), some({ range: length(2) })],
    createWaypointGraph: () => [
      {
        points: Array.from({ length: 4 }, point),
        lanes: list(6, () => ({ from: node(), to: node(), ...some({ weight: odd(below(3)), twoWay: flag() }) })),
      },
    ],
    destroyWaypointGraph: () => [graph()],
    followGraph: () => [agent(), graph(), some({ start: node(), goal: node(), range: length(1) })],
    ...each('occupyCell reserveCell', () => [agent(), ...square()]),
    releaseCell: () => [agent(), hold()],
    reserveBeside: () => [agent(), agent()],
    createAgent: () => [
      {
        ...{ x: length(16), y: length(16), ...traits() },
        ...some({ brain: brain(), patrol: points() }),
        vars: Object.fromEntries([...list(3, variable), ...unusualVariables().filter(flag)]),
      },
    ],
    ...each('destroyAgent stop holdPosition finishSkill interruptSkill finishLink', alone),
    ...each('setPosition teleport setHome', agentAndPoint),
    setTraits: () => [agent(), some(traits())],
    setFacing: () => [agent(), ...offset()],
    moveTo: () => [...agentAndPoint(), moving()],
    chase: () => [agent(), flag() ? agent() : new Handle('agent', 0), moving()],
    follow: () => [agent(), agent(), some({ offset: { x: length(3), y: length(3) }, range: length(4) })],
    moveGroup: () => [
      [agent(), ...list(3, agent)],
      ...point(),
      {
        ...some({ formation: pick(['block', 'line', 'wedge', 'ring']), columns: odd(below(3)), speed: length(9) }),
        ...some({ facing: { x: length(1), y: length(1) }, breakRanks: flag() }),
        ...(random() < 0.3 && some({ offsets: points(), spacing: length(8) })),
      },
    ],
    stopGroup: () => [handle('group')],
    followPath: () => [agent(), points(), moving()],
    defineSteering: () => [{ behaviors: [{ type: pick(['seek', 'flee', 'arrive', 'wander', 'separation']) }] }],
    setSteering: () => [
      handle('steering'),
      { behaviors: [{ type: pick(['seek', 'flee', 'arrive', 'wander']), weight: length(2) }] },
    ],
    steer: () => [
      agent(),
      handle('steering'),
      { target: flag() ? agent() : { x: length(16), y: length(16) }, threat: agent(), ...some({ range: length(2) }) },
    ],
    setVar: () => [agent(), ...variable()],
    setVarColumn: () => [variable()[0], Float32Array.from({ length: below(20) }, () => length(9))],
    setTargetable: () => [agent(), flag()],
    claim: () => [agent(), 'seat', some({ of: agent(), capacity: odd(1 + below(3)) })],
    releaseClaim: () => [agent(), 'seat', flag() ? agent() : undefined],
    createBuilding: () => [length(4), length(4), { ...traits(), x: length(16), y: length(16) }],
    addDangerCircle: () => [...point(), length(4), length(2)],
    addDangerSector: () => [...point(), length(4), ...point(), length(400), length(2)],
    addDangerBox: () => [...point(), ...point(), length(2)],
    addDangerLine: () => [...point(), ...point(), length(2), length(2)],
    setTeamVar: () => (flag() ? [0, 'hp', length(9)] : [team(), ...variable()]),
    setWorldVar: () => (flag() ? ['hp', length(9)] : variable()),
    defineBrain: () => [random() < 0.7 ? pick(READY_MADE) : randomBrain(random, { hasNetworks: flag() })],
    defineCondition: () => [pick(['near', 'spare']), pick(['self.x > 3', 'target.visible', '1 +'])],
    finishAction: () => [run(), pick(['success', 'failure'])],
    setBrain: () => [agent(), random() < 0.8 ? brain() : null],
    setBrainEnabled: () => [agent(), random() < 0.7],
    sendEvent: () => [agent(), event()],
    sendTeamEvent: () => [team(), event()],
    setPatrol: () => [agent(), points()],
    setRelation: () => [team(), team(), pick(['enemy', 'neutral', 'ally'])],
    makeNoise: () => [...point(), length(20), flag() ? agent() : undefined],
    alertAllies: () => [agent(), length(20)],
    addThreat: () => [agent(), agent(), odd(20 * random() - 5)],
    taunt: () => [agent(), agent(), seconds()],
    setTarget: () => [agent(), random() < 0.7 ? agent() : null],
    setFocus: () => [...point(), length(8)],
    clearFocus: () => [],
    applyEffect: () => {
      const kind = pick(EFFECTS);
      const factor = odd(kind === 'haste' ? pick([1.5, 100]) : random());
      const stacking = pick(['strongest', 'extend', 'stack']);
      return [agent(), kind, seconds(), some({ factor, stacking, maxStacks: odd(1 + below(4)) })];
    },
    knockBack: () => [agent(), ...offset(), seconds()],
    createAgents: () => [traits(), points()],
    setPositions: () => [Float32Array.from({ length: pick([4, 200]) }, () => length(16))],
    applyEffectToAll: () => [list(4, agent), below(4), pick(EFFECTS), seconds()],
    knockBackAll: () => [list(4, agent), below(4), ...point(), length(3), seconds()],
    clearEffects: () => [agent(), pick([undefined, ...EFFECTS])],
    useSkill: () => [agent(), skill()],
    defineNetwork: network,
    definePredictor: () => [
      'habit',
      {
        ...{ actions: moves, context: 1, size: 1, history: odd(1) },
        ...some({ model: pick(['ngram', 'network']), rate: odd(4 * random()), team: team() }),
      },
    ],
    setPredictorContext: () => ['habit', [length(3)]],
    observeAction: () => ['habit', pick(moves)],
    loadPredictor: () => [
      'habit',
      {
        format: 'miniwits-predictor',
        version: 1,
        shape: 'ngram 1 1 1 left right',
        weights: [...offset(), ...offset()],
      },
    ],
    defineDifficulty: () => [
      'game',
      {
        levels: { easy: { hp: length(9) }, hard: { hp: length(9) } },
        signals: { won: { target: odd(0.5), ...some({ gain: odd(random()) }) } },
        ...some({ start: 'hard', rate: seconds(), range: seconds(), team: team() }),
      },
    ],
    setDifficulty: () => ['game', pick(['easy', 'hard', odd(random())])],
    reportSignal: () => ['game', 'won', pick([flag(), odd(random())])],
    paused: () => [random() < 0.2],
    timeScale: () => [odd(pick([0.5, 1, 1, 3]))],
    tick: () => [odd(random() / 20)],
    step: () => [random() < 0.1 ? below(80) : 1 + below(4)],
  };
  const queries = {
    ...each(
      'isAlive getTraits getMoveStatus getState getTarget getSkillPhase getCrossing getDistanceLeft getHeight',
      alone,
    ),
    ...each('getGroup getGroupSlot', alone),
    getGroupMembers: () => [handle('group')],
    getVarColumn: () => [variable()[0], new Float32Array(pick([1, 4096]))],
    findBest: () => [
      agent(),
      {
        among: pick(['enemies', 'agents', 'ring', 'grid', 'cone', 'points']),
        range: length(12),
        ...some({ where: pick(['sees(self, it)', "it.mood == 'new'"]), score: pick(['-routeLength(it)', 'it.x']) }),
      },
      some({ limit: odd(1 + below(9)), points: points() }),
    ],
    findMoves: () => [agent(), length(6)],
    ...each('getClaimHolders getClaimQueue', () => ['seat', flag() ? agent() : undefined]),
    getStateNumber: () => [pick(['idle', 'fight', 'hp'])],
    getStateName: () => [odd(below(40))],
    ...each('getPosition getInterpolated getVelocity getFacing getLastKnown getAim getDashEnd', () => [
      agent(),
      pick([undefined, {}]),
    ]),
    getVisiblePolygon: () => [agent(), pick([undefined, new Float32Array(6), new Float32Array(301)])],
    getVar: () => [agent(), variable()[0]],
    getSymbolVar: () => [agent(), flag() ? 'mood' : variable()[0]],
    getPointVar: () => [agent(), flag() ? 'spot' : variable()[0]],
    getAgentVar: () => [agent(), flag() ? 'friend' : variable()[0]],
    ...each('findPath startPath', route),
    ...each('hash snapshot agentCount stepCount stepHz time interpolation', () => []),
    stepSetup: () => [handle('setup'), 0],
    stepPath: () => [search(), odd(below(40))],
    cancelPath: () => [search()],
    ...each('findPathToAny startPathToAny', () => [map(), ...point(), points(), searching()]),
    ...each('isWall getCost getTerrain cellToWorld getNeighbors getHolder', () => [map(), ...square()]),
    getBounds: () => [map()],
    worldToCell: () => [map(), ...point()],
    findNearestFloor: () => [map(), ...point(), body()],
    findRandomPoint: () => [map(), ...point(), length(8), some({ radius: length(2), seed: odd(below(9)) })],
    findReachableCells: () => [map(), ...point(), length(8), body()],
    getLink: () => [link()],
    sampleField: () => [field(), ...point()],
    checkPlacement: () => [field(), list(3, () => ({ column: odd(below(14)), row: odd(below(14)) })), points()],
    findGraphPath: () => [graph(), node(), node()],
    getHeldCell: () => [agent(), hold()],
    getTeamVar: () => (flag() ? [0, 'hp'] : [team(), variable()[0]]),
    getWorldVar: () => [flag() ? 'hp' : variable()[0]],
    getRun: () => [agent(), pick(ACTIONS)],
    isInState: () => [agent(), pick(['s0', 'fight', 'calm.patrol', ''])],
    runNetwork: () => [pick(NETWORKS), offset(), pick([undefined, new Float32Array(2)])],
    ...each('getPrediction savePredictor', () => ['habit']),
    getDifficulty: () => ['game'],
    getThreat: () => [agent(), agent()],
    canSee: agentAndPoint,
    ...each('hasLineOfSight isReachable raycast moveAlongSurface', () => [map(), ...point(), ...point()]),
    getEffectTime: () => [agent(), pick(EFFECTS)],
    getRoute: () => [agent()],
    getStatusNumber: () => [pick(['arrived', 'moving'])],
    getCooldown: () => [agent(), skill()],
    findNearestAgent: () => [...point(), length(10), filter()],
    findNearestAgents: () => [Float32Array.from(list(4, () => [...point(), length(10)]).flat()), buffer(), filter()],
    findFirstHits: () => [Float32Array.from(list(4, () => [...point(), ...point()]).flat()), buffer(), filter()],
    queryCircle: () => [...point(), length(10), buffer(), filter()],
    querySector: () => [...point(), length(10), ...offset(), odd(360 * random()), buffer(), filter()],
    queryBox: () => [...point(), ...point(), buffer(), filter()],
    queryRay: () => [...point(), ...point(), buffer(), { ...filter(), ...some({ map: map() }) }],
  };
  return { changes, queries };
}

const { changes, queries } = argumentMakers(seeded(0), 1, 0);
export const CHANGES = Object.keys(changes);
export const QUERIES = Object.keys(queries);
const FREQUENT =
  'step step step step tick tick createAgent moveTo chase followField setWall setWall setVar setTraits'.split(' ');

export function randomScript(seed) {
  const random = seeded(Math.imul(seed, 0x2c1b3c6d));
  const { pick, below } = random;
  const oddness = pick([0, 0.01, 0.04, 0.12, 0.25]);
  const { changes, queries } = argumentMakers(random, pick([1, 1, 32, 32, 0.1, 1e-6, 1e-3, 2e5]), oddness);

  function spoil(args) {
    const inner = args.filter((value) => value?.constructor === Object && !READY_MADE.includes(value));
    const holder = pick([args, ...inner]);
    holder[pick(Object.keys(holder)) ?? 0] = pick(WRONG);
  }
  function call(name = pick(pick([FREQUENT, FREQUENT, CHANGES, CHANGES, QUERIES]))) {
    const args = (changes[name] ?? queries[name])();
    if (random() < oddness / 3) spoil(args);
    return { name, args };
  }
  // `inside` is what handlers and listeners call meanwhile, one each, and `seed` decides their answers.
  const outer = (name) => ({
    ...call(name),
    seed: below(1e6),
    inside: Array.from({ length: pick([0, 0, 2, 6]) }, () => call(random() < 0.1 ? 'destroyAgent' : undefined)),
  });
  const opening = [
    'createGrid',
    ...pick([['createGrid'], ['createGrid'], ['createNavMesh', 'addObstacle', 'addObstacle']]),
    ...pick([[], ['definePredictor', 'defineDifficulty']]),
    'defineBrain',
    'defineBrain',
    'defineSteering',
    'setTeamVar',
    ...pick([[], ['addLink', 'addLink', 'addLink', 'createFlowField', 'createFlowField', 'createWaypointGraph']]),
    ...Array(pick([2, 8, 30])).fill('createAgent'),
  ];
  // Many agents with one goal share a flow field.
  const quarry = new Handle('agent', 0);
  const pursuit = (at) => ({ ...outer('chase'), args: [new Handle('agent', at), quarry, { partial: at % 2 === 0 }] });
  const horde = Array.from({ length: pick([0, 30]) }, (_, at) => pursuit(at + 1));
  const networks = NETWORKS.map((_, at) => ({ ...outer('defineNetwork'), args: changes.defineNetwork(at) }));
  const later = () => (random() < 0.03 ? { name: 'restore', args: [] } : outer());
  return {
    options: { seed, stepHz: pick([1, 10, 30, 60, 60, 1000]), budgetWork: pick([1, 20, 150, 1000, 20000]) },
    calls: [...networks, ...opening.map((name) => outer(name)), ...horde, ...Array.from({ length: 200 }, later)],
  };
}
