// The project's targets, and how a run of the benchmarks stands against them.
import { BUILDS } from '../scripts/presets.mjs';
import { miniGameSize, runtimeSize } from '../scripts/sizes.mjs';
import { CHROMIUM, NO_JIT, NODE } from './engines.mjs';
import { figure, percent } from './harness.mjs';

const times = (ratio) => `${ratio < 10 ? ratio.toFixed(2) : Math.round(ratio)}×`;
const kilobytes = (bytes) => `${Math.round(bytes / 1000)} KB`;

// Each of these turns a workload's figures into whether the target is met, the result, and its quality.
const survivor = (counts, most) => (got) => [
  counts.every((count) => got[count].ratio <= most),
  counts.map((count) => times(got[count].ratio)).join('; '),
  `${counts.map((count) => `${percent(got[count].piled)} piled to its ${percent(got[count].theirPiled)}`).join('; ')}`,
];
const flock =
  (most) =>
  ({ ratio }) => [ratio <= most, times(ratio)];
const horde = (most) => (got) => [
  Math.max(got.first, got.last) <= most,
  `${times(got.first)}; in the jam ${times(got.last)}`,
  `overlap ${percent(got.mean)}, ${percent(got.piled)} piled, ${got.inWalls} in walls`,
];
const full = (got) => [
  got.ratio <= 1,
  times(got.ratio),
  `${percent(got.chasing, 0)} chasing; ${got.transitions} transitions and ${got.searches} searches a second`,
];
const storm = (seconds) => (got) => [
  got.slow <= 2.5 && got.underWayAfter !== null && got.underWayAfter <= seconds,
  `${figure(got.slow)} ms`,
  `99% under way in ${figure(got.underWayAfter ?? Infinity)} s, on routes ${percent(got.excess)} longer`,
];
const crowd = ({ miniwits: ours, 'recast-navigation': theirs }) => [
  theirs.ms >= 5 * ours.ms,
  times(theirs.ms / ours.ms),
  `overlap ${percent(ours.overlap, 2)} to its ${percent(theirs.overlap, 2)}; ` +
    `${percent(ours.arrived, 0)} arrive to its ${percent(theirs.arrived, 0)}`,
];
const paths8 = ({ gain }) => [gain >= 20, times(gain), 'the same lengths'];
const paths4 = ({ gain, preparation }) => [
  gain >= 1 && preparation > 1,
  times(gain),
  `the same lengths; prepared ${times(preparation)} as fast`,
];
const battle = ({ ratio, blows, deaths }) => [ratio <= 1, times(ratio), `${blows} blows, ${deaths} deaths`];
const game = (name) => (got) => [
  got[`${name} 1`] <= 1,
  times(got[`${name} 1`]),
  `${times(got[`${name} 10`])} at ten times the size`,
];
const tree = (least) => (got) => [got.mistreevous >= least, times(got.mistreevous), 'the same decisions'];
const machine = ({ 'yuka (states are plain code)': gain }) => [1 / gain <= 4, times(1 / gain), 'the same decisions'];
const meshPaths = (got) => [got.shortest >= 1, times(got.shortest), `its paths are ${got.theirExcess} longer`];
const start = ({ ours, theirs }) => [ours <= theirs, `${figure(ours)} ms to its ${figure(theirs)}`];
const calls = ({ calls: [some, many] }) => [many <= some, `${some} for 1,000 agents, ${many} for 4,000`];
const garbage = ({ garbage: [own, all] }) => [
  own === 0,
  `${own} bytes`,
  `Node boxes the clock's readings: ${all} bytes`,
];

