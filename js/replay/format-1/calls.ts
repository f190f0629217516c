// Format 1 recorded the methods of `World`, with their arguments as JavaScript values.
import type { World } from '../../api.js';
import * as check from '../../base/check.js';
import { identifyRun } from '../../generated/calls.js';
import { bridgeOf } from '../bridge.js';

export interface MethodCall {
  readonly method: string;
  readonly args: readonly unknown[];
  /** A handle or a boolean, and undefined for anything else. */
  readonly result: unknown;
}

/** All that such a file can call. The list never grows. */
const METHODS = `
  createGrid createMovementClass createNavMesh destroyMap prepareMap
  setWall setOpaque setCost setTerrain addObstacle removeObstacle
  addLink setLinkOpen removeLink finishLink
  createAgent destroyAgent setTraits setPosition teleport setFacing
  moveTo chase followPath stop defineSteering setSteering steer
  createFlowField destroyFlowField followField
  createWaypointGraph destroyWaypointGraph followGraph
  occupyCell reserveCell releaseCell reserveBeside
  setVar setTeamVar setWorldVar
  defineBrain defineCondition defineAction finishAction
  setBrain setBrainEnabled sendEvent sendTeamEvent setHome setPatrol
  setRelation makeNoise alertAllies addThreat taunt setTarget
  setFocus clearFocus
  applyEffect knockBack clearEffects useSkill finishSkill interruptSkill
  defineNetwork definePredictor setPredictorContext observeAction loadPredictor
  defineDifficulty setDifficulty reportSignal
`
  .trim()
  .split(/\s+/);

/** Returns a problem, if there is one. */
export function makeCall(world: World, call: MethodCall | undefined): string | undefined {
  if (call === undefined || !METHODS.includes(call.method))
    return `the game called ${JSON.stringify(call?.method ?? '')}, which is no input here`;
  const args = call.args.slice();
  // The file has the run's index, since ids differ after each restore.
  if (call.method === 'finishAction') args[0] = identifyRun(bridgeOf(world), check.count('run', args[0]));
  const method = (world as unknown as Record<string, (...args: unknown[]) => unknown>)[call.method];
  const result = method.apply(world, args);
  return call.result === undefined || result === call.result ? undefined : `${call.method} now has another result`;
}
