// What a diagram is drawn from. The inspector makes these of a running brain, and the editor of a brain's text.

/** @internal A box. The children of a state are drawn inside it, and those of anything else to its right. */
export interface Vertex {
  readonly id: string;
  /** Its class in the style sheet. `any` is the start of the transitions from any state. */
  readonly look: 'node' | 'state' | 'entry' | 'slot' | 'any';
  readonly title: string;
  readonly caption: string;
  /** What a screen reader calls it, and the first line of its tooltip. */
  readonly label: string;
  readonly detail: string;
  /** Pixels to leave free at its right, for a picture. */
  readonly inset?: number;
  /** Whether it is the state that its machine starts in, which then comes first. */
  readonly isInitial?: boolean;
  readonly children: readonly Vertex[];
}

/** @internal A transition, or the line from a parent to a child. Its ends are ids of vertices. */
export interface Edge {
  readonly id: string;
  readonly from: string;
  readonly to: string;
  readonly label: string;
  readonly detail: string;
}

/** @internal */
export interface Machine {
  /** It stands for the machine itself, and its children are the states. */
  readonly any: Vertex;
  readonly transitions: readonly Edge[];
}
