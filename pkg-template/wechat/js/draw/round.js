// Draws the level and everyone in it.
'use strict';

const { level } = require('../level.js');
const { RULES } = require('../round.js');
const { COLORS } = require('./screen.js');

/** @import { AgentId } from '../../libs/miniwits/index.js' */
/** @import { Round } from '../round.js' */
/** @import { Screen } from './screen.js' */

const PULSE_SECONDS = 0.4;
const HURT_SECONDS = 0.25;
const DOT_GAP = 16;
/** The level may scroll this far out from under the panels at the top and the bottom. */
const PANEL_ROOM = 100;
const sight = new Float32Array(66);

/** @param {Screen} screen @param {Round} round */
exports.drawRound = (screen, round) => {
  const { pen, camera } = screen;
  const hero = round.world.getInterpolated(round.hero);
  camera.x = follow(hero.x, screen.width, level.grid.width, 0);
  camera.y = follow(hero.y, screen.height, level.grid.height, PANEL_ROOM);
  screen.fill(COLORS.night, () => pen.rect(0, 0, screen.width, screen.height));

  pen.save();
  pen.translate(-camera.x, -camera.y);
  drawFloor(screen);
  for (const guard of round.guards) drawSight(screen, round, guard);
  drawTrail(screen, round);
  drawWalls(screen);
  drawBugs(screen, round);
  for (const guard of round.guards) drawGuard(screen, round, guard);
  drawFigure(screen, round, round.hero, 11, round.time - round.last.hurt < HURT_SECONDS ? COLORS.text : COLORS.hero);
  drawPulse(screen, round);
  pen.restore();
};

/** Where the view starts on one axis: centred on the hero, until it meets the level's edge.
 * @param {number} hero @param {number} view @param {number} cells @param {number} room */
function follow(hero, view, cells, room) {
  return Math.max(Math.min(hero - view / 2, cells * level.grid.cellSize + room - view), -room);
}

/** Fills a band of each cell on the screen that passes `test`.
 * @param {Screen} screen @param {string} color @param {number} top @param {number} height
 * @param {(isWall: boolean, column: number, row: number) => boolean} test */
function fillCells(screen, color, top, height, test) {
  const { grid } = level;
  const cellAt = (/** @type {number} */ distance) => Math.max(Math.floor(distance / grid.cellSize), 0);
  const { x, y } = screen.camera;
  screen.fill(color, () => {
    for (let row = cellAt(y - grid.cellSize); row <= Math.min(cellAt(y + screen.height), grid.height - 1); row++) {
      for (let column = cellAt(x); column <= Math.min(cellAt(x + screen.width), grid.width - 1); column++) {
        if (test(grid.walls[row][column], column, row))
          screen.pen.rect(column * grid.cellSize, row * grid.cellSize + top, grid.cellSize, height);
      }
    }
  });
}

/** @param {Screen} screen */
function drawFloor(screen) {
  const { width, height, cellSize } = level.grid;
  screen.fill(COLORS.floor, () => screen.pen.rect(0, 0, width * cellSize, height * cellSize));
  fillCells(screen, COLORS.floorTile, 0, cellSize, (_, column, row) => (column + row) % 2 === 0);
  screen.fill('#2f4a33', () => level.nests.forEach(({ x, y }) => screen.circle(x, y, 14)));
  screen.fill(COLORS.night, () => level.nests.forEach(({ x, y }) => screen.circle(x, y, 10)));
}

/** @param {Screen} screen */
function drawWalls(screen) {
  const { walls, cellSize } = level.grid;
  /** @type {(isWall: boolean, column: number, row: number) => boolean} */
  const showsFront = (isWall, column, row) => isWall && !(row + 1 < walls.length && walls[row + 1][column]);
  fillCells(screen, COLORS.shadow, cellSize, 6, showsFront);
  fillCells(screen, COLORS.wallTop, 0, cellSize, (isWall) => isWall);
  fillCells(screen, COLORS.wallFront, cellSize - 10, 10, showsFront);
}

/** @param {Round} round @param {AgentId} guard */
const colorOf = ({ world }, guard) => (world.isInState(guard, 'fight') ? COLORS.alarm : COLORS.guard);

