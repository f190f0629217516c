// Where an agent is going, and what it is under.
import type { AgentId } from '../api.js';
import { EFFECT_KINDS } from '../generated/enums.js';
import type { Reader } from './reader.js';
import type { Inspection, Movement } from './types.js';

/** @internal */
export function readMovement(reader: Reader, agent: AgentId): Movement {
  const {
    guide,
    goal,
    chasing,
    route: points,
    speed,
    queueing,
    blocker,
    group,
    place,
    turning,
  } = reader.ask('trip', agent);
  const status = reader.world.getMoveStatus(agent);
  const distanceLeft = reader.world.getDistanceLeft(agent);
  const isSent = status !== 'idle' && status !== 'cancelled';
  const route: number[] = [];
  for (const { x, y } of points) route.push(x, y);
  return {
    status,
    guide,
    goal: isSent && !(guide === 'steering' && distanceLeft === Infinity) ? goal : null,
    chasing: isSent ? chasing : 0,
    route,
    distanceLeft,
    speed: Number(speed.toPrecision(6)),
    queueing: queueing && status === 'moving',
    blocker: status === 'moving' || status === 'stuck' ? blocker : 0,
    group,
    place,
    turning: turning && status === 'moving',
  };
}

/** @internal */
export function readBody(reader: Reader, agent: AgentId): Pick<Inspection, 'movement' | 'skillPhase' | 'effects'> {
  const { world } = reader;
  const effects = EFFECT_KINDS.map((kind) => ({ kind, seconds: world.getEffectTime(agent, kind) }));
  return {
    movement: readMovement(reader, agent),
    skillPhase: world.getSkillPhase(agent),
    effects: effects.filter(({ seconds }) => seconds > 0),
  };
}
