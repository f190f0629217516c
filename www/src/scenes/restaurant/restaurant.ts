// The rules: guests come in while the queue has room, and pay for what they eat. Who does what is up to the brains.
import type { AgentId, BrainId, MapId, Point, World } from 'miniwits';
import { CELL } from '../../level/level.js';
import { Plan } from '../../level/plan.js';
import guestBrain from './guest.json';
import waiterBrain from './waiter.json';

// S stove, s the cook's place, w a waiter's post, T table, c chair, = planter, C counter, q till, < in, > out.
const ROWS = [
  '###################',
  '#SSSSS#...........#',
  '#sssss#.cTTc.cTTc.#',
  '#.....#.====.====.#',
  '#w......cTTc.cTTc.#',
  '#w....#.====.====.#',
  '#wwww.#.cTTc.cTTc.#',
  '#####.#.====.====.#',
  '#=.C=...cTTc.cTTc.#',
  '#..C..............#',
  '#..C..............#',
  '#=.Cq.............#',
  '##############.####',
  '<,,,,,,,,,,,,,,,,,,',
  ',,,,,,,,,,,,,,,,,,>',
];
export const [RADIUS, MOST_WAITERS, LONGEST_QUEUE] = [14, 6, 8];
/** The brains find agents by these tags. */
const [GUEST, TABLE, STOVE, TILL, WAITER] = [1, 2, 4, 8, 16];

export type Happening = 'paid' | 'gaveUp' | 'served';

export class Restaurant {
  readonly plan: Plan;
  readonly map: MapId;
  readonly tills: AgentId[] = [];
  readonly tables: AgentId[] = [];
  readonly stoves: AgentId[] = [];
  readonly guests = new Set<AgentId>();
  /** Each with the number of its post. */
  readonly waiters = new Map<AgentId, number>();
  staff = 4;
  guestsPerMinute = 40;
  paid = 0;
  gaveUp = 0;
  private collides = true;
  private readonly brains: Record<'guest' | 'waiter', BrainId>;
  private readonly posts: Point[] = [];
  private readonly doors: { start: Point; street: Point }[] = [];
  private nextGuest = 0;

  /** `branches` restaurants run side by side in the one world. */
  constructor(
    readonly world: World,
    branches = 1,
    private readonly show: (what: Happening, where: Point) => void = () => {},
  ) {
    const plan = (this.plan = new Plan(ROWS, 'ST=C', branches));
    this.map = world.createGrid({ ...plan, cellSize: CELL });
    this.brains = { guest: world.defineBrain(guestBrain), waiter: world.defineBrain(waiterBrain) };
    for (let branch = 0; branch < branches; branch++) {
      // A fixture is an agent with no body, so that brains can find it and claim it.
      this.tills.push(...world.createAgents({ tags: TILL }, plan.places('q', branch)));
      this.tables.push(...world.createAgents({ tags: TABLE }, plan.places('c', branch)));
      this.stoves.push(...world.createAgents({ tags: STOVE }, plan.places('s', branch)));
      this.posts.push(...plan.places('w', branch));
      this.doors.push({ start: plan.places('<', branch)[0], street: plan.places('>', branch)[0] });
    }
    world.on('signal', (agent, signal) => this.hear(agent, signal));
  }

  get hasCollisions(): boolean {
    return this.collides;
  }

  set hasCollisions(collides: boolean) {
    this.collides = collides;
    for (const each of [...this.guests, ...this.waiters.keys()]) this.world.setTraits(each, this.body);
  }

  update(dt: number): void {
    const { world } = this;
    world.tick(dt);
    if (world.time < this.nextGuest) return;
    this.nextGuest = world.time + 60 / this.guestsPerMinute;
    this.tills.forEach((till, branch) => {
      if (world.getClaimQueue('till', till).length < LONGEST_QUEUE) this.admit(till, branch);
    });
    this.hire();
  }

  /** The guest or the waiter at a place, or 0. */
  personAt({ x, y }: Point): AgentId {
    return this.world.findNearestAgent(x, y, RADIUS, { tags: GUEST | WAITER });
  }

  /** Its place in the queue, its table, its order and its stove are freed with it. */
  remove(person: AgentId): void {
    this.world.destroyAgent(person);
    this.guests.delete(person);
    this.waiters.delete(person);
  }

  private get body(): { radius: number; map: MapId; avoidance: 'separation' | 'none' } {
    return { radius: RADIUS, map: this.map, avoidance: this.collides ? 'separation' : 'none' };
  }

  private admit(till: AgentId, branch: number): void {
    const { start, street } = this.doors[branch];
    const mind = { brain: this.brains.guest, vars: { till: { agent: till }, street } };
    this.guests.add(this.world.createAgent({ ...start, ...this.body, ...mind, speed: 85, tags: GUEST }));
  }

  private hire(): void {
    const isWanted = (post: number): boolean => post % MOST_WAITERS < this.staff;
    for (const [waiter, post] of this.waiters) if (!isWanted(post)) this.remove(waiter);
    const taken = new Set(this.waiters.values());
    this.posts.forEach((place, post) => {
      if (taken.has(post) || !isWanted(post)) return;
      const traits = { ...this.body, speed: 130, tags: WAITER };
      this.waiters.set(this.world.createAgent({ ...place, ...traits, brain: this.brains.waiter }), post);
    });
  }

  private hear(agent: AgentId, signal: string): void {
    const { world } = this;
    if (signal === 'gone') return this.remove(agent);
    if (signal === 'served') world.sendEvent(world.getAgentVar(agent, 'guest'), 'served');
    else if (signal === 'paid') this.paid++;
    else this.gaveUp++;
    this.show(signal as Happening, world.getPosition(agent));
  }
}
