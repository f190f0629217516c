// The styles that the inspector and the editor share: colours, controls, diagrams, and the panes of reasons and
// variables. On the host, only important rules outrank the page's.

/** @internal */
export const FONTS = "system-ui, -apple-system, 'PingFang SC', 'Microsoft YaHei', sans-serif";

/** @internal */
export const SHARED_STYLE = /* css */ `
:host { all: initial !important; display: block !important; height: 100% !important; direction: ltr !important; }
* { box-sizing: border-box; margin: 0; min-width: 0; scrollbar-color: #3d4778 transparent; scrollbar-width: thin; }
[hidden] { display: none !important; }

.shell {
  --page: #0c0f1d; --panel: #12162a; --raised: #1d2340; --line: #2d3559; --muted: #959ec4; --text: #eceffb;
  --running: #4be3b2; --success: #6cb8ff; --failure: #ff6673; --aborted: #ffc653; --tint: #4a5488;
  --mono: ui-monospace, 'SF Mono', Menlo, Consolas, 'Liberation Mono', monospace;
  height: 100%; color: var(--text); color-scheme: dark; overflow-wrap: anywhere; -webkit-text-size-adjust: 100%;
  font: 13px/1.45 ${FONTS};
}
[data-status='running'] { --tint: var(--running); }
[data-status='success'] { --tint: var(--success); }
[data-status='failure'] { --tint: var(--failure); }
[data-status='aborted'] { --tint: var(--aborted); }
[data-status='idle'] { --tint: #4a5488; }

button, select, input[type='text'] {
  height: 32px; padding: 0 9px; border: 1px solid var(--line); border-radius: 8px;
  background: var(--raised); color: inherit; font: inherit; touch-action: manipulation;
}
button { flex: none; cursor: pointer; white-space: nowrap; }
button:hover { border-color: #4a5488; }
:focus-visible { outline: 2px solid var(--success); outline-offset: -1px; }
input { accent-color: var(--running); }
.square { display: grid; place-items: center; width: 32px; padding: 0; }
.lit { border-color: var(--aborted) !important; color: var(--aborted); }
.icon { width: 15px; height: 15px; fill: none; stroke: currentColor; stroke-width: 1.8; stroke-linecap: round; stroke-linejoin: round; }
.check { display: inline-flex; align-items: center; gap: 5px; min-height: 26px; cursor: pointer; }
code { font: 12px/1.5 var(--mono); }
b { font-weight: 600; }
.muted { color: var(--muted); }
.figure { margin-left: auto; font-variant-numeric: tabular-nums; white-space: nowrap; }
.row { display: flex; flex-wrap: wrap; align-items: baseline; gap: 0 10px; }
.spread { align-items: center; justify-content: space-between; }
.empty { padding: 28px 12px; color: var(--muted); text-align: center; }
.problem { color: var(--failure); }
.notice { padding: 0 9px; border-radius: 7px; background: #ffc65320; color: var(--aborted); }

.gap { flex: 1; }

nav { display: flex; padding: 0 4px; border-bottom: 1px solid var(--line); }
nav button { flex: 1 1 auto; height: 36px; padding: 0 4px; border: 0; border-radius: 0; background: none; color: var(--muted); }
nav [aria-selected='true'] { box-shadow: inset 0 -2px var(--running); color: var(--text); }
section { height: 100%; padding: 10px 12px; overflow-y: auto; overscroll-behavior: contain; }

.box { cursor: pointer; outline: none; }
.box rect { fill: var(--raised); stroke: var(--tint); transition: stroke 0.15s, fill 0.15s; }
.box text { fill: var(--text); font-size: 12px; }
.box .caption { fill: var(--muted); font-size: 10px; }
.box[data-status='running'] rect { fill: #17453f; stroke-width: 1.6; }
.box[data-status='running'] .caption { fill: #a5dccd; }
.holder rect { fill: #1d234060; }
.holder[data-status='running'] rect { fill: #4be3b210; stroke-width: 1; }
.any { cursor: default; }
.any rect { fill: none; stroke-dasharray: 3 3; }
.any text { fill: var(--muted); }
.picked rect, .box:focus-visible rect { stroke: #fff; stroke-width: 2; }
.stop { display: none; fill: var(--failure); }
.breaks .stop { display: block; }
.wire { color: #3d4778; }
.wire.open { color: #8792c9; }
.wire.taken { color: var(--running); }
.wire path { fill: none; stroke: currentColor; stroke-width: 1.4; }
.wire .reach { stroke: transparent; stroke-width: 14; }
.wire text { fill: #b8c0e6; font-size: 10px; paint-order: stroke; stroke: var(--page); stroke-width: 5; stroke-linejoin: round; }
.wire .head { fill: currentColor; stroke: none; }

.group + .group { margin-top: 14px; }
h3 { margin-bottom: 5px; color: var(--muted); font-size: 11px; font-weight: 600; letter-spacing: 0.05em; text-transform: uppercase; }
.item { margin-top: 4px; padding: 5px 9px; border-left: 3px solid var(--tint); border-radius: 3px 7px 7px 3px; background: #1d234090; }
.chips { display: flex; flex-wrap: wrap; gap: 4px; margin: 2px 0; }
.chip { padding: 1px 7px; border-radius: 5px; background: var(--page); color: var(--muted); font: 11px/1.7 var(--mono); }
.chip b { color: var(--text); }
.step { box-shadow: inset 0 0 0 1px var(--tint); color: var(--text); }
.bar { height: 5px; margin: 2px 0 5px; border-radius: 3px; background: var(--page); }
.bar i { display: block; height: 100%; border-radius: inherit; background: var(--tint); }

.variable { display: grid; grid-template-columns: 1fr 1fr; align-items: center; gap: 0 10px; padding: 2px 0; }
.variable .problem { grid-column: 1 / -1; }
.fields { display: flex; align-items: center; gap: 4px; height: 32px; }
.fields [type='text'] { flex: 1; width: 0; font-family: var(--mono); }
.fields [type='checkbox'] { width: 18px; height: 18px; }
.fields :disabled { border-color: transparent; }
@media (pointer: coarse) { .fields [type='text'] { font-size: 16px; } }
`;
