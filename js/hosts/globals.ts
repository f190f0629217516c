// The globals that some hosts have and others lack. The shim is compiled without DOM or Node types, so that nothing
// else can be used by accident; each of these is tested with typeof first.

export interface Timer {
  now(): number;
}

export interface MiniGameWasm {
  instantiate(path: string, imports: object): Promise<object>;
}

interface MiniGameApi {
  getPerformance?(): Partial<Timer> | undefined;
  getDeviceInfo?(): { system?: string };
  getSystemInfoSync?(): { system?: string };
}

declare const WXWebAssembly: MiniGameWasm | undefined;
declare const TTWebAssembly: MiniGameWasm | undefined;
declare const wx: MiniGameApi | undefined;
declare const tt: MiniGameApi | undefined;
declare const performance: Timer | undefined;
declare const navigator: { userAgent?: string } | undefined;
declare const console: { error(problem: unknown): void } | undefined;

export function miniGameWasm(): MiniGameWasm | undefined {
  if (typeof WXWebAssembly !== 'undefined') return WXWebAssembly;
  return typeof TTWebAssembly !== 'undefined' ? TTWebAssembly : undefined;
}

function miniGameApi(): MiniGameApi | undefined {
  return typeof wx !== 'undefined' ? wx : typeof tt !== 'undefined' ? tt : undefined;
}

/** Text that names the system and its version. A mini-game's `navigator` is a stand-in with a fixed one. */
export function systemName(): string {
  const api = miniGameApi();
  const device = api?.getDeviceInfo?.() ?? api?.getSystemInfoSync?.();
  return device?.system ?? (typeof navigator === 'undefined' ? undefined : navigator.userAgent) ?? '';
}

/** Its unit is microseconds on a phone, and milliseconds in the developer tools. */
export function miniGameTimer(): Timer | undefined {
  const timer = miniGameApi()?.getPerformance?.();
  return typeof timer?.now === 'function' ? (timer as Timer) : undefined;
}

export function standardTimer(): Timer {
  return typeof performance !== 'undefined' ? performance : Date;
}

export function logError(problem: unknown): void {
  if (typeof console !== 'undefined') console.error(problem);
}
