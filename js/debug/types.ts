// What inspection hands out. All of it is plain data.
import type { AgentId, GroupId, BrainId, EffectKind, MoveStatus, Point, SkillPhase } from '../api.js';
import type { Explanation, GuideReport, QueryReport, ZoneReport } from '../generated/reports.js';

export type {
  Blocked,
  CandidateReport,
  ClaimReport,
  Evaluation,
  Exit,
  MemoryReport as Memory,
  PartStatus,
  PlanReport,
  QueryReport,
  Reading,
  Settings,
  Transition,
  UtilityReport,
  ZoneReport as Zone,
} from '../generated/reports.js';

/** English or Simplified Chinese. */
export type Language = 'en' | 'zh';

/** A node of a brain, or a state of one of its machines. Each use of a subtree has parts of its own. */
export interface BrainPart {
  /** Its position in {@link BrainTree.parts}. */
  readonly id: number;
  /** The node's `type`, or `'State'`. */
  readonly type: string;
  /** A state's path, or the name of an option, an action or a node. Empty if it has none. */
  readonly name: string;
  /** Its name, or else a condition's text, what a branch does, or its type. */
  readonly label: string;
  /** What it is to its parent, such as `'then'`, `'onEnter'` or a utility option's name. Empty for a plain child. */
  readonly role: string;
  /** Its own settings as written, such as `seconds: 2`. */
  readonly detail: string;
  /** Where it is written, such as `root.children[2]`. */
  readonly source: string;
  /** The id of its parent, or -1. */
  readonly parent: number;
  readonly children: readonly BrainPart[];
  /** The ways out of a state, or for a machine, out of any state. `to` is a state's id. */
  readonly exits: readonly { readonly to: number; readonly rule: string }[];
}

/** A brain as it was written, with its subtrees expanded. */
export interface BrainTree {
  readonly brain: BrainId;
  readonly root: BrainPart;
  /** By id. A parent comes before its children. */
  readonly parts: readonly BrainPart[];
}

/** Where an agent is going, and how it is getting on. */
export interface Movement {
  status: MoveStatus;
  /** What it gets its heading from. */
  guide: GuideReport;
  /** Where it was last sent. Null if nowhere, or down one of the game's flow fields. */
  goal: Point | null;
  /** Whom it is chasing, or 0. */
  chasing: AgentId;
  /** The way ahead from where it stands, x and y in turn, as far as the next link. */
  route: number[];
  distanceLeft: number;
  /** How fast it may go now, after its state's `speed` and its effects. */
  speed: number;
  /** Others bound for the same place are in its way. */
  queueing: boolean;
  /** Who is in its way, or was when it got stuck; or 0. */
  blocker: AgentId;
  /** The group that it is in, or 0. */
  group: GroupId;
  /** Where it should be now, in its group or beside its leader. Null if it has neither. */
  place: Point | null;
  /** Its turn rate or its acceleration keeps it from the velocity that it wants. */
  turning: boolean;
}

/** What is known of one agent at one step. Parts are given by their ids in its {@link BrainTree}. */
export interface Inspection extends Omit<Explanation, 'summary'> {
  movement: Movement;
  skillPhase: SkillPhase;
  effects: { kind: EffectKind; seconds: number }[];
  /** What each of its Find nodes would find now, but for those in states that it is not in. */
  queries: QueryReport[];
  /** Every danger zone and dash, with whether it touches this agent. */
  zones: ZoneReport[];
}
