// Draws the cost of a frame against the number of agents, on logarithmic axes. docs/images/scaling.svg is a copy.
import { writeFileSync } from 'node:fs';

const FILE = 'target/bench/scaling.svg';
const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [760, 420, 64, 730, 56, 372];
const COLOURS = ['#1f6fde', '#12916b', '#d9541e'];
const COUNTS = [100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000];
const TIMES = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20];

const along = (value, ticks, from, to) =>
  (from + ((to - from) * Math.log(value / ticks[0])) / Math.log(ticks.at(-1) / ticks[0])).toFixed(1);
const xOf = (count) => along(count, COUNTS, LEFT, RIGHT);
const yOf = (ms) => along(ms, TIMES, BOTTOM, TOP);
const text = (x, y, words, more = '') => `<text x="${x}" y="${y}" ${more}>${words}</text>`;
const line = (points, style) => `<polyline points="${points.join(' ')}" fill="none" ${style}/>`;
const curve = (points, colour, isDashed) =>
  line(points, `stroke="${colour}" stroke-width="2.5"${isDashed ? ' stroke-dasharray="6 4"' : ''}`);

export function writeChart(results) {
  if (results.length === 0) return;
  const place = (points) => points.map(([count, ms]) => `${xOf(count)},${yOf(Math.max(ms, TIMES[0]))}`);
  const parts = [
    `<rect width="${WIDTH}" height="${HEIGHT}" fill="#fff"/>`,
    ...COUNTS.flatMap((count) => [
      line([`${xOf(count)},${TOP}`, `${xOf(count)},${BOTTOM}`], 'stroke="#e6e8ec"'),
      text(xOf(count), BOTTOM + 18, count.toLocaleString('en'), 'text-anchor="middle"'),
    ]),
    ...TIMES.flatMap((ms) => [
      line([`${LEFT},${yOf(ms)}`, `${RIGHT},${yOf(ms)}`], `stroke="${ms === 2 ? '#222' : '#e6e8ec'}"`),
      text(LEFT - 8, +yOf(ms) + 4, `${ms} ms`, 'text-anchor="end"'),
    ]),
    text(RIGHT - 4, +yOf(2) + 16, 'the default budget', 'text-anchor="end"'),
    text((LEFT + RIGHT) / 2, HEIGHT - 10, 'Agents', 'text-anchor="middle"'),
    text(LEFT, 20, 'A frame with nothing put off. Solid lines are the horde, and dashed ones full agents.'),
    ...results.flatMap(({ engine, figures }, number) => [
      curve(place(figures.horde), COLOURS[number], false),
      curve(place(figures.full), COLOURS[number], true),
      text(LEFT + 200 * number, 42, engine.name, `fill="${COLOURS[number]}" font-weight="bold"`),
    ]),
  ];
  const root = `xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${HEIGHT}" width="${WIDTH}"`;
  writeFileSync(
    FILE,
    `<svg ${root} font-family="sans-serif" font-size="13" fill="#222">\n${parts.join('\n')}\n</svg>\n`,
  );
  console.log(`\nThe chart is in ${FILE}.`);
}
