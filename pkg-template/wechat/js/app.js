// The frame loop, touch input, and going to the background and back.
'use strict';

const { Benchmark } = require('./benchmark.js');
const { drawBenchmark, drawCard, drawStatus, isOnButton } = require('./draw/panels.js');
const { drawRound } = require('./draw/round.js');
const { Screen } = require('./draw/screen.js');
const { Round } = require('./round.js');
const { startWorker } = require('./worker.js');
const { words } = require('./words.js');

/** @import { Point, Runtime } from '../libs/miniwits/index.js' */

/** How often a held finger gives the hero a new goal. Each needs a new route. */
const STEERING_SECONDS = 0.1;
const LONGEST_FRAME_SECONDS = 0.1;

class App {
  /** @param {Runtime} ai */
  constructor(ai) {
    this.ai = ai;
    this.screen = new Screen();
    this.worker = startWorker();
    this.round = this.createRound();
    /** @type {'title' | 'playing' | 'paused' | 'over'} */
    this.mode = 'title';
    /** @type {Benchmark | null} */
    this.benchmark = null;
    /** In the screen's units. @type {Point | null} */
    this.finger = null;
    this.steeredAt = -Infinity;
    this.lastFrame = Date.now();
    this.request = 0;

    wx.onTouchStart(({ changedTouches }) => this.press(this.screen.pointOf(changedTouches[0])));
    wx.onTouchMove(({ touches }) => this.finger && this.hold(touches));
    wx.onTouchEnd(({ touches }) => this.finger && this.hold(touches));
    wx.onTouchCancel(() => this.hold([]));
    wx.onHide(() => this.hide());
    wx.onShow(() => this.show());
    this.show();
  }

  createRound() {
    return new Round(this.ai, this.worker, Date.now() % 0x10000);
  }

  /** @param {Point} point */
  press(point) {
    if (this.benchmark !== null) return this.closeBenchmark();
    if (isOnButton(this.screen, point)) {
      this.pause();
      this.benchmark = new Benchmark(this.ai);
      return;
    }
    if (this.mode === 'over') {
      this.round.world.dispose();
      this.round = this.createRound();
    }
    this.mode = 'playing';
    this.finger = point;
    this.steer(point);
  }

  /** Follows the newest of the fingers that are down. @param {WechatMinigame.Touch[]} touches */
  hold(touches) {
    this.finger = touches.length === 0 ? null : this.screen.pointOf(touches[touches.length - 1]);
  }

  /** @param {Point} point */
  steer(point) {
    this.steeredAt = this.round.time;
    this.round.sendHero(this.screen.toLevel(point));
  }

  pause() {
    if (this.mode === 'playing') this.mode = 'paused';
    this.finger = null;
  }

  closeBenchmark() {
    if (this.benchmark !== null) this.benchmark.stop();
    this.benchmark = null;
  }

  hide() {
    cancelAnimationFrame(this.request);
    this.pause();
    // Its clock would count the time away.
    if (this.benchmark !== null && !this.benchmark.isDone) this.closeBenchmark();
  }

  /** WeChat also calls this at launch, when the loop may be running already. */
  show() {
    cancelAnimationFrame(this.request);
    this.lastFrame = Date.now();
    this.request = requestAnimationFrame(() => this.frame());
  }

  frame() {
    this.request = requestAnimationFrame(() => this.frame());
    const now = Date.now();
    // The phone's clock can be set back.
    const dt = Math.min(Math.max(now - this.lastFrame, 0) / 1000, LONGEST_FRAME_SECONDS);
    this.lastFrame = now;

    if (this.benchmark !== null) {
      this.benchmark.update();
      return drawBenchmark(this.screen, this.benchmark);
    }
    if (this.mode === 'playing') this.play(dt);
    this.draw();
  }

  /** @param {number} dt */
  play(dt) {
    const { round, finger } = this;
    if (finger !== null && round.time - this.steeredAt > STEERING_SECONDS) this.steer(finger);
    round.update(dt);
    if (round.isOver) this.mode = 'over';
  }

  draw() {
    const { screen, round, mode } = this;
    drawRound(screen, round);
    if (mode === 'title') drawCard(screen, words.title, words.rules, words.start);
    if (mode === 'paused') drawCard(screen, words.paused, [], words.resume);
    if (mode === 'over') drawCard(screen, words.caught, [`${words.gems}  ${round.score}`], words.again);
    drawStatus(screen, round, this.ai.build);
  }
}

exports.App = App;
