// What the version that wrote a sample reported of it, and the check that today's reports the same.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { samplePath } from '../../support/sample-world.mjs';

/** Questions that take more than one call. */
const COMPOUND = {
  isRunning: (world, agent, action) => world.getRun(agent, action) !== 0,
  getCells(world, map) {
    world.isWall(map, 0, 0);
    const has = (column, row) => {
      try {
        return world.getCost(map, column, row) !== undefined;
      } catch {
        return false;
      }
    };
    const cells = [];
    for (let row = 0; row < 40; row++) {
      for (let column = 0; column < 40 && has(column, row); column++)
        cells.push(['isWall', 'getCost', 'getTerrain'].map((getter) => +world[getter](map, column, row)).join());
    }
    return cells.join(' ');
  },
};

/** As JSON would give it back, but with infinities as text. */
export function plain(value) {
  const keep = (_, part) =>
    ArrayBuffer.isView(part)
      ? Array.from(part)
      : Math.abs(typeof part === 'number' && part) === Infinity
        ? `${part}`
        : part;
  return JSON.parse(JSON.stringify(value ?? null, keep));
}

export function ask(world, method, args) {
  if (method in COMPOUND) return COMPOUND[method](world, ...args);
  return plain(typeof world[method] === 'function' ? world[method](...args) : world[method]);
}

export function readSample(name) {
  return {
    bytes: readFileSync(samplePath(`${name}.bin`)),
    ...JSON.parse(gunzipSync(readFileSync(samplePath(`${name}.json.gz`)))),
  };
}

/** An answer may have gained keys since, and its numbers may be rounded in another way. */
export function assertMatches(actual, expected, what) {
  if (
    typeof expected === 'number' &&
    Math.abs(actual - expected) <= 1e-5 * Math.min(Math.max(Math.abs(expected), 1), 1e3)
  )
    return;
  if (typeof expected !== 'object' || expected === null)
    return assert.equal(actual, expected, `${what} is ${actual}, and was ${expected}`);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, what);
  for (const key of Object.keys(expected)) assertMatches(actual?.[key], expected[key], `${what}.${key}`);
}

export function assertReports(world, reports) {
  assert.ok(reports.length > 0);
  // Another version finds its routes again.
  const settle = (answer) => (answer === 'planning' ? 'moving' : answer);
  for (const [method, args, answer] of reports)
    assertMatches(settle(ask(world, method, args)), settle(answer), `${method}(${args})`);
}
