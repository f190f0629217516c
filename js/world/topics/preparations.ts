// Making searches on a grid faster in advance.
import * as calls from '../../generated/calls.js';
import { Topic } from '../bridge.js';
import type { MapId, SetupId } from '../types.js';

/** What `prepareMap` takes. */
export interface PrepareOptions {
  /** The radius of the bodies that it is for. The default is 0. */
  radius?: number;
  /** From 0 to 16; the default is 8. They speed up every method, and each takes four bytes a cell. */
  landmarks?: number;
  /** Work out the clusters of hierarchical search, and have agents use it. */
  hierarchy?: boolean;
}

/** Landmarks and hierarchy. */
export class Preparations extends Topic {
  /**
   * Works out in advance, outside the budget, what makes searches on a grid faster. Building walls and removing those
   * again does no harm, but any other edit drops the landmarks.
   */
  prepareMap(map: MapId, options?: PrepareOptions): void {
    calls.prepareMap(this.bridge, map, options);
    this.bridge.pathDelegate?.changed();
  }

  /** Begins `prepareMap`, for `stepSetup` to carry out. An edit of the map meanwhile starts the work again. */
  startPreparation(map: MapId, options?: PrepareOptions): SetupId {
    return calls.startPreparation(this.bridge, map, options);
  }
}
