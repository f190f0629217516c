// Whether a host can be given the SIMD build.
import { systemName } from './globals.js';

declare const WebAssembly: { validate?(bytes: Uint8Array): boolean } | undefined;

/** A module whose one function has a v128 local. */
const PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 4, 1, 96, 0, 0, 3, 2, 1, 0, 10, 6, 1, 4, 1, 1, 123, 11];

/** False if the host says, before anything is downloaded, that it has no SIMD. */
export function mayTakeSimd(): boolean {
  return typeof WebAssembly === 'undefined' || WebAssembly.validate?.(new Uint8Array(PROBE)) !== false;
}

/** The WebKit of iOS and Safari 16, from 16.4 on, is reported to give wrong floats, perhaps only once code is hot. */
export function miscomputesSimd(): boolean {
  return /(OS |Version\/)16[._][4-9]/.test(systemName());
}
