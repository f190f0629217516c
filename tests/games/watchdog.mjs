// Plays a game, and reports whoever is wedged, vibrates, or stands idle without a reason. It reads only positions.
import assert from 'node:assert/strict';
import { assertAtMost } from '../support/world.mjs';

export const DT = 1 / 60;
export const TEN_MINUTES = 600;

/** An agent stands while it stays this near to one place. */
const STANDING_RANGE = 12;
/** It shakes if it turns right round more often than this in a second, in steps that are long enough to be seen. */
const [MOST_REVERSALS, LEAST_STEP] = [8, 0.25];
/** A body in a press is jostled now and then. It vibrates if it shakes for this many seconds in a row. */
const VIBRATION_SECONDS = 3;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Plays that many seconds, and calls `check` after each frame. */
export function play(game, seconds, check = () => {}) {
  for (let frame = 0; frame < seconds / DT; frame++) {
    game.update(DT);
    check();
  }
}

/**
 * `agents()` gives those to watch, and is asked once a second. One that has stood for `patience` seconds is at fault,
 * unless `hasReason(agent)` held at some time in them. `mostShaking` is a share of all the agents' seconds.
 */
export function watch(game, { agents, hasReason = () => false, patience = 5, mostShaking = 0.005 }) {
  const faults = [];
  let [records, frames, seconds, shakes] = [[], 0, 0, 0];

  function fault(kind, { agent, x, y }) {
    const { world } = game;
    const doing = `${world.getState(agent)}, ${world.getMoveStatus(agent)}`;
    faults.push(`${kind}: agent ${agent} (${doing}) at ${Math.round(x)}, ${Math.round(y)} after ${world.time} s`);
  }

  function review() {
    const { world } = game;
    const known = new Map(records.map((record) => [record.agent, record]));
    records = Array.from(agents(), (agent) => {
      const record = known.get(agent);
      if (!record) {
        const { x, y } = world.getPosition(agent);
        const index = world.view.indexOf(agent);
        return { agent, index, x, y, stepX: 0, stepY: 0, reversals: 0, shook: 0, postX: x, postY: y, stood: 0 };
      }
      record.shook = record.reversals > MOST_REVERSALS ? record.shook + 1 : 0;
      if (record.shook === VIBRATION_SECONDS) fault('vibrating', record);
      if (record.shook > 0) shakes++;
      seconds++;
      record.reversals = 0;
      record.stood = record.stood > 0 && hasReason(agent) ? 0 : record.stood + 1;
      if (record.stood > patience) {
        fault(/moving|planning|stuck/.test(world.getMoveStatus(agent)) ? 'wedged' : 'idle', record);
        record.stood = 0;
      }
      return record;
    });
  }

  return {
    /** Call it after each frame. */
    check() {
      const { ids, positions } = game.world.view;
      for (const record of records) {
        if (ids[record.index] !== record.agent) continue;
        const x = positions[2 * record.index];
        const y = positions[2 * record.index + 1];
        const stepX = x - record.x;
        const stepY = y - record.y;
        if (stepX * stepX + stepY * stepY < LEAST_STEP ** 2) continue;
        if (stepX * record.stepX + stepY * record.stepY < 0) record.reversals++;
        record.x = x;
        record.y = y;
        record.stepX = stepX;
        record.stepY = stepY;
        if ((x - record.postX) ** 2 + (y - record.postY) ** 2 > STANDING_RANGE ** 2)
          Object.assign(record, { postX: x, postY: y, stood: 0 });
      }
      if (++frames % 60 === 0) review();
    },
    /** For a game that moves its origin. */
    shift({ x, y }) {
      for (const each of records)
        Object.assign(each, { x: each.x - x, y: each.y - y, postX: each.postX - x, postY: each.postY - y });
    },
    assertAllWell() {
      assert.deepEqual(faults.slice(0, 10), [], `${faults.length} faults:\n${faults.slice(0, 10).join('\n')}`);
      assertAtMost(shakes / seconds, mostShaking, 'the share of the time in which agents shake');
    },
  };
}
