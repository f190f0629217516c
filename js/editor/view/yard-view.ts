// The picture of the test yard, and its tools.
import type { AgentId, Point } from '../../api.js';
import { createDebugger } from '../../debug/index.js';
import { button, checkbox, html } from '../../inspector/dom.js';
import { beginCanvas } from '../../inspector/pane.js';
import { FONTS } from '../../inspector/shared-style.js';
import { CELL, MAX_CREATURES, NOISE, RADIUS, ROWS, type Flash, type Yard } from '../run/yard.js';
import type { Workspace } from '../workspace.js';
import { Memo } from './widgets.js';

const [WIDTH, HEIGHT] = [ROWS[0].length * CELL, ROWS.length * CELL];
const COLORS = {
  floor: '#171c35',
  wall: '#3d4778',
  hero: '#fff6e0',
  hit: '#ff6673',
  health: '#4be3b2',
  dark: '#0c0f1d',
};
const TINTS = ['#6cb8ff', '#ffc653', '#ff92c2', '#b99aff', '#cdea72', '#4be3b2'];
const FLASH_SECONDS = 0.7;
const LONGEST_LABEL = 20;
const cone = new Float32Array(2 * 48);

export class YardView {
  readonly element: HTMLElement;
  private readonly canvas = html('canvas', 'yard');
  private readonly answers = html('div', 'answers');
  private readonly score = html('span', 'score');
  private readonly healer: HTMLButtonElement;
  private readonly spawner: HTMLButtonElement;
  private readonly memo = new Memo();
  /** Those seen so far in this yard. Each keeps the colour that it was first given. */
  private labels: string[] = [];

  constructor(private readonly workspace: Workspace) {
    const { words, runner } = workspace;
    const tool = (label: string, use: (yard: Yard, creature: AgentId) => unknown): HTMLButtonElement =>
      button(label, () => workspace.attempt(() => use(runner.yard, this.selected)));
    this.healer = tool(words.heal, (yard, creature) => yard.changeHealth(creature, 1));
    this.spawner = tool(words.spawn, (yard) => yard.debuggee.select(yard.spawn()));
    const tools = html(
      'div',
      'tools',
      tool(words.hurt, (yard, creature) => {
        yard.changeHealth(creature, -1);
        if (yard.health === undefined) workspace.notify(words.noHealth);
      }),
      this.healer,
      this.spawner,
      tool(words.noise, (yard) => yard.makeNoise()),
      tool(words.restart, () => workspace.check(true)),
    );
    this.canvas.title = words.yardHint;
    this.canvas.addEventListener('click', ({ offsetX, offsetY }) => {
      const { scale, left, top } = this.frame;
      this.press({ x: (offsetX - left) / scale, y: (offsetY - top) / scale });
    });
    this.element = html('div', 'yard-pane', html('div', 'stage', this.canvas, this.score, this.answers), tools);
  }

  private get selected(): AgentId {
    const { yard, monitor } = this.workspace.runner;
    return yard.creatures.find((creature) => creature === monitor.report?.selected) ?? yard.creatures[0];
  }

  private get frame(): { scale: number; left: number; top: number } {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const scale = Math.min(width / WIDTH, height / HEIGHT);
    return { scale, left: (width - scale * WIDTH) / 2, top: (height - scale * HEIGHT) / 2 };
  }

  private press(at: Point): void {
    const { runner } = this.workspace;
    const { yard } = runner;
    const agent = yard.world.findNearestAgent(at.x, at.y, RADIUS);
    if (yard.creatures.includes(agent)) yard.debuggee.select(agent);
    else yard.sendHero(at);
    runner.hurry();
  }

  update(): void {
    const { runner, words } = this.workspace;
    const { yard } = runner;
    this.healer.disabled = yard.health === undefined;
    this.spawner.disabled = yard.creatures.length >= MAX_CREATURES;
    this.score.textContent = words.hits(yard.hits);
    if (!this.memo.hasChanged(yard)) return;
    this.labels = [];
    const boxes = [...yard.answers].map(([name, answer]) =>
      checkbox(name, answer, (next) => yard.answers.set(name, next)),
    );
    this.answers.replaceChildren(...boxes);
  }

