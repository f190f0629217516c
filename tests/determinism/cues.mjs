// What the game does in the determinism scenario, as data that JavaScript and Rust both carry out. A cue is a call of a
// method before a step. `as` names the handle that it returns, and '$name' among later arguments stands for that.
// Rust takes the cues from tests/fixtures/golden.json, so run renew.mjs after a change here.
import { city } from '../support/grids.mjs';
import { seeded } from '../support/random.mjs';
import { BRAINS } from './brains.mjs';

export const STEPS = 600;

const random = seeded(9);
const cues = [];
const range = (count) => Array.from({ length: count }, (_, at) => at);
const at = (step, method, ...args) => cues.push({ step, method, args });
const makeAt = (step, as, method, ...args) => (cues.push({ step, as, method, args }), `$${as}`);
const make = (...rest) => makeAt(0, ...rest);
const spawn = (as, x, y, more) => make(as, 'createAgent', { x, y, radius: 10, speed: 100, ...more });
/** As text, because Rust's JSON values forget the order of their keys. */
const text = JSON.stringify;

function createGrid(as, side, more) {
  const walls = Array.from(city(side).walls);
  return make(as, 'createGrid', { width: side, height: side, walls, cellSize: 32, ...more });
}

function defineLearning() {
  const weights = (count) => range(count).map(() => (random.below(33) - 16) / 8);
  const layer = (inputs, outputs, activation) => ({
    inputs,
    outputs,
    activation,
    weights: weights(inputs * outputs),
    biases: weights(outputs),
  });
  const network = (...layers) => ({ format: 'miniwits-network', version: 1, layers });
  for (const step of [0, 300]) at(step, 'defineNetwork', 'pilot', network(layer(3, 7, 'relu'), layer(7, 2, 'tanh')));
  at(0, 'defineNetwork', 'judge', network(layer(3, 5, 'sigmoid'), layer(5, 2, 'linear')));

  const actions = ['punch', 'kick'];
  at(0, 'definePredictor', 'habit', text({ actions, model: 'network', context: 1 }));
  at(0, 'definePredictor', 'tally', text({ actions, history: 1, size: 16 }));
  at(200, 'loadPredictor', 'tally', {
    format: 'miniwits-predictor',
    version: 1,
    shape: 'ngram 1 0 16 punch kick',
    weights: Array(64).fill(0),
  });
  const levels = { easy: { pace: 0.8 }, hard: { pace: 1.3 } };
  at(0, 'defineDifficulty', 'foes', text({ levels, signals: { won: { target: 0.5 } } }));
  at(100, 'setDifficulty', 'foes', 0.75);
  for (let step = 10; step < STEPS; step += 25) {
    at(step, 'setPredictorContext', 'habit', [random.below(8) / 8]);
    for (const name of ['habit', 'tally']) at(step, 'observeAction', name, random.pick([...actions, 'kick']));
    at(step, 'reportSignal', 'foes', 'won', random.below(4) / 4);
  }
}

