import { load, type World, type WorldEvents } from 'miniwits';
import { createDebugger } from 'miniwits/debug';
import { loadReplay, type Replay } from 'miniwits/replay';
import { MAX_CONTENT_BYTES } from '../../replay/limits.js';
import { blaming } from '../blame.js';
import { toNumber, UsageError, type Command } from '../command.js';
import { Files } from '../files.js';
import { complain, counted, printable, say, withProgress } from '../terminal.js';

const EVENTS = [
  'state',
  'stop',
  'attack',
  'skill',
  'sense',
  'target',
  'signal',
  'link',
] satisfies (keyof WorldEvents)[];

const print = (text: string): void => console.log(printable(text));

function stepOption(name: string, step: number, least: number, most: number): number {
  if (Number.isInteger(step) && step >= least && step <= most) return step;
  throw new UsageError(`--${name} must be a step from ${least} to ${most}, not ${step}`);
}

function listEvents(replay: Replay, agents: number[]): void {
  for (const event of EVENTS) {
    replay.world.on(event, (agent: number, ...details: unknown[]) => {
      const words = details.map((detail) => JSON.stringify(detail)).join(' ');
      if (agents.length === 0 || agents.includes(agent))
        print(`step ${replay.step}: agent ${agent}: ${event} ${words}`);
    });
  }
}

function describeAgent(world: World, agent: number, explain: (agent: number) => string): string {
  if (!world.isAlive(agent)) return `Agent ${agent} is not alive then.`;
  const { x, y } = world.getPosition(agent);
  return `Agent ${agent} is at (${+x.toPrecision(7)}, ${+y.toPrecision(7)}).\n${explain(agent)}`;
}

export default {
  summary: 'Play a recording, and check that it goes as recorded.',
  usage: 'FILE [OPTIONS]',
  options: {
    from: { value: 'STEP', help: 'Start after this step. The default is the first.' },
    to: { value: 'STEP', help: 'Stop after this step. The default is the last.' },
    events: { help: 'List the events on the way.' },
    agent: { value: 'HANDLE', help: 'Explain this agent at the end, and list only its events. It may be repeated.' },
    language: { value: 'en|zh', help: 'The language of the explanation. The default is en.' },
    snapshot: { value: 'FILE', help: 'Write the world at the end to this file.' },
  },
  notes: `
The file holds the bytes of recorder.save(). The exit code is 1 if the replay diverges from it.

  miniwits replay bug.replay
  miniwits replay bug.replay --from 5400 --to 5460 --agent 131075 --events`,

  async run(args) {
    const [path, files, runtime] = [args.oneFile(), new Files(), await load()];
    const agents = args.list('agent').map((agent) => toNumber('--agent', agent));
    const [language, output] = [args.choice('language', ['en', 'zh']), args.text('snapshot')];
    const replay = blaming(path, () => loadReplay(runtime, files.readBytes(path, MAX_CONTENT_BYTES)));
    const { world, firstStep, lastStep, keyframes } = replay;
    const from = stepOption('from', args.number('from') ?? firstStep, firstStep, lastStep);
    const to = stepOption('to', args.number('to') ?? lastStep, from, lastStep);
    const seconds = +((lastStep - firstStep) / replay.world.stepHz).toFixed(1);
    print(`${path}: steps ${firstStep} to ${lastStep} (${seconds} s), ${counted(keyframes.length, 'keyframe')}`);
    if (!replay.isSameVersion) say('Another version of miniwits recorded it, so it may not replay exactly.');

    const debug = createDebugger(world);
    debug.tracing = agents.length > 0;
    const play = (): void => {
      replay.seek(from);
      if (args.flag('events')) listEvents(replay, agents);
      while (replay.step < to) blaming(`${path}, step ${replay.step + 1}`, () => replay.advance());
    };
    blaming(path, () => (args.flag('events') ? play() : withProgress('Playing', play)));

    print(`After step ${to}: ${counted(world.agentCount, 'agent')}, hash ${world.hash()}.`);
    for (const agent of agents) print(describeAgent(world, agent, (id) => debug.explain(id, { language })));
    if (output !== undefined) files.write(new Map([[output, world.snapshot()]]));
    const { divergence } = replay;
    if (divergence === null) print('It went as recorded.');
    else complain(`${path} diverges ${divergence.message}. The hashes last agreed at step ${divergence.agreedStep}.`);
    if (divergence?.difference)
      say(`At the next keyframe, of the recorded world and the replayed one: ${divergence.difference.message}`);
    return divergence === null;
  },
} satisfies Command;
