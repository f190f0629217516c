// Runs a frame's steps stage by stage, so that each is timed and its mail is delivered.
import { HEADROOM } from '../base/budget.js';
import * as calls from '../generated/calls.js';
import { STAGES } from '../generated/enums.js';
import type { Bridge } from './bridge.js';
import { HANDLERS } from './stats.js';

const PATHS = STAGES.indexOf('paths');
const LAST_STAGE = STAGES.length - 1;

/** @internal The steps of a frame share its budget. Otherwise each has the whole of it. */
export function runSteps(world: Bridge, steps: number, isFrame: boolean): void {
  world.core.trimNames();
  world.tally.beginFrame();
  world.columns.staleReads = 0;
  for (let step = 0; step < steps; step++) {
    world.services.prices.quote(world.quota, world.budgetMs, isFrame ? steps : 1);
    runStep(world, isFrame);
    // A listener may have paused the world.
    if (isFrame && step + 1 < steps && calls.isPaused(world)) break;
  }
  world.pathDelegate?.poll();
  if (world.promises.requests.length > 0) spendRest(world, Math.max(steps, 1), isFrame);
}

function runStep(world: Bridge, isFrame: boolean): void {
  const { handlers, tally } = world;
  const { prices, stopwatch } = world.services;
  calls.startStep(world, world.quota, isFrame);
  stopwatch.start();
  for (let stage = 0; stage !== LAST_STAGE;) {
    stage = calls.advanceStep(world);
    stopwatch.lap(tally.times, stage);
    if (stage === LAST_STAGE) {
      prices.learn(calls.stepFigures(world, tally.figures).work, tally.times);
      tally.addStep();
      world.columns.staleReads = 0;
    }
    if (world.hasMail) {
      handlers.deliver();
      stopwatch.lap(tally.times, HANDLERS);
    }
  }
  tally.endStep();
}

/** Serves promised paths with what the steps have left of the budget, and with a sliver of it in any case. */
function spendRest(world: Bridge, steps: number, isFrame: boolean): void {
  const { tally, promises } = world;
  const { requestPrices, stopwatch } = world.services;
  const { ms, work } = tally.read();
  const budgetMs = world.budgetMs[0] * (isFrame ? 1 : steps);
  const isTimed = !Number.isNaN(budgetMs);
  const budget = isTimed ? requestPrices.buy(PATHS, budgetMs) : world.settings.budgetWork * steps;
  const spent = isTimed ? (ms / (budgetMs * HEADROOM)) * budget : work;
  stopwatch.start();
  const used = promises.serve(budget === Infinity ? budget : Math.max(budget - spent, budget / 16));
  stopwatch.lap(tally.times, PATHS);
  if (budget < Infinity) requestPrices.learnStage(PATHS, [used], 0, tally.times);
  tally.addRequests(PATHS, used, promises.requests.length);
}
