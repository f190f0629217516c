// A school of fish and a shark, moved by steering behaviours alone.
import type { AgentId, Point, SteeringBehavior, SteeringDefinition, SteeringId, World } from 'miniwits';

export const [WIDTH, HEIGHT] = [720, 620];
export const ROCKS = [
  { x: 150, y: 390, radius: 30 },
  { x: 580, y: 235, radius: 36 },
  { x: 250, y: 95, radius: 24 },
  { x: 455, y: 530, radius: 28 },
];
/** A figure of eight. */
export const CIRCUIT = Array.from({ length: 24 }, (_, at) => {
  const turn = (at / 24) * 2 * Math.PI;
  return { x: 360 + 250 * Math.cos(turn), y: 310 + 170 * Math.sin(2 * turn) };
});
const LEADERS_ROUND = Array.from({ length: 36 }, (_, at) => {
  const turn = (at / 36) * 2 * Math.PI;
  return { x: 360 + 115 * Math.sin(turn), y: 310 - 115 * Math.cos(turn) };
});

const SAFETY: SteeringBehavior[] = [
  { type: 'avoidObstacles', weight: 3, distance: 50 },
  {
    type: 'stayInBounds',
    weight: 1.6,
    radius: 110,
    bounds: [
      [0, 0],
      [WIDTH, HEIGHT],
    ],
  },
];
/** What the fish do, besides flocking and fleeing. */
const URGES = {
  wander: { type: 'wander', weight: 0.5 },
  seek: { type: 'seek', weight: 0.6 },
  followPath: { type: 'followPath', weight: 1.2, radius: 60, loop: true },
  followLeader: { type: 'followLeader', weight: 12, radius: 25 },
} satisfies Record<string, SteeringBehavior>;
export type Urge = keyof typeof URGES;

const [SHARKS, FISH, SCENERY] = [1, 2, 3];

export class School {
  readonly fish: AgentId[] = [];
  readonly shark: AgentId;
  /** The one that the others seek or follow. */
  readonly leader: AgentId;
  readonly weights = { separation: 1.6, alignment: 2.4, cohesion: 1, evade: 4 };
  urge: Urge = 'wander';
  eaten = 0;
  onEaten?: (place: Point) => void;

  private readonly hunting: SteeringId;
  private readonly cruising: SteeringId;
  private readonly steerings: Partial<Record<Urge, SteeringId>> = {};
  private schooling: SteeringId = 0;
  private count = 0;

  constructor(
    readonly world: World,
    private readonly random = Math.random,
  ) {
    // A body whose speed is 0 is an obstacle.
    for (const rock of ROCKS) world.createAgent({ ...rock, team: SCENERY, motion: 'external' });
    this.shark = world.createAgent({ x: 290, y: 400, radius: 12, speed: 115, mass: 50, team: SHARKS });
    this.hunting = world.defineSteering({ behaviors: [SAFETY[0], { type: 'pursue', prediction: 0.5 }], maxForce: 230 });
    this.cruising = world.defineSteering({ behaviors: [SAFETY[0], { type: 'arrive' }], maxForce: 600 });
    this.leader = world.createAgent({ x: 360, y: 200, radius: 5, speed: 30, team: SCENERY });
    const touring = world.defineSteering({ behaviors: [{ type: 'followPath', radius: 30, loop: true }], turnRate: 30 });
    world.steer(this.leader, touring, { path: LEADERS_ROUND });
    this.retune();
  }

  /** Call it after changing the weights or the urge. */
  retune(): void {
    const { separation, alignment, cohesion, evade } = this.weights;
    const definition: SteeringDefinition = {
      behaviors: [
        ...SAFETY,
        { type: 'separation', radius: 18, weight: separation },
        { type: 'alignment', radius: 40, weight: alignment },
        { type: 'cohesion', radius: 64, weight: cohesion },
        // In formation, fear must outweigh the strong pull to keep one's place.
        { type: 'evade', radius: 90, prediction: 0.3, weight: this.urge === 'followLeader' ? 4 * evade : evade },
        URGES[this.urge],
      ],
      maxForce: 420,
    };
    this.schooling = this.steerings[this.urge] ??= this.world.defineSteering(definition);
    this.world.setSteering(this.schooling, definition);
    this.fish.forEach((_, rank) => this.order(rank));
  }

  resize(count: number): void {
    this.count = count;
    for (const fish of this.fish.splice(count)) this.world.destroyAgent(fish);
    while (this.fish.length < count) this.hatch(this.fish.length, this.random() * WIDTH, this.random() * HEIGHT);
    this.retune();
  }

  /** The shark swims to `lure`, or without one hunts by itself. */
  update(dt: number, lure?: Point): void {
    const { world, shark } = this;
    world.tick(dt);
    const { x, y } = world.getPosition(shark);
    const jaws = world.getFacing(shark);
    // It prefers what is ahead, or it would dither between fish on either side.
    const prey = world.findNearestAgent(x + 120 * jaws.x, y + 120 * jaws.y, Infinity, { team: FISH });
    if (lure) world.steer(shark, this.cruising, { target: lure });
    else if (prey) world.steer(shark, this.hunting, { target: prey });

    const caught = world.findNearestAgent(x + 16 * jaws.x, y + 16 * jaws.y, 7, { team: FISH });
    if (!caught) return;
    this.eaten++;
    this.onEaten?.(world.getPosition(caught));
    world.destroyAgent(caught);
    this.hatch(this.fish.indexOf(caught), x < WIDTH / 2 ? WIDTH : 0, this.random() * HEIGHT);
  }

  private hatch(rank: number, x: number, y: number): void {
    this.fish[rank] = this.world.createAgent({ x, y, radius: 2, speed: 92 + 16 * this.random(), team: FISH });
    this.order(rank);
  }

  private order(rank: number): void {
    const { leader: target, shark: threat } = this;
    this.world.steer(this.fish[rank], this.schooling, {
      target,
      threat,
      path: CIRCUIT,
      offset: placeOf(rank, this.count),
    });
  }
}

/** A place in the formation, which is one great fish with the leader for its eye. */
function placeOf(rank: number, count: number): Point {
  const size = Math.min(6 * Math.sqrt(count), 120);
  // Steps of the golden ratio spread points evenly.
  const [share, spin] = [(rank + 0.5) / count, (0.618034 * rank) % 1];
  const [isBody, reach] = share < 0.8 ? [true, Math.sqrt(share / 0.8)] : [false, Math.sqrt((share - 0.8) / 0.2)];
  const x = isBody ? reach * Math.cos(2 * Math.PI * spin) : -0.9 - 0.7 * reach;
  const y = 0.55 * reach * (isBody ? Math.sin(2 * Math.PI * spin) : 2 * spin - 1);
  return { x: size * (x - 0.55), y: size * y };
}
