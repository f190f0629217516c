// Keeps what is known of one running world up to date, by asking it.
import type { BrainTree } from '../../debug/index.js';
import type { Catalog, Report, Roster, Watch } from '../../link/protocol.js';
import type { Caller } from './games.js';

/** The list of agents changes less than the selected one, and costs the game more. */
const POLLS_TO_A_LIST = 5;

export class Monitor {
  report: Report | undefined;
  /** The selected agent's brain. */
  tree: BrainTree | null = null;
  roster: Roster = { count: 0, agents: [] };
  catalog: Catalog = { revision: 0, actions: [], conditions: [], networks: [], brains: [] };
  isPolling = false;
  private polls = 0;

  constructor(readonly call: Caller) {}

  async poll(watch: Omit<Watch, 'knownTree'>, isUrgent: boolean): Promise<void> {
    this.isPolling = true;
    try {
      const report = await this.call('poll', { ...watch, knownTree: this.tree?.brain ?? 0 });
      const { subject, revision } = report;
      if (subject?.tree !== undefined) this.tree = subject.tree;
      this.report = report;
      if (revision !== this.catalog.revision) this.catalog = await this.call('describe');
      if (isUrgent || this.polls++ % POLLS_TO_A_LIST === 0) this.roster = await this.call('listAgents');
    } finally {
      this.isPolling = false;
    }
  }
}
