// Runs each workload in a fresh process of each engine, and prints its rows and then the table of targets. Arguments
// pick workloads by name.
import { cpus } from 'node:os';
import { MOVING_AI, readLevel } from '../tests/support/moving-ai.mjs';
import { readShared, withoutSharedData } from '../tests/support/shared-data.mjs';
import { writeChart } from './chart.mjs';
import { CHROMIUM, NO_JIT, NODE, NODE_BASELINE, bundle } from './engines.mjs';
import { printTargets } from './targets.mjs';

const levels = (names) => (withoutSharedData ? null : names.map(readLevel));
const ALL_LEVELS = levels(Object.keys(MOVING_AI));
/** Without a JIT, the peers take minutes over all of them. */
const FEW_LEVELS = levels(['arena', 'den520d', 'lak303d', 'Berlin_0_256', '8room_000']);

const mapText = (name) => (withoutSharedData ? null : readShared(`movingai/${name}.map`));
const [map, stormMap] = [mapText('Berlin_0_256'), mapText('8room_000')];
const MODELS = withoutSharedData ? [] : ['nav_test', 'undulating'];
const models = Object.fromEntries(MODELS.map((name) => [name, readShared(`levels/${name}.obj`)]));

const WALKERS = { 'room-32-32-4': 40, 'room-32-32-8': 40, 'maze-32-32-4': 60, 'random-32-32-20': 80 };
const trafficLevels = () =>
  Object.entries(WALKERS).map(([name, count]) => ({ name, count, text: readShared(`mapf/${name}.map`) }));

const RUNS = [
  ['survivor', NODE, { counts: [5000, 500] }],
  ['survivor', NO_JIT, { counts: [300, 600, 1200, 2400, 4800] }],
  ['games', NODE, { seconds: 10 }],
  ['games', NO_JIT, { seconds: 5 }],
  ['calls', NODE, { count: 1000, rounds: 8 }],
  ['calls', NO_JIT, { count: 500, rounds: 1 }],
  ['horde', NODE, { count: 10_000, map }],
  ['horde', CHROMIUM, { count: 10_000, map }],
  ['horde', NODE_BASELINE, { count: 10_000, map }],
  ['horde', NO_JIT, { count: 500, map }],
  ['full', NODE, { guards: 2000, players: 24, birds: 10_000 }],
  ['full', CHROMIUM, { guards: 2000, players: 24, birds: 10_000 }],
  ['full', NO_JIT, { guards: 600, players: 22, birds: 500 }],
  ['battle', NODE, { count: 2000, birds: 10_000 }],
  ['battle', NO_JIT, { count: 300, birds: 500 }],
  ['march', NO_JIT, { count: 150, birds: 500 }],
  ['storm', NODE, { count: 2000, map: stormMap }],
  ['storm', CHROMIUM, { count: 2000, map: stormMap }],
  ['storm', NO_JIT, { count: 100, map: stormMap }],
  ['start', NODE, { rounds: 9 }],
  ['scaling', NODE, { counts: [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000], map }],
  ['scaling', NODE_BASELINE, { counts: [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000], map }],
  ['scaling', NO_JIT, { counts: [100, 200, 500, 1000, 2000], map }],
  ['budget', NODE, { count: 10_000, map }],
  ['budget', NODE, { count: 20_000, map }],
  ['budget', NO_JIT, { count: 600, map }],
  ['bots', NODE, { bots: 60, pellets: 1000, steps: 600 }],
  ['bots', NO_JIT, { bots: 60, pellets: 1000, steps: 60 }],
  ['tree', NODE, { steps: 600 }],
  ['tree', NO_JIT, { steps: 120 }],
  ['machine', NODE, { steps: 600 }],
  ['machine', NO_JIT, { steps: 120 }],
  ['planner', NODE, { steps: 200 }],
  ['planner', NO_JIT, { steps: 10 }],
  ['paths8', NODE, { levels: ALL_LEVELS, trips: 12, passes: 10 }],
  ['paths8', NO_JIT, { levels: FEW_LEVELS, trips: 5, passes: 2 }],
  ['paths4', NODE, { levels: ALL_LEVELS, trips: 100, passes: 3 }],
  ['paths4', NO_JIT, { levels: FEW_LEVELS, trips: 40, passes: 1 }],
  ['weighted', NODE, { side: 512, trips: 40 }],
  ['weighted', NO_JIT, { side: 256, trips: 8 }],
  ['placement', NODE, { rounds: 200 }],
  ['placement', NO_JIT, { rounds: 10 }],
  ['stalls', NO_JIT, { rounds: 3 }],
  ['growth', NODE, { trips: 100 }],
  ['tenfold', NODE, { rounds: 15 }],
  ['mesh-paths', NODE, { trips: 1000 }],
  ['baking', NODE, { rounds: 10, models }],
  ...(withoutSharedData ? [] : [['traffic', NODE, { levels: trafficLevels(), seconds: 180 }]]),
  ['crowd', NODE, { count: 1000 }],
  ['flock', NODE, { count: 5000, steps: 600 }],
  ['flock', NO_JIT, { count: 500, steps: 120 }],
  ['replay', NODE, { count: 1000 }],
  ['replay', NO_JIT, { count: 100 }],
  ['rollback', NODE, { count: 1000, frames: 600 }],
  ['tracing', NODE, { count: 1000, frames: 600 }],
  ...[NODE, NODE_BASELINE, NO_JIT].map((engine) => ['network', engine, { steps: engine === NO_JIT ? 30 : 600 }]),
];

const wanted = process.argv.slice(2);
const chosen = RUNS.filter(([workload]) => wanted.length === 0 || wanted.some((name) => workload.includes(name)));
if (chosen.length === 0) {
  console.error(`No such benchmark. There are: ${[...new Set(RUNS.map(([workload]) => workload))].join(', ')}.`);
  process.exit(2);
}
console.log(`\n${cpus()[0].model}, Node ${process.versions.node}`);
if (withoutSharedData) console.log('The public maps are absent, so generated ones stand in for them.');
for (const engine of [NO_JIT, CHROMIUM]) if (engine.lack) console.log(engine.lack);

const results = [];
for (const [workload, engine, options] of chosen.filter(([, engine]) => !engine.lack)) {
  console.log(`\n${workload}, ${engine.name}`);
  const rows = JSON.parse(await engine.run(bundle(workload, { ...options, build: engine.build })));
  for (const [label, text] of rows) console.log(`  ${label.padEnd(40)}${text}`);
  if (rows[0][0] === 'FAILED') process.exitCode = 1;
  else results.push({ workload, engine, figures: Object.assign({}, ...rows.map((row) => row[2])) });
}
writeChart(results.filter(({ workload }) => workload === 'scaling'));
printTargets(results);
