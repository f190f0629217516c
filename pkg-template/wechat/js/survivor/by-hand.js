// The crowd that a good programmer writes by hand: typed arrays, a hashed grid of linked lists, and each pair pushed
// apart once.
'use strict';

const { RULES } = require('./game.js');

/** @param {number} count @returns {import('./game.js').Crowd} */
exports.crowdByHand = (count) => {
  const { body: BODY, speed: SPEED, dt: DT } = RULES;
  const [SIZE, PER_CELL, FAR] = [2 * BODY, 1 / (4 * BODY), 1 << 20];
  const [x, y, pushX, pushY] = [0, 1, 2, 3].map(() => new Float32Array(count));
  const [head, next] = [new Int32Array(64 * 64), new Int32Array(count)];
  const free = Array.from({ length: count }, (_, n) => n);
  return {
    spawn(atX, atY) {
      const n = /** @type {number} */ (free.pop());
      x[n] = atX;
      y[n] = atY;
      pushX[n] = pushY[n] = 0;
      return n;
    },
    remove(n) {
      free.push(n);
    },
    knockBack(n, byX, byY) {
      pushX[n] += byX;
      pushY[n] += byY;
    },
    step(heroX, heroY) {
      head.fill(-1);
      for (let n = 0; n < count; n++) {
        let px = x[n];
        let py = y[n];
        const toX = heroX - px;
        const toY = heroY - py;
        const far = Math.sqrt(toX * toX + toY * toY);
        if (far > SIZE) {
          px += (toX / far) * SPEED * DT;
          py += (toY / far) * SPEED * DT;
        }
        if (pushX[n] !== 0) {
          px += pushX[n] * 0.2;
          py += pushY[n] * 0.2;
          pushX[n] *= 0.8;
          pushY[n] *= 0.8;
        }
        const column = (px * PER_CELL + FAR - 0.5) | 0;
        const row = (py * PER_CELL + FAR - 0.5) | 0;
        for (let k = 0; k < 4; k++) {
          for (let m = head[(((row + (k >> 1)) & 63) << 6) | ((column + (k & 1)) & 63)]; m >= 0; m = next[m]) {
            const dx = px - x[m];
            const dy = py - y[m];
            const squared = dx * dx + dy * dy;
            if (squared >= SIZE * SIZE || squared === 0) continue;
            const push = 0.5 * (SIZE / Math.sqrt(squared) - 1);
            px += dx * push;
            py += dy * push;
            x[m] -= dx * push;
            y[m] -= dy * push;
          }
        }
        const cell = (((py * PER_CELL + FAR) & 63) << 6) | ((px * PER_CELL + FAR) & 63);
        x[n] = px;
        y[n] = py;
        next[n] = head[cell];
        head[cell] = n;
      }
    },
    findHits(bullets, hits) {
      for (let n = 0; n < hits.length; n++) {
        const px = bullets[3 * n];
        const py = bullets[3 * n + 1];
        const reach = BODY + bullets[3 * n + 2];
        const column = (px * PER_CELL + FAR - 0.5) | 0;
        const row = (py * PER_CELL + FAR - 0.5) | 0;
        let hit = -1;
        for (let k = 0; k < 4 && hit < 0; k++) {
          for (let m = head[(((row + (k >> 1)) & 63) << 6) | ((column + (k & 1)) & 63)]; m >= 0; m = next[m]) {
            const dx = px - x[m];
            const dy = py - y[m];
            if (dx * dx + dy * dy < reach * reach) {
              hit = m;
              break;
            }
          }
        }
        hits[n] = hit;
      }
    },
    positions: () => Array.from(x, (_, n) => ({ x: x[n], y: y[n] })),
    dispose() {},
  };
};
