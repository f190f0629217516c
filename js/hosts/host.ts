/** One of the two wasm files. They give the same results. */
export type Build = 'simd' | 'baseline';

/** How one kind of platform gets at the wasm. */
export interface Host {
  readonly extension: string;
  /** False if the host is known to refuse SIMD. Otherwise, loading it is tried. */
  mayTakeSimd(): boolean;
  /** `file` is a path if the game gave a folder, and otherwise a bare name. */
  instantiate(file: string, build: Build, hasFolder: boolean, imports?: object): Promise<object>;
}
