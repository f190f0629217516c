// Draws what lies over the game. The top right corner is left to WeChat's own menu.
'use strict';

const { RULES } = require('../round.js');
const { words } = require('../words.js');
const { COLORS } = require('./screen.js');

/** @import { Point } from '../../libs/miniwits/index.js' */
/** @import { Benchmark } from '../benchmark.js' */
/** @import { Round } from '../round.js' */
/** @import { Screen } from './screen.js' */

const MARGIN = 14;
const BAR_HEIGHT = 44;
const BUTTON_WIDTH = 120;
const BUDGET_MS = 2;

/** @param {Screen} screen */
const buttonOf = ({ width, bottom }) => ({ x: width - MARGIN - BUTTON_WIDTH, y: bottom - BAR_HEIGHT });

/** @param {Screen} screen @param {Point} point */
exports.isOnButton = (screen, { x, y }) => x > buttonOf(screen).x && y > buttonOf(screen).y;

/** @param {Screen} screen @param {Round} round @param {string} build */
exports.drawStatus = (screen, { health, score, world, pathWorker }, build) => {
  const middle = screen.top + BAR_HEIGHT / 2;
  const button = buttonOf(screen);
  screen.fill(COLORS.panel, () => {
    screen.roundBox(MARGIN, screen.top, 250, BAR_HEIGHT, 22);
    screen.roundBox(MARGIN, button.y, button.x - 2 * MARGIN, BAR_HEIGHT, 22);
  });
  screen.gem(MARGIN + 26, middle, 11);
  screen.text(String(score), MARGIN + 46, middle + 1, { size: 20, align: 'left' });
  screen.fill(COLORS.wallFront, () => screen.roundBox(MARGIN + 90, middle - 6, 142, 12, 6));
  const color = health > RULES.health / 3 ? COLORS.hero : COLORS.alarm;
  screen.fill(color, () => screen.roundBox(MARGIN + 90, middle - 6, (142 * health) / RULES.health, 12, 6));

  const threads = pathWorker.state === 'ready' ? ' + worker' : '';
  const line = `${build}${threads} · ${world.agentCount} ${words.agents} · AI ${world.stats.ms.toFixed(1)} ms`;
  screen.text(line, MARGIN + 18, button.y + BAR_HEIGHT / 2, { size: 12, color: COLORS.quiet, align: 'left' });
  screen.fill(COLORS.hero, () => screen.roundBox(button.x, button.y, BUTTON_WIDTH, BAR_HEIGHT, 22));
  screen.text(words.benchmark, button.x + BUTTON_WIDTH / 2, button.y + BAR_HEIGHT / 2, { color: COLORS.night });
};

/** @param {Screen} screen @param {string} title @param {string[]} lines @param {string} prompt */
exports.drawCard = (screen, title, lines, prompt) => {
  const height = 150 + 28 * lines.length;
  const [centre, top] = [screen.width / 2, Math.max(screen.height / 2 - height - 50, screen.top + 60)];
  screen.fill(COLORS.veil, () => screen.pen.rect(0, 0, screen.width, screen.height));
  screen.fill(COLORS.card, () => screen.roundBox(2 * MARGIN, top, screen.width - 4 * MARGIN, height, 20));
  screen.text(title, centre, top + 48, { size: 34, color: COLORS.gem });
  lines.forEach((line, at) => screen.text(line, centre, top + 98 + 28 * at));
  screen.text(prompt, centre, top + height - 36, { size: 18, color: COLORS.hero });
};

/** @param {Screen} screen @param {Benchmark} benchmark */
exports.drawBenchmark = (screen, { ai, results, isDone }) => {
  const { pen, width } = screen;
  const { model, system } = wx.getDeviceInfo();
  const [left, top] = [2 * MARGIN, screen.top + 70];
  screen.fill(COLORS.night, () => pen.rect(0, 0, width, screen.height));
  screen.text(words.benchmark, left, top, { size: 30, color: COLORS.gem, align: 'left' });
  const mode = GameGlobal.isIOSHighPerformanceMode ? ` · ${words.highPerformance}` : '';
  [`${words.build}: ${ai.build}${mode}`, `${model} · ${system}`, words.perFrame].forEach((line, at) =>
    screen.text(line, left, top + 44 + 26 * at, { color: COLORS.quiet, align: 'left' }),
  );

  // The budget is half of a bar's length.
  const [full, first] = [width - 2 * left, top + 170];
  results.forEach(({ agents, ms, byHandMs }, at) => {
    const y = first + 66 * at;
    screen.text(`${agents} ${words.agents}`, left, y, { align: 'left' });
    screen.text(`${ms.toFixed(2)} ms`, left + full, y, { size: 18, align: 'right' });
    screen.text(`${words.byHand} ${byHandMs.toFixed(2)} ms`, left + full, y + 42, {
      size: 12,
      color: COLORS.quiet,
      align: 'right',
    });
    const lengthOf = (/** @type {number} */ time) => full * Math.min(time / BUDGET_MS / 2, 1);
    screen.fill(COLORS.floorTile, () => screen.roundBox(left, y + 16, full, 12, 6));
    screen.fill(ms <= BUDGET_MS ? COLORS.bug : COLORS.alarm, () => screen.roundBox(left, y + 16, lengthOf(ms), 12, 6));
    screen.fill(COLORS.quiet, () => pen.rect(left, y + 31, lengthOf(byHandMs), 3));
    screen.fill(COLORS.text, () => pen.rect(width / 2 - 1, y + 12, 2, 20));
  });
  if (results.length > 0) screen.text(words.budget, width / 2, first - 4, { size: 13, color: COLORS.quiet });
  screen.text(isDone ? words.close : words.measuring, width / 2, screen.bottom - 30, { size: 18, color: COLORS.hero });
};
