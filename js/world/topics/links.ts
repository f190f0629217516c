// Doors, jumps and teleporters.
import * as check from '../../base/check.js';
import type { LinkOptions } from '../../base/link-options.js';
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import type { AgentId, LinkId, MapId, Point } from '../types.js';

/** What `getLink` gives. */
export type Link = Required<LinkOptions>;

const crossing: calls.Crossing = { link: 0, x: NaN, y: NaN, height: NaN };

/** Doors, jumps and teleporters. */
export class Links extends Topic {
  /** Adds a link to a map and all its movement classes, or to one class alone. */
  addLink(map: MapId, link: LinkOptions): LinkId {
    return this.bridge.changeMaps(calls.addLink(this.bridge, map, link));
  }

  /** Opens or shuts a link. Routes catch up by themselves, and those who are on it finish crossing. */
  setLinkOpen(link: LinkId, open: boolean): void {
    calls.setLinkOpen(this.bridge, link, open);
    this.bridge.pathDelegate?.changed();
  }

  /** Removes a link for good. Its handle is then refused. */
  removeLink(link: LinkId): void {
    calls.removeLink(this.bridge, link);
    this.bridge.pathDelegate?.changed();
  }

  /** The link as it is now, with its defaults filled in. */
  getLink(link: LinkId, out?: Link): Link {
    return calls.link(this.bridge, link, out);
  }

  /** The link that the agent is on, or 0. `end` gets the x, y and height of the end that it is making for. */
  getCrossing(agent: AgentId, end?: Point): LinkId {
    if (calls.readCrossing(this.bridge, agent, crossing) === null) return 0;
    if (end !== undefined) {
      check.object('out', end);
      end.x = crossing.x;
      end.y = crossing.y;
      (end as calls.Spot).height = crossing.height;
    }
    return crossing.link;
  }

  /**
   * Takes the agent back from the game, and lets it go on. A steered agent is put at the link's far end, and an external
   * one stays where the game has put it. An agent that is on no link is left alone.
   */
  finishLink(agent: AgentId): void {
    this.bridge.columns.staleReads = 0;
    calls.finishLink(this.bridge, agent);
  }
}