const TARGETS = [
  [
    'Survivor frame of 300; 600; 1,200 without JIT',
    '≤ 0.5× by hand',
    'survivor',
    NO_JIT,
    survivor([300, 600, 1200], 0.5),
  ],
  ['Survivor frame of 5,000', '≤ 0.5× by hand', 'survivor', NODE, survivor([5000], 0.5)],
  ['Survivor frame of 500', '≤ 1× by hand', 'survivor', NODE, survivor([500], 1)],
  ['Horde of 10,000', '≤ 0.35× the yardstick', 'horde', NODE, horde(0.35)],
  ['The same in Chromium', '≤ 0.35×', 'horde', CHROMIUM, horde(0.35)],
  ['Horde of 500 without JIT', '≤ 0.4×', 'horde', NO_JIT, horde(0.4)],
  ['2,000 full agents', '≤ 1× the yardstick at 10,000', 'full', NODE, full],
  ['The same in Chromium', '≤ 1×', 'full', CHROMIUM, full],
  ['600 full agents without JIT', '≤ 1× the yardstick at 500', 'full', NO_JIT, full],
  ['Battle of 300 without JIT', '≤ 1× the yardstick at 500', 'battle', NO_JIT, battle],
  ...['survivor', 'arena', 'raid', 'restaurant', 'bots'].map((name) => [
    `The demo's ${name} without JIT`,
    '≤ 1× the yardstick at 500',
    'games',
    NO_JIT,
    game(name),
  ]),
  ['Path storm of 2,000', '99% of frames ≤ 2.5 ms', 'storm', NODE, storm(5)],
  ['The same in Chromium', '≤ 2.5 ms', 'storm', CHROMIUM, storm(5)],
  ['Path storm of 100 without JIT', '≤ 2.5 ms', 'storm', NO_JIT, storm(Infinity)],
  ['12-node tree', '≥ 50× mistreevous', 'tree', NODE, tree(50)],
  ['The same without JIT', '≥ 15×', 'tree', NO_JIT, tree(15)],
  ['4-state machine without JIT', "≤ 4× the time of yuka's plain code", 'machine', NO_JIT, machine],
  ['Grid paths, 8 directions', '≥ 20× PathFinding.js', 'paths8', NODE, paths8],
  ['Grid paths, 4 directions', '≥ 1× l1-path-finder', 'paths4', NODE, paths4],
  ['Navmesh paths', '≥ 1× recast-navigation', 'mesh-paths', NODE, meshPaths],
  ['Baking a 100 m level', '≥ 2× recast-navigation', 'baking', NODE, ({ yard }) => [yard >= 2, times(yard)]],
  ['ORCA crowd of 1,000', '≥ 5× recast-navigation', 'crowd', NODE, crowd],
  ['Flock of 5,000', '≤ 0.3× the yardstick', 'flock', NODE, flock(0.3)],
  ['Flock of 500 without JIT', '≤ 0.6×', 'flock', NO_JIT, flock(0.6)],
  ['Load to first tick', "≤ recast-navigation's start", 'start', NODE, start],
  [
    'Memory for 1,000 full agents',
    '≤ 4 MB',
    'start',
    NODE,
    (got) => [got.megabytes <= 4, `${figure(got.megabytes)} MB`],
  ],
  ['Calls into wasm in a frame', 'do not grow', 'start', NODE, calls],
  ['Garbage in a steady frame', 'none', 'start', NODE, garbage],
];

/** Prints a Markdown table, with the rows for which there are results. */
export function printTargets(results) {
  const rows = TARGETS.flatMap(([work, target, workload, engine, judge]) => {
    const result = results.find((each) => each.workload === workload && each.engine === engine);
    return result ? [[work, target, ...judge(result.figures)]] : [];
  });
  for (const [preset, most] of [
    ['crowd', 90_000],
    ['standard', 150_000],
    ['full', Infinity],
  ]) {
    const bytes = Math.max(...BUILDS.map((build) => runtimeSize(preset, build).withShim));
    const target = most < Infinity ? `≤ ${kilobytes(most)}` : 'none';
    rows.push([`One build of \`${preset}\` and its shim, brotli`, target, bytes <= most, kilobytes(bytes)]);
  }
  const folder = miniGameSize();
  rows.push(['`pkg/minigame/`', '≤ 450 KB', folder <= 450_000, kilobytes(folder)]);
  console.log('\n| Work | Target | Measured | Quality |\n| --- | --- | --- | --- |');
  for (const [work, target, isMet, measured, quality = ''] of rows)
    console.log(`| ${work} | ${target} | ${isMet ? measured : `**${measured}, missed**`} | ${quality} |`);
}
