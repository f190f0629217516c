// The shapes of agents.
import type { AgentId } from '../api.js';
import { readMovement } from './body.js';
import type { Reader } from './reader.js';
import { KIND, overlaps, type ShapeOptions, type ShapeWriter } from './shapes.js';
import { addCandidates } from './tactics.js';

const DEFAULT_MAX_AGENTS = 200;
const VELOCITY_SECONDS = 0.5;
const CONE = new Float32Array(66);

function addCone(shapes: ShapeWriter, { world }: Reader, agent: AgentId, team: number): void {
  world.getVisiblePolygon(agent, CONE);
  if (CONE.every((value, at) => value === CONE[at & 1])) return;
  for (let at = 0; at < CONE.length; at += 2) shapes.polygons.point(CONE[at], CONE[at + 1]);
  shapes.polygons.end(KIND.cone, team);
}

/** @internal */
export function addAgents(
  shapes: ShapeWriter,
  reader: Reader,
  options: ShapeOptions,
  labelOf: (agent: AgentId) => string,
): void {
  const { world } = reader;
  const { bodies, velocities, routes, cones, memories, queries, labels, bounds } = options;
  if (!(bodies || velocities || routes || cones || memories || queries || labels)) return;
  // Copied, since the view moves if a report grows the memory.
  const agents = options.agents ?? world.view.ids.slice();
  const point = { x: 0, y: 0 };
  for (let at = 0, left = options.maxAgents ?? DEFAULT_MAX_AGENTS; at < agents.length && left > 0; at++) {
    const agent = agents[at];
    if (!world.isAlive(agent)) continue;
    const { x, y } = world.getInterpolated(agent, point);
    const { radius, team } = world.getTraits(agent);
    if (options.agents === undefined && !overlaps(bounds, x - radius, y - radius, x + radius, y + radius)) continue;
    left--;
    if (cones) addCone(shapes, reader, agent, team);
    if (routes) {
      const { route, goal, status, place } = readMovement(reader, agent);
      for (let leg = 2; leg < route.length; leg += 2)
        shapes.line(
          KIND.route,
          team,
          leg === 2 ? x : route[leg - 2],
          leg === 2 ? y : route[leg - 1],
          route[leg],
          route[leg + 1],
        );
      if (goal !== null && status !== 'arrived') shapes.circle(KIND.goal, team, goal.x, goal.y, radius / 2);
      if (place !== null) shapes.circle(KIND.place, team, place.x, place.y, radius);
    }
    for (const memory of memories ? reader.ask('memories', agent) : []) {
      shapes.circle(KIND.memory, team, memory.x, memory.y, radius);
      if (memory.agent !== 0 && memory.agent === world.getTarget(agent))
        shapes.line(KIND.target, team, x, y, memory.x, memory.y);
    }
    if (queries) addCandidates(shapes, reader, agent, radius);
    if (bodies) {
      const facing = world.getFacing(agent, point);
      shapes.circle(KIND.body, team, x, y, radius);
      shapes.line(KIND.facing, team, x, y, x + facing.x * radius, y + facing.y * radius);
    }
    if (velocities) {
      const velocity = world.getVelocity(agent, point);
      if (velocity.x !== 0 || velocity.y !== 0)
        shapes.line(KIND.velocity, team, x, y, x + velocity.x * VELOCITY_SECONDS, y + velocity.y * VELOCITY_SECONDS);
    }
    const label = labels ? labelOf(agent) : '';
    if (label === '') continue;
    shapes.labels.texts.push(label);
    shapes.labels.point(x, y).end(KIND.label, team, radius);
  }
}