/** @param {Screen} screen @param {Round} round @param {AgentId} guard */
function drawSight(screen, round, guard) {
  const { pen } = screen;
  round.world.getVisiblePolygon(guard, sight);
  pen.globalAlpha = 0.17;
  screen.fill(colorOf(round, guard), () => {
    for (let at = 0; at < sight.length; at += 2) pen.lineTo(sight[at], sight[at + 1]);
  });
  pen.globalAlpha = 1;
}

/** The dots are counted from the gem, so that they stay put while the hero runs.
 * @param {Screen} screen @param {Round} round */
function drawTrail(screen, { trail, gem, time }) {
  screen.pen.globalAlpha = 0.55;
  screen.fill(COLORS.gem, () => {
    let along = DOT_GAP * (2 - ((2 * time) % 1));
    for (let at = 2; at < trail.length; at += 2) {
      const [x, y] = [trail[at - 2], trail[at - 1]];
      const [dx, dy] = [trail[at] - x, trail[at + 1] - y];
      const length = Math.hypot(dx, dy);
      for (; along < length; along += DOT_GAP) screen.circle(x + (dx * along) / length, y + (dy * along) / length, 2);
      along -= length;
    }
  });
  screen.pen.globalAlpha = 0.14;
  screen.fill(COLORS.gem, () => screen.circle(gem.x, gem.y, 22 + 3 * Math.sin(4 * time)));
  screen.pen.globalAlpha = 1;
  screen.gem(gem.x, gem.y + 2 * Math.sin(4 * time), 12);
}

/** All of them in one loop over the world's view. @param {Screen} screen @param {Round} round */
function drawBugs(screen, { world, hero, guards }) {
  const { length, ids, interpolated, facings } = world.view;
  const { camera, width, height } = screen;
  /** @param {string} color @param {number} ahead @param {number} radius */
  const drawPart = (color, ahead, radius) =>
    screen.fill(color, () => {
      for (let index = 0; index < length; index++) {
        const x = interpolated[2 * index] + ahead * facings[2 * index];
        const y = interpolated[2 * index + 1] + ahead * facings[2 * index + 1];
        const isSeen = x > camera.x - 8 && x < camera.x + width + 8 && y > camera.y - 8 && y < camera.y + height + 8;
        const id = ids[index];
        if (isSeen && id !== 0 && id !== hero && !guards.includes(id)) screen.circle(x, y, radius);
      }
    });
  drawPart('#4f9a48', -1, 5);
  drawPart(COLORS.bug, 3, 3.2);
}

/** @param {Screen} screen @param {Round} round @param {AgentId} agent @param {number} radius @param {string} color */
function drawFigure(screen, { world }, agent, radius, color) {
  const { x, y } = world.getInterpolated(agent);
  const facing = world.getFacing(agent);
  screen.fill(COLORS.shadow, () => screen.circle(x, y + 4, radius + 1));
  screen.fill(color, () => screen.circle(x, y, radius));
  screen.fill(COLORS.night, () => {
    for (const side of [-0.36, 0.36])
      screen.circle(x + radius * (facing.x / 2 - side * facing.y), y + radius * (facing.y / 2 + side * facing.x), 2.3);
  });
}

/** @param {Screen} screen @param {Round} round @param {AgentId} guard */
function drawGuard(screen, round, guard) {
  const { world } = round;
  const color = colorOf(round, guard);
  drawFigure(screen, round, guard, world.getSkillPhase(guard) === 'windUp' ? 16 : 13, color);
  const { x, y } = world.getInterpolated(guard);
  if (world.isInState(guard, 'fight')) screen.text('!', x, y - 28, { size: 22, color });
  if (world.isInState(guard, 'search')) screen.text('?', x, y - 28, { size: 22, color });
}

/** @param {Screen} screen @param {Round} round */
function drawPulse(screen, { pulse, time, last }) {
  const { pen } = screen;
  const age = (time - last.pulse) / PULSE_SECONDS;
  if (age >= 1) return;
  pen.globalAlpha = 0.35 * (1 - age);
  screen.fill(COLORS.hero, () =>
    screen.circle(pulse.centre.x, pulse.centre.y, RULES.pulseRange * Math.min(3 * age, 1)),
  );
  pen.globalAlpha = 1 - age;
  screen.fill(COLORS.bug, () => {
    for (const { x, y } of pulse.cleared)
      screen.circle(x + (age * (x - pulse.centre.x)) / 2, y + (age * (y - pulse.centre.y)) / 2, 4 * (1 - age));
  });
  pen.globalAlpha = 1;
}
