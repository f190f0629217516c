// A copy of the view for writing to nodes. A node's listener may add agents, which moves the view's own arrays.
import type { AgentView } from '../../../api.js';

function copied<Column extends Int32Array | Float32Array>(from: Column, to: Column): Column {
  if (to.length !== from.length) return from.slice() as Column;
  to.set(from);
  return to;
}

export class Columns {
  ids: Int32Array = new Int32Array(0);
  interpolated: Float32Array = new Float32Array(0);
  facings: Float32Array = new Float32Array(0);
  heights: Float32Array = new Float32Array(0);

  copy(view: AgentView): void {
    this.ids = copied(view.ids, this.ids);
    this.interpolated = copied(view.interpolated, this.interpolated);
    this.facings = copied(view.facings, this.facings);
    this.heights = copied(view.heights, this.heights);
  }
}
