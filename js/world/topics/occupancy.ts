// Who holds which cell, for board games. Holding one moves nobody, and stops only the searches that ask.
import * as calls from '../../generated/calls.js';
import type { Hold } from '../../generated/enums.js';
import { Topic } from '../bridge.js';
import type { AgentId, Cell, MapId, Point } from '../types.js';
import type { Path } from './paths.js';

/** A cell that an agent can move to, with its centre and the cost of getting there. */
export interface MoveCell extends Cell, Point {
  cost: number;
}

/** Who holds which cell. */
export class Occupancy extends Topic {
  /**
   * Makes a cell of the agent's map the one that it occupies, and ends its reservation of it. Returns false, and changes
   * nothing, if the cell is a wall or another agent holds it.
   */
  occupyCell(agent: AgentId, column: number, row: number): boolean {
    return calls.holdCell(this.bridge, agent, column, row, 'occupied');
  }

  /** The same for the one cell that it has reserved. */
  reserveCell(agent: AgentId, column: number, row: number): boolean {
    return calls.holdCell(this.bridge, agent, column, row, 'reserved');
  }

  /** Lets go of the cell that the agent holds in that way, or of both. Destroying it does too. */
  releaseCell(agent: AgentId, hold?: Hold): void {
    calls.releaseCell(this.bridge, agent, hold);
  }

  /** The cell that the agent occupies, or has reserved. */
  getHeldCell(agent: AgentId, hold: Hold = 'occupied', out?: Cell): Cell | null {
    return calls.heldCell(this.bridge, agent, hold, out);
  }

  /** Who occupies a cell, or has reserved it, or 0. */
  getHolder(map: MapId, column: number, row: number, hold: Hold = 'occupied'): AgentId {
    return calls.holder(this.bridge, map, column, row, hold);
  }

  /**
   * Every cell that the agent can move to within a path cost, the cheapest first. It passes through the cells that its allies
   * hold but cannot end there, and goes round all others' cells. It starts from the cell that it occupies, or else stands in.
   */
  findMoves(agent: AgentId, cost: number): MoveCell[] {
    return calls.moveCells(this.bridge, agent, cost);
  }

  /**
   * Reserves the free cell beside `target` that is cheapest to reach, in place of the agent's last reservation. Returns
   * the way there from centre to centre, round the cells that others hold, or null if there is none.
   */
  reserveBeside(agent: AgentId, target: AgentId): Path | null {
    return calls.reserveBeside(this.bridge, agent, target);
  }
}