/** A horde with a stack of bodies and a giant, routes of their own, and walls that change. */
function fillTown(town, hero) {
  const horde = range(70).map((number) => {
    const [x, y] = number < 8 ? [700, 16] : [random.below(1280), random.below(1280)];
    const [avoidance, importance] = [number % 3 ? 'separation' : 'orca', ['low', 'normal', 'high'][(number % 4) % 3]];
    const agent = spawn(`orc${number}`, x, y, { map: town, team: 2, avoidance, importance });
    at(0, 'chase', agent, hero);
    return agent;
  });
  at(1, 'setTraits', horde[9], { radius: 28, mass: 20 });
  for (let step = 0; step < STEPS; step += 20) {
    at(step, 'setPosition', hero, 48 + Math.abs(((2 * step) % 800) - 400), 48);
    at(step, 'moveTo', horde[10 + step / 20], random.below(1280), random.below(1280), { partial: true });
    at(step, 'setWall', town, random.below(40), 3 + random.below(37), step % 40 === 0);
  }
  at(30, 'setOpaque', town, 8, 1, true);
  at(40, 'followPath', horde[41], [16, 600, 16, 900, 600, 1260]);
  at(50, 'stop', horde[42]);
  at(60, 'teleport', horde[43], 1260, 1260);
  ['slow', 'haste', 'stun', 'root'].forEach((kind, number) =>
    at(70 + number, 'applyEffect', horde[44 + number], kind, 1.5),
  );
  at(100, 'clearEffects', horde[44]);
  at(110, 'destroyAgent', horde[50]);
  at(115, 'knockBack', horde[48], 60, -25, 0.3);
  at(116, 'holdPosition', horde[30]);
  at(1, 'setTraits', horde[51], { turnRate: 200, acceleration: 300 });
  at(2, 'follow', horde[52], horde[51], { offset: { x: -30, y: 20 } });
  at(STEPS - 20, 'stopGroup', make('band', 'moveGroup', horde.slice(60, 70), 640, 640, { formation: 'wedge' }));
  at(116, 'applyEffectToAll', horde.slice(20, 24), 3, 'slow', 0.5);
  at(117, 'knockBackAll', horde.slice(24, 28), 4, 500, 500, 30, 0.2);
  at(STEPS - 10, 'createAgents', { radius: 8 }, [100, 40, 104, 42]);
  at(STEPS - 5, 'setPositions', Array(600).fill(40));
  at(120, 'setFocus', 300, 48, 250);
  at(400, 'clearFocus');
}

function addMinds(town, hero) {
  at(0, 'defineCondition', 'isLate', 'time > 3');
  const brains = {};
  for (const name of Object.keys(BRAINS)) brains[name] = make(name, 'defineBrain', text(BRAINS[name]));
  const squad = (name, count, team) =>
    range(count).map((number) =>
      spawn(`${name}${number}`, 60 + random.below(600), 16 + random.below(team === 2 ? 60 : 400), {
        map: town,
        team,
        brain: brains[name],
      }),
    );
  const [guards, archers] = [squad('guard', 10, 2), squad('archer', 5, 3)];
  const [priests] = [
    squad('priest', 6, 2),
    squad('miner', 4, 3),
    squad('drone', 2, 3),
    squad('chooser', 2, 3),
    squad('mayfly', 3, 1),
  ];
  at(0, 'setRelation', 1, 3, 'ally');
  at(2, 'setPatrol', guards[0], [16, 300, 16, 600]);
  at(2, 'setHome', guards[1], 16, 500);
  at(3, 'setFacing', guards[2], -3, 4);
  at(4, 'setVar', guards[3], 'charge', 1);
  at(4, 'setVarColumn', 'charge', Array(64).fill(0.5));
  at(4, 'setTargetable', guards[3], false);
  at(4, 'claim', guards[3], 'post');
  at(9, 'releaseClaim', guards[3], 'post');
  at(3, 'setPatrol', guards[7], [16, 300, 16, 600], [0, 1]);
  at(3, 'setHome', guards[7], 16, 500, 1);
  at(4, 'createBuilding', 70, 40, { x: 400, y: 200, map: town, team: 1 });
  at(4, 'addDangerCircle', 3, 3, 2, 1);
  at(4, 'addDangerSector', 6, 3, 4, 1, 1, 90, 1);
  at(4, 'addDangerBox', 1, 5, 4, 7, 1);
  at(4, 'addDangerLine', 0, 0, 9, 9, 1, 1);
  at(4, 'setVar', guards[3], 'mood', '怒');
  at(4, 'setVar', guards[3], 'friend', { agent: guards[4] });
  at(4, 'setVar', guards[3], 'post', { x: 1.5, y: 2 });
  at(5, 'setWorldVar', 'night', true);
  at(6, 'useSkill', guards[5], 'roar');
  at(6, 'useSkill', guards[6], 'roar');
  at(12, 'finishSkill', guards[5]);
  at(12, 'interruptSkill', guards[6]);
  at(80, 'makeNoise', 400, 300, 500, hero);
  at(90, 'setTarget', guards[7], archers[0]);
  at(95, 'alertAllies', guards[7], 400);
  at(130, 'taunt', archers[1], guards[8], 1);
  at(140, 'addThreat', archers[2], guards[9], 12.5);
  at(150, 'sendEvent', guards[0], 'whistle');
  at(160, 'sendTeamEvent', 2, 'whistle');
  at(170, 'setVar', guards[2], 'hp', 10);
  at(180, 'setTeamVar', 2, 'alarm', false);
  at(190, 'applyEffect', priests[0], 'stun', 0.5);
  at(210, 'setBrainEnabled', priests[1], false);
  at(260, 'setBrainEnabled', priests[1], true);
  at(270, 'setBrain', priests[2], brains.miner);
}

