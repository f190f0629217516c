import type { Build, Stage, Stats } from 'miniwits';
import { Surface } from '../draw/surface.js';
import { element, setText } from './dom.js';
import { drawGraph, GRAPH_FRAMES, type Bar } from './graph.js';
import { formatCount, translatePage, words } from './language.js';

/** The figures are means over this many frames, since a browser's clock is too coarse to time one. */
const MEAN_FRAMES = 30;

interface Frame {
  readonly ms: Bar;
  readonly deferred: readonly number[];
  readonly isOverBudget: boolean;
}

/** Shows what the AI costs: the graph, the split by stage, and what was put off. */
export class Meter {
  private readonly surface = new Surface(element('graph'));
  private readonly stages: Stage[];
  private readonly frames: Frame[] = [];

  constructor(build: Build, stats: Stats) {
    this.stages = Object.keys(stats.stages) as Stage[];
    element('build').dataset.text = build;
    for (const stage of this.stages) {
      const row = element<HTMLTableSectionElement>('stages').insertRow();
      const name = row.insertCell();
      name.dataset.text = stage;
      name.className = 'keyed';
      name.style.setProperty('--key', `var(--${stage})`);
      row.insertCell().id = `${stage}-ms`;
      row.insertCell().id = `${stage}-deferred`;
    }
    translatePage();
  }

  record(stats: Stats): void {
    // On a fast display some frames need no step, and they would flatter the mean.
    if (stats.steps === 0) return;
    this.frames.push({
      ms: this.stages.map((stage) => stats.stages[stage].ms),
      deferred: this.stages.map((stage) => stats.stages[stage].deferred),
      isOverBudget: stats.movementOverBudget,
    });
    if (this.frames.length > GRAPH_FRAMES) this.frames.shift();
    const bars = this.frames.map(({ ms }) => ms);
    drawGraph(this.surface, this.stages, bars);
  }

  refresh(): void {
    const recent = this.frames.slice(-MEAN_FRAMES);
    const mean = (read: (frame: Frame) => number): number =>
      recent.reduce((sum, frame) => sum + read(frame), 0) / Math.max(recent.length, 1);
    let [totalMs, totalDeferred] = [0, 0];
    this.stages.forEach((stage, number) => {
      const ms = mean((frame) => frame.ms[number]);
      const deferred = Math.ceil(mean((frame) => frame.deferred[number]));
      setText(`${stage}-ms`, ms.toFixed(2));
      setText(`${stage}-deferred`, deferred > 0 ? formatCount(deferred) : '–');
      totalMs += ms;
      totalDeferred += deferred;
    });
    setText('total-ms', totalMs.toFixed(2));
    const isOverBudget = mean((frame) => Number(frame.isOverBudget)) > 0.5;
    setText('verdict', words()[isOverBudget ? 'overBudget' : totalDeferred > 0 ? 'somePutOff' : 'nothingPutOff']);
    element('meter').classList.toggle('over', isOverBudget);
  }
}
