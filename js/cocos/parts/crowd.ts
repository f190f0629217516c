// The agents of one MiniwitsCrowd: spawning them, their target, and what the game says of each one's look.
import { director, Director, type Color } from 'cc';
import type { AgentId, AgentOptions, WorldEvents } from '../../api.js';
import * as check from '../../base/check.js';
import { MiniwitsError } from '../../base/errors.js';
import { MiniwitsEvent, MiniwitsPlane } from '../choices.js';
import type { MiniwitsCrowd } from '../MiniwitsCrowd.js';
import type { Roster } from './scene/roster.js';
import { Clips, NO_CLIP } from './crowd/clips.js';
import { Looks, packColor } from './crowd/looks.js';
import { Painter } from './crowd/painter.js';

const EVENTS: { [name in keyof WorldEvents]?: MiniwitsEvent } = {
  state: MiniwitsEvent.State,
  attack: MiniwitsEvent.Attack,
  skill: MiniwitsEvent.Skill,
  stop: MiniwitsEvent.Stop,
  sense: MiniwitsEvent.Sense,
  target: MiniwitsEvent.Target,
  signal: MiniwitsEvent.Signal,
  link: MiniwitsEvent.Link,
};

export class Crowd {
  private readonly looks = new Looks();
  private readonly clips: Clips;
  private readonly painter: Painter;
  private readonly removers: (() => void)[];
  private target: AgentId = 0;

  constructor(
    private readonly component: MiniwitsCrowd,
    readonly roster: Roster,
  ) {
    if (roster.space.plane !== MiniwitsPlane.XY)
      throw new MiniwitsError('invalid-argument', "a crowd draws sprites, so its world's Plane must be XY");
    this.clips = new Clips(component.clips, component.anchorY, roster.world);
    this.painter = new Painter(component, roster, this.looks, this.clips);
    this.removers = Object.keys(EVENTS).map((name) => this.relay(name as keyof WorldEvents));
    // By then the game has moved its camera and scrolled its level.
    director.on(Director.EVENT_BEFORE_DRAW, this.draw, this);
  }

  private relay(name: keyof WorldEvents): () => void {
    const { node } = this.component;
    const event = EVENTS[name] as MiniwitsEvent;
    const listener = (id: AgentId, a?: unknown, b?: unknown, c?: unknown): void => {
      if (this.has(id)) node.emit(event, id, a, b, c);
    };
    return this.roster.world.on(name, listener as WorldEvents[typeof name]);
  }

  private draw(): void {
    if (!this.roster.runtime.crashed) this.roster.timeDrawing(this.painter);
  }

  count(): number {
    this.looks.sweep(this.roster.world.view.ids);
    return this.looks.count;
  }

  has(id: AgentId): boolean {
    const { world } = this.roster;
    return world.isAlive(id) && this.looks.owners[world.view.indexOf(id)] === id;
  }

  spawn(x: number, y: number, options: Partial<AgentOptions> | undefined): AgentId {
    const { component, roster } = this;
    const { radius, speed, turnRate, acceleration, mass, team, brain } = component;
    const map = roster.mapFor(component)?.id ?? 0;
    const agent: AgentOptions = { x, y, radius, speed, turnRate, acceleration, mass, team, map };
    if (brain !== null) agent.brain = roster.brainOf(brain);
    Object.assign(agent, options);
    for (const { name, value } of component.vars) agent.vars = { [name]: value, ...agent.vars };
    const id = roster.world.createAgent(agent);
    this.add(id);
    return id;
  }

  add(id: AgentId): void {
    const { world } = this.roster;
    this.looks.add(world.view.indexOf(id), id);
    if (world.isAlive(this.target)) this.aim(id);
  }

  setScale(id: AgentId, scale: number): void {
    this.looks.setScale(this.indexOf(id), amount('scale', scale));
  }

  setTint(id: AgentId, color: Readonly<Color>): void {
    this.looks.tints[this.indexOf(id)] = packColor(color);
  }

  flash(id: AgentId, seconds: number, color: Readonly<Color>): void {
    const index = this.indexOf(id);
    this.looks.flashEnds[index] = this.painter.now() + amount('seconds', seconds);
    this.looks.flashes[index] = packColor(color);
  }

  play(id: AgentId, name: string | null): void {
    const index = this.indexOf(id);
    const clip = name === null ? NO_CLIP : check.oneOf('clip', name, this.clips.names);
    this.looks.played[index] = this.looks.clips[index] = clip;
    this.looks.starts[index] = this.painter.now();
  }

  /** Follows a change of the target. */
  read(): void {
    const { roster, looks } = this;
    const target = roster.targetOf(this.component.target);
    if (target === this.target) return;
    const wasAlive = roster.world.isAlive(this.target);
    this.target = target;
    if (target === 0 && !wasAlive) return;
    for (const id of looks.ids()) if (roster.world.isAlive(id)) this.aim(id);
  }

  private aim(id: AgentId): void {
    const { world } = this.roster;
    if (this.component.brain !== null) world.setTarget(id, this.target || null);
    else if (this.target === 0) world.stop(id);
    else if (world.getTraits(id).speed > 0) world.chase(id, this.target);
  }

  private indexOf(id: AgentId): number {
    const index = this.roster.world.view.indexOf(id);
    if (this.looks.owners[index] !== id)
      throw new MiniwitsError('invalid-argument', `agent ${id} is not of this crowd`);
    return index;
  }

  close(): void {
    const { runtime, world } = this.roster;
    director.off(Director.EVENT_BEFORE_DRAW, this.draw, this);
    for (const remove of this.removers) remove();
    this.painter.destroy();
    if (!runtime.crashed) for (const id of this.looks.ids()) if (world.isAlive(id)) world.destroyAgent(id);
  }
}

function amount(name: string, value: number): number {
  if (Number.isFinite(value) && value >= 0) return value;
  return check.refuse(name, 'a number from 0 up', value);
}