  draw(): void {
    const { yard } = this.workspace.runner;
    const { world, creatures, hero } = yard;
    const { scale, left, top } = this.frame;
    if (!(scale > 0)) return;
    const context = beginCanvas(this.canvas);
    context.transform(scale, 0, 0, scale, left, top);
    Object.assign(context, { font: `600 ${11 / scale}px ${FONTS}`, textAlign: 'center', lineJoin: 'round' });
    context.fillStyle = COLORS.floor;
    context.fillRect(0, 0, WIDTH, HEIGHT);
    const looks = creatures.map((creature) => {
      const label = createDebugger(world).label(creature).slice(0, LONGEST_LABEL);
      if (!this.labels.includes(label)) this.labels.push(label);
      return { creature, label, tint: TINTS[this.labels.indexOf(label) % TINTS.length] };
    });
    for (const { creature, tint } of yard.hasSight ? looks : []) {
      const points = world.getVisiblePolygon(creature, cone);
      context.beginPath();
      for (let at = 0; at < points.length; at += 2) context.lineTo(points[at], points[at + 1]);
      context.fillStyle = `${tint}20`;
      context.fill();
    }
    context.beginPath();
    ROWS.forEach((row, y) =>
      [...row].forEach((cell, x) => cell === '#' && context.rect(x * CELL, y * CELL, CELL, CELL)),
    );
    context.fillStyle = COLORS.wall;
    context.fill();
    drawBody(context, yard, hero, COLORS.hero, false);
    for (const { creature, tint } of looks) drawBody(context, yard, creature, tint, creature === this.selected);
    for (const { creature, label, tint } of looks)
      write(context, label, world.getInterpolated(creature), -RADIUS - 14, tint);
    for (const flash of yard.flashes) drawFlash(context, flash, (world.time - flash.time) / FLASH_SECONDS);
  }
}

function circle(context: CanvasRenderingContext2D, { x, y }: Point, radius: number): void {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

function write(context: CanvasRenderingContext2D, text: string, { x, y }: Point, drop: number, color: string): void {
  Object.assign(context, { fillStyle: color, strokeStyle: COLORS.dark, lineWidth: 5 });
  context.strokeText(text, x, y + drop);
  context.fillText(text, x, y + drop);
}

function drawBody(
  context: CanvasRenderingContext2D,
  { world, health, hero }: Yard,
  agent: AgentId,
  tint: string,
  isSelected: boolean,
): void {
  const [at, facing] = [world.getInterpolated(agent), world.getFacing(agent)];
  const isWindingUp = agent !== hero && world.getSkillPhase(agent) === 'windUp';
  circle(context, at, RADIUS + (isWindingUp ? 3 : 1));
  context.fillStyle = isWindingUp ? COLORS.hit : tint;
  context.fill();
  context.fillStyle = COLORS.dark;
  for (const side of [-5, 5]) {
    circle(context, { x: at.x + 5 * facing.x - side * facing.y, y: at.y + 5 * facing.y + side * facing.x }, 2.6);
    context.fill();
  }
  if (isSelected) {
    Object.assign(context, { strokeStyle: '#ffffff', lineWidth: 2 });
    circle(context, at, RADIUS + 7);
    context.stroke();
  }
  if (agent === hero || health === undefined) return;
  const share = Math.min(Math.max((world.getVar(agent, health.name) as number) / health.full, 0), 1);
  context.fillRect(at.x - 18, at.y + RADIUS + 10, 36, 5);
  context.fillStyle = share < 0.35 ? COLORS.hit : COLORS.health;
  context.fillRect(at.x - 18, at.y + RADIUS + 10, 36 * share, 5);
}

function drawFlash(context: CanvasRenderingContext2D, { kind, at, to = at, text = '' }: Flash, age: number): void {
  if (age >= 1) return;
  context.globalAlpha = 1 - age;
  if (kind === 'word') write(context, text.slice(0, LONGEST_LABEL), at, RADIUS + 34 + 14 * age, COLORS.hero);
  Object.assign(context, { strokeStyle: kind === 'hit' ? COLORS.hit : COLORS.hero, lineWidth: 4 });
  circle(context, to, kind === 'noise' ? NOISE * age : RADIUS + 20 * age);
  if (kind === 'hit') context.lineTo(at.x, at.y);
  if (kind !== 'word') context.stroke();
  context.globalAlpha = 1;
}