/** The other shapes of grid, with costs, terrain, a movement class, links, a flow field and held cells. */
function addBoards() {
  ['hex', 'isometric', 'staggered'].forEach((shape, number) => {
    const originX = 2000 * (number + 1);
    const [costs, terrain] = [range(400).map(() => 1 + random.below(3)), range(400).map(() => +(random() < 0.1))];
    const map = createGrid(shape, 20, { shape, originX, costs, terrain });
    const dry = make(`${shape}Dry`, 'createMovementClass', map, { costs: [1, 6] });
    const [low, high] =
      shape === 'hex'
        ? [
            [40, 40],
            [600, 500],
          ]
        : [
            [320, 24],
            [320, 140],
          ];
    const [from, to] = [low, high].map(([x, y]) => [originX + x, y]);
    const field = make(`${shape}Field`, 'createFlowField', dry, to);
    const walkers = range(4).map((walker) => spawn(`${shape}${walker}`, ...from, { map: dry, radius: 4, speed: 50 }));
    for (const walker of walkers.slice(1)) at(0, 'followField', walker, field);
    at(0, 'moveTo', walkers[0], ...to, { partial: true });
    at(45, 'setCost', map, 1, 5, 9);
    at(55, 'setTerrain', map, 1, 6, 1);
    at(450, 'destroyFlowField', field);
  });

  const board = createGrid('board', 20, { originY: 2000, directions: 4 });
  const pieces = [spawn('white', 16, 2016, { map: board }), spawn('black', 16, 2600, { map: board })];
  at(1, 'occupyCell', pieces[0], 0, 0);
  at(1, 'reserveCell', pieces[1], 0, 18);
  at(2, 'reserveBeside', pieces[0], pieces[1]);
  at(90, 'releaseCell', pieces[1]);
  const ends = { fromX: 48, fromY: 2016, toX: 600, toY: 2620 };
  const jump = make('jump', 'addLink', board, { ...ends, kind: 'jump', cost: 10 });
  const gate = make('gate', 'addLink', board, { ...ends, fromX: 16, fromY: 2560, kind: 'teleport' });
  at(3, 'moveTo', pieces[0], 620, 2620, { partial: false });
  at(3, 'moveTo', pieces[1], 620, 2560, { partial: false });
  at(200, 'setLinkOpen', jump, false);
  at(200, 'removeLink', gate);
  at(201, 'moveTo', pieces[0], 16, 2016, { partial: false });
  at(250, 'finishLink', pieces[0]);
  at(20, 'destroyMap', createGrid('spare', 4));
}

/** A navmesh with holes and obstacles, crossed both ways. Once one has heights, the whole world avoids in another way. */
function addMesh(name, step, top, isSloping) {
  const corners = range(36).map((corner) => [100 * (corner % 6), top + 100 * Math.floor(corner / 6)]);
  const lows = range(29).filter((low) => low % 6 < 5 && ![7, 15, 19].includes(low));
  const mesh = makeAt(step, name, 'createNavMesh', {
    vertices: [].concat(...corners),
    polygons: lows.map((low) => [low, low + 1, low + 7, low + 6]),
    heights: isSloping ? corners.map(([x]) => x / 10) : [],
    costs: lows.map(() => 1 + random.below(2)),
    radius: 8,
  });
  const crate = makeAt(step, `${name}Crate`, 'addObstacle', mesh, {
    x: 250,
    y: top + 150,
    width: 60,
    height: 90,
    angle: 25,
  });
  at(step + 60, 'addObstacle', mesh, { x: 420, y: top + 350, radius: 30 });
  at(step + 120, 'removeObstacle', crate);
  range(8).forEach((number) => {
    const [x, y] = [number % 2 ? 20 : 480, 20 + 60 * number];
    const body = { x, y: top + y, map: mesh, radius: 8, speed: 160, avoidance: 'orca' };
    at(step, 'moveTo', makeAt(step, `${name}${number}`, 'createAgent', body), 500 - x, top + 500 - y, {
      partial: true,
    });
  });
}

