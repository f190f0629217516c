// A tower defence in which the towers are the maze. All the creeps on foot share one flow field.
import type { AgentId, Cell, FieldId, MapId, Placement, Point, World } from 'miniwits';

export const [COLUMNS, ROWS, CELL] = [15, 13, 32];
export const TOWERS = {
  wall: { price: 2, range: 0, damage: 0, reload: Infinity },
  cannon: { price: 20, range: 88, damage: 15, reload: 0.5 },
  frost: { price: 25, range: 56, damage: 4, reload: 1 },
  shock: { price: 35, range: 72, damage: 22, reload: 1.8 },
};
export const CREEPS = {
  grunt: { radius: 9, speed: 52, health: 150, bounty: 3 },
  runner: { radius: 7, speed: 88, health: 90, bounty: 3 },
  flyer: { radius: 8, speed: 46, health: 70, bounty: 4 },
  boss: { radius: 14, speed: 36, health: 800, bounty: 30 },
};
export type TowerKind = keyof typeof TOWERS;
export type CreepKind = keyof typeof CREEPS;
export interface Tower extends Cell, Point {
  kind: TowerKind;
  firedAt: number;
  aim: Point;
}
export interface Creep {
  kind: CreepKind;
  health: number;
  fullHealth: number;
}

const MARCH: CreepKind[] = ['grunt', 'grunt', 'runner', 'grunt', 'flyer', 'runner'];

export class Defence {
  readonly map: MapId;
  readonly field: FieldId;
  readonly gate: Point;
  readonly keep: Point;
  readonly towers: Tower[] = [];
  readonly creeps = new Map<AgentId, Creep>();
  gold = 60;
  lives = 20;
  wave = 0;
  onSlain?: (place: Point, creep: Creep) => void;

  private readonly waiting: CreepKind[] = [];
  private readonly inRange = new Int32Array(32);
  private nextSpawn = 0;

  constructor(readonly world: World) {
    this.map = world.createGrid({
      width: COLUMNS,
      height: ROWS,
      cellSize: CELL,
      walls: new Uint8Array(COLUMNS * ROWS),
    });
    this.gate = world.cellToWorld(this.map, 0, 6);
    this.keep = world.cellToWorld(this.map, COLUMNS - 1, 6);
    this.field = world.createFlowField(this.map, [this.keep]);
    world.on('stop', (creep, status) => {
      if (status !== 'arrived') return;
      this.lives = Math.max(0, this.lives - (this.creeps.get(creep)?.kind === 'boss' ? 5 : 1));
      this.remove(creep);
    });
  }

  /** The world's own time, so that pausing it or speeding it up does the same to the towers. */
  get now(): number {
    return this.world.time;
  }

  /** Would a tower here cut anyone off, and which way would the creeps go? It changes nothing. */
  preview({ column, row }: Cell): Placement {
    return this.world.checkPlacement(this.field, { column, row }, [this.gate]);
  }

  towerAt({ column, row }: Cell): Tower | undefined {
    return this.towers.find((tower) => tower.column === column && tower.row === row);
  }

  build(kind: TowerKind, { column, row }: Cell): 'built' | 'blocked' | 'occupied' | 'poor' {
    const place = this.world.cellToWorld(this.map, column, row);
    const { allowed, onFloor, cutSpawns, cutAgents } = this.preview({ column, row });
    const isOnCell = (creep: AgentId): boolean => {
      const { x, y } = this.world.getPosition(creep);
      return Math.max(Math.abs(x - place.x), Math.abs(y - place.y)) <= CELL / 2 + this.world.getTraits(creep).radius;
    };
    if (!allowed) return onFloor && cutSpawns.length === 0 && cutAgents.every(isOnCell) ? 'occupied' : 'blocked';
    if (this.gold < TOWERS[kind].price) return 'poor';
    this.gold -= TOWERS[kind].price;
    this.world.setWall(this.map, column, row, true); // The field catches up within the budget.
    this.towers.push({ kind, column, row, ...place, firedAt: -Infinity, aim: { ...this.gate } });
    return 'built';
  }

  sell(tower: Tower): void {
    this.gold += TOWERS[tower.kind].price;
    this.world.setWall(this.map, tower.column, tower.row, false);
    this.towers.splice(this.towers.indexOf(tower), 1);
  }

  callWave(): void {
    this.wave++;
    for (let at = 0; at < 18 + 2 * this.wave; at++)
      this.waiting.push(at === 5 && this.wave % 2 === 1 ? 'boss' : MARCH[at % MARCH.length]);
  }

  update(dt: number): void {
    this.world.tick(dt);
    if (this.waiting.length === 0 && this.creeps.size < 6) this.callWave();
    if (this.now >= this.nextSpawn) this.spawn(this.waiting.shift());
    for (const tower of this.towers) if (this.now - tower.firedAt >= TOWERS[tower.kind].reload) this.fire(tower);
  }

  private spawn(kind?: CreepKind): void {
    if (kind === undefined) return;
    const { world, gate, keep, map } = this;
    const { radius, speed, health } = CREEPS[kind];
    const body = { ...gate, radius, speed, avoidance: 'none' } as const;
    // A flyer is on no map, so it goes straight over the maze.
    const creep = world.createAgent(
      kind === 'flyer' ? body : { ...body, map, immunities: kind === 'boss' ? ['stun'] : [] },
    );
    if (kind === 'flyer') world.moveTo(creep, keep.x, keep.y);
    else world.followField(creep, this.field);
    const fullHealth = health * 1.15 ** (this.wave - 1);
    this.creeps.set(creep, { kind, health: fullHealth, fullHealth });
    this.nextSpawn = this.now + 0.55;
  }

  private fire(tower: Tower): void {
    const { world, inRange } = this;
    const { range, damage } = TOWERS[tower.kind];
    // First comes whoever has least far to go, on foot or by air.
    const count = range > 0 ? world.queryCircle(tower.x, tower.y, range, inRange, { order: 'distance-left' }) : 0;
    if (count === 0) return;
    tower.firedAt = this.now;
    world.getPosition(inRange[0], tower.aim);
    for (const id of inRange.subarray(0, tower.kind === 'frost' ? count : 1)) {
      if (tower.kind === 'frost') world.applyEffect(id, 'slow', 1.6, { factor: 0.5 });
      if (tower.kind === 'shock') world.applyEffect(id, 'stun', 1);
      const creep = this.creeps.get(id);
      if (creep === undefined || (creep.health -= damage) > 0) continue;
      this.gold += CREEPS[creep.kind].bounty;
      this.onSlain?.(world.getPosition(id), creep);
      this.remove(id);
    }
  }

  private remove(creep: AgentId): void {
    this.creeps.delete(creep);
    this.world.destroyAgent(creep);
  }
}
