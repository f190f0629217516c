// A world as the editor sees it: the game's at the end of a live link, or the test yard's.
import type { AgentId, BrainId, MiniwitsError, VarValue, World } from '../api.js';
import { record, type Recorder } from '../replay/index.js';
import { Breakpoints } from '../session/breakpoints.js';
import { liveTransport, Session, type Scope } from '../session/session.js';
import { Definitions } from './definitions.js';
import { intercepting } from './intercept.js';
import type { Calls, Catalog, Report, Retuning, Roster, Watch } from './protocol.js';

const RECORDED_SECONDS = 30;
const MAX_LISTED = 200;

const isCode = (error: unknown, code: string): boolean => (error as MiniwitsError | undefined)?.code === code;

/** The core may keep a number with less precision than it was written with. */
const isSame = (a: unknown, b: unknown): boolean =>
  typeof a === 'number' && typeof b === 'number' ? Math.fround(a) === Math.fround(b) : a === b;

function startRecording(world: World): Recorder | null {
  try {
    return record(world, { lastSeconds: RECORDED_SECONDS });
  } catch (error) {
    if (isCode(error, 'busy')) return null;
    throw error;
  }
}

/** @internal */
export class Debuggee implements Calls {
  onDispose: (() => void) | undefined;
  private readonly recorder: Recorder | null;
  private readonly definitions: Definitions;
  private readonly stopIntercepting: () => void;
  /** There is one only while an editor is looking. */
  private current: Session | undefined;
  private lastSelected: AgentId = 0;

  constructor(
    private readonly world: World,
    private readonly gamesRecorder?: Recorder | null,
  ) {
    // The recorder comes first, so that it notes the calls as they are after a swap.
    this.recorder = gamesRecorder === undefined ? startRecording(world) : gamesRecorder;
    const { intercept, undo } = intercepting(world);
    this.stopIntercepting = undo;
    this.definitions = new Definitions(world, intercept);
    for (const name of ['tick', 'step'] as const) {
      intercept(name, (call, args) => {
        const result = call(args);
        this.current?.checkNodeBreakpoints();
        return result;
      });
    }
    intercept('dispose', (call, args) => {
      call(args);
      this.current = undefined;
      this.onDispose?.();
    });
  }

  private get session(): Session {
    if (this.current === undefined) {
      this.current = new Session(this.world, liveTransport(this.world), new Breakpoints());
      this.current.select(this.lastSelected);
    }
    return this.current;
  }

  describe(): Catalog {
    return this.definitions.catalog;
  }

  poll({ language, breakpoints, breaksForAnyone, knownTree }: Watch): Report {
    const { session, definitions, world } = this;
    session.breakpoints.clear();
    session.breakpoints.forAnyone = breaksForAnyone;
    for (const { brain, sources } of breakpoints)
      for (const version of definitions.versionsOf(brain))
        for (const source of sources) session.breakpoints.set(version, source, true);
    session.selectAnyone();

    const { debug, selected, hit } = session;
    const { paused, stepCount: step } = world;
    const report = { revision: definitions.revision, step, paused, hit: paused ? hit : undefined, selected };
    if (!world.isAlive(selected)) return { ...report, subject: undefined };
    const inspection = debug.inspect(selected);
    const subject = {
      brain: definitions.originalOf(inspection.brain),
      explanation: debug.explain(selected, { language }),
      inspection,
      tree: inspection.brain === knownTree && knownTree !== 0 ? undefined : debug.brainOf(selected),
    };
    return { ...report, subject };
  }

  listAgents(): Roster {
    const { debug, agents } = this.session;
    const listed: Roster['agents'] = [];
    for (const agent of agents) {
      const brain = this.brainOf(agent);
      if (brain !== 0 && listed.push({ agent, brain, label: debug.label(agent) }) === MAX_LISTED) break;
    }
    return { count: agents.length, agents: listed };
  }

  private brainOf(agent: AgentId): BrainId {
    return this.definitions.originalOf(this.session.debug.brainOf(agent)?.brain ?? 0);
  }

  select(agent: AgentId): void {
    // Refuses one that does not exist.
    this.world.view.indexOf(agent);
    this.session.select(agent);
  }

  setPaused(paused: boolean): void {
    this.session.setPaused(paused);
  }

  step(): void {
    this.session.stepOnce();
  }

  setVar(scope: Scope, agent: AgentId, name: string, value: VarValue): void {
    this.session.setVar(scope, agent, name, value);
  }

  sendEvent(agent: AgentId, event: string): void {
    this.world.sendEvent(agent, event);
  }

  swap(brain: BrainId, text: string, retunings: Retuning[]): number {
    const { session, world } = this;
    const agents = session.agents.filter((agent) => this.brainOf(agent) === brain);
    this.definitions.replace(brain, text);
    for (const agent of agents) {
      // The handlers of an aborted action may destroy anyone.
      if (!world.isAlive(agent)) continue;
      const { enabled, vars, teamVars, worldVars } = session.debug.inspect(agent);
      world.setBrain(agent, brain);
      if (!world.isAlive(agent)) continue;
      if (!enabled) world.setBrainEnabled(agent, false);
      // Agents keep their variables, but one that still has its old first value follows the edit.
      const readings = { agent: vars, team: teamVars, world: worldVars };
      for (const { scope, name, from, to } of retunings) {
        if (readings[scope].some((reading) => reading.name === name && isSame(reading.value, from)))
          session.setVar(scope, agent, name, to);
      }
    }
    return agents.length;
  }

  saveReplay(): number[] | null {
    return this.recorder && Array.from(this.recorder.save());
  }

  release(): void {
    const session = this.current;
    this.current = undefined;
    this.lastSelected = session?.selected ?? this.lastSelected;
    try {
      session?.end();
    } catch (error) {
      // A world that is gone needs nothing undone.
      if (!isCode(error, 'disposed') && !isCode(error, 'crashed')) throw error;
    }
  }

  /** Leaves the world to the game. Agents keep the brains that they have. */
  close(): void {
    this.release();
    this.stopIntercepting();
    if (this.gamesRecorder === undefined) this.recorder?.stop();
  }
}