/** Every steering behaviour, and a waypoint graph with a fork. */
function addFliers(town, hero) {
  const flock = ['separation', 'alignment', 'cohesion'].map((type) => ({ type, radius: 120 }));
  const bounds = {
    type: 'stayInBounds',
    bounds: [
      [0, 0],
      [1280, 1280],
    ],
  };
  const steerings = [
    { behaviors: [...flock, { type: 'wander' }, { type: 'avoidObstacles' }, bounds], turnRate: 270 },
    ...['seek', 'flee', 'arrive', 'pursue', 'evade', 'followLeader', 'followPath'].map((type) => ({
      behaviors: [{ type }],
      blend: 'priority',
    })),
  ].map((steering, number) => make(`steering${number}`, 'defineSteering', text(steering)));
  range(30).forEach((number) => {
    const bird = spawn(`bird${number}`, 900 + random.below(300), 1000 + random.below(270), { map: town, radius: 5 });
    at(0, 'steer', bird, steerings[Math.max(number - 22, 0)], {
      target: hero,
      path: [1000, 1264, 1264, 1264, 1264, 900],
    });
  });
  at(250, 'setSteering', steerings[1], text({ behaviors: [{ type: 'seek', weight: 0.5 }], turnRate: 90 }));

  const lanes = [
    [0, 1],
    [1, 2],
    [1, 3],
    [2, 0],
    [3, 0],
  ].map(([from, to]) => ({ from, to, weight: 1 + to }));
  const graph = make('graph', 'createWaypointGraph', { points: [0, 6000, 90, 6000, 90, 6080, 150, 5950], lanes });
  for (const number of range(3)) at(20 * number, 'followGraph', spawn(`cart${number}`, 0, 6000), graph);
  at(500, 'destroyWaypointGraph', graph);
}

/** Maps that are built over several steps, so that snapshots catch them half done. */
function addSetups(town) {
  const grid = { width: 12, height: 12, walls: Array.from(city(12).walls), cellSize: 32, originY: 8000 };
  const square = { vertices: [0, 9000, 90, 9000, 90, 9090, 0, 9090], polygons: [[0, 1, 2, 3]], radius: 8 };
  at(30, 'finishSetup', makeAt(20, 'annex', 'startGrid', grid));
  at(32, 'finishSetup', makeAt(22, 'porch', 'startNavMesh', square));
  at(34, 'cancelSetup', makeAt(24, 'survey', 'startPreparation', town, { radius: 20, landmarks: 1 }));
  at(36, 'finishSetup', makeAt(26, 'wader', 'startMovementClass', town, { costs: [2] }));
  at(38, 'finishSetup', makeAt(28, 'homeward', 'startFlowField', town, [16, 16]));
  at(570, 'finishSetup', makeAt(565, 'drift', 'startScroll', town, -1, 0));
}

defineLearning();
const town = createGrid('town', 40);
at(0, 'prepareMap', town, { radius: 10, landmarks: 2, hierarchy: true });
const hero = spawn('hero', 448, 48, { team: 1, motion: 'external' });
fillTown(town, hero);
addMinds(town, hero);
at(560, 'scrollGrid', town, 2, -1);
at(580, 'shiftOrigin', 64.5, -32);
addBoards();
addSetups(town);
addMesh('yard', 0, 4000, false);
addMesh('ramp', 360, 5000, true);
addFliers(town, hero);

/** In the order in which they are carried out. */
export const CUES = [].concat(...range(STEPS).map((step) => cues.filter((cue) => cue.step === step)));
