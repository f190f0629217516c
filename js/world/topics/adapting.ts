// Difficulty, and predicting the player. Brains see both as variables of the world or of a team.
import * as check from '../../base/check.js';
import * as take from '../../base/take.js';
import type { DifficultyDefinition, PredictorDefinition } from '../../generated/brain.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import { openFile, toJson } from '../json.js';

/** What a predictor expects next. */
export interface Prediction {
  /** The likeliest next action. */
  action: string;
  /** Its chance, from 0 to 1. */
  confidence: number;
  /** Every action's chance, in the order of the definition. */
  chances: number[];
}

/** What a predictor has learnt, as plain data for the game's storage. docs/reference/formats.md describes it. */
export interface PredictorFile {
  format: 'miniwits-predictor';
  version: 1;
  shape: string;
  weights: number[];
}

const FORMAT = 'miniwits-predictor';
const guess: calls.Guess = { action: 0, confidence: NaN };

/** Difficulty and predictors. */
export class Adapting extends Topic {
  /** Names sets of parameters, and sets them to the first level. Defining it again starts it afresh. */
  defineDifficulty(name: string, definition: DifficultyDefinition | string): void {
    calls.defineDifficulty(this.bridge, name, toJson(definition));
  }

  /** Goes at once to a level: by name, or by number from 0, with a fraction for a blend of two. */
  setDifficulty(name: string, level: string | number): void {
    const { bridge } = this;
    calls.setDifficulty(bridge, name, typeof level === 'string' ? calls.difficultyLevel(bridge, name, level) : level);
  }

  /** The present level, as a number from 0. */
  getDifficulty(name: string): number {
    return calls.difficulty(this.bridge, name);
  }

  /** Tells the director how the player has done. The level moves in the steps that follow. */
  reportSignal(name: string, signal: string, value: number | boolean): void {
    calls.reportSignal(this.bridge, name, signal, typeof value === 'boolean' ? +value : value);
  }

  /** Names a predictor, which brains read as `world.<name>Guess` and `world.<name>Confidence`. Again, it forgets. */
  definePredictor(name: string, definition: PredictorDefinition | string): void {
    calls.definePredictor(this.bridge, name, toJson(definition));
  }

  /** Describes the situation in which the next action will be taken. It holds until it is set again. */
  setPredictorContext(name: string, context: ArrayLike<number>): void {
    calls.setPredictorContext(this.bridge, name, context);
  }

  /** Teaches the predictor that `action` came next, and has it guess the one after. */
  observeAction(name: string, action: string): void {
    calls.observeAction(this.bridge, name, action);
  }

  /** What the predictor expects next. With `out` it allocates nothing. */
  getPrediction(name: string, out: Prediction = { action: '', confidence: 0, chances: [] }): Prediction {
    const { bridge } = this;
    if (!Array.isArray(out?.chances)) check.refuse('out', 'an earlier prediction', out);
    out.chances.length = take.copyFloats(bridge.core, calls.readChances(bridge, name), 1, out.chances);
    calls.readGuess(bridge, name, guess);
    out.confidence = guess.confidence;
    out.action = bridge.handlers.name(guess.action);
    return out;
  }

  /** What the predictor has learnt, without the recent actions and the context. */
  savePredictor(name: string): PredictorFile {
    const { shape, weights } = calls.readPredictorWeights(this.bridge, name);
    return { format: FORMAT, version: 1, shape, weights: Array.from(weights) };
  }

  /** Takes what `savePredictor` gave, or its JSON text. The model, actions, history, context and size must agree. */
  loadPredictor(name: string, file: PredictorFile | string): void {
    const { shape, weights } = openFile<PredictorFile>(file, FORMAT);
    calls.loadPredictor(this.bridge, name, shape, weights);
  }
}
