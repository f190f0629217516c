// The panel's style sheet.
import { SHARED_STYLE } from './shared-style.js';

/** @internal */
export const STYLE = /* css */ `${SHARED_STYLE}
:host([floating]) { position: fixed !important; z-index: 2147483647 !important; right: 0 !important; bottom: 0 !important; height: auto !important; }

.panel { display: flex; flex-direction: column; height: 100%; min-height: 300px; overflow: hidden; background: var(--panel); }
:host([floating]) .panel {
  width: 420px; height: calc(100vh - 24px); max-height: 860px; margin: 12px;
  border: 1px solid var(--line); border-radius: 14px; box-shadow: 0 12px 40px #0008;
}
:host([floating]) .widened .panel { width: min(1120px, 100vw - 24px); }
@media (max-width: 600px) {
  :host([floating]) .shell .panel { width: 100vw; height: 72vh; margin: 0; border-width: 1px 0 0; border-radius: 14px 14px 0 0; }
  :host([floating]) .widened .panel { height: 92vh; }
}
.opener, .folded .panel { display: none; }
.folded .opener { display: block; margin: 12px; border-color: var(--running); border-radius: 16px; }

header, .timeline { display: flex; align-items: center; gap: 4px; padding: 8px 8px 0; }
header select { flex: 0 1 260px; width: 0; min-width: 70px; text-overflow: ellipsis; }
.timeline { gap: 10px; padding-right: 12px; }
.track { position: relative; flex: 1; }
.track input { display: block; width: 100%; height: 32px; cursor: pointer; }
.marks { position: absolute; inset: auto 8px 0; }
.marks i { position: absolute; bottom: 0; width: 2px; height: 5px; margin-left: -1px; background: #4a5488; }
.marks .diverged { height: 9px; background: var(--failure); }
.story { flex: none; height: 90px; margin: 8px 0 6px; padding: 0 12px; overflow-y: auto; font-size: 12.5px; line-height: 18px; }
.story .figure { float: right; margin-left: 10px; font-size: 11px; }
.wide .story { height: 54px; }

main { display: flex; flex: 1; min-height: 0; border-top: 1px solid var(--line); }
.side { flex: 3; border-right: 1px solid var(--line); }
.tabbed { display: flex; flex: 2; flex-direction: column; }
.page { flex: 1; min-height: 0; }

.brain, .world { display: flex; flex-direction: column; padding: 0; }
.diagrams { flex: 1 0 auto; background: var(--page); }
figure + figure { border-top: 1px dashed var(--line); }
figcaption { padding: 8px 12px 0; color: var(--muted); font-size: 11px; }
.scroller { padding: 10px; overflow-x: auto; }
.diagram { display: block; width: 100%; margin: auto; overflow: visible; user-select: none; }
.card { flex: none; max-height: 42%; padding: 7px 12px; overflow-y: auto; border-top: 1px solid var(--line); font-size: 12px; }
.pinned { position: sticky; bottom: 0; background: var(--panel); }
.line { display: block; }
.key::before { content: ''; display: inline-block; width: 9px; height: 9px; margin-right: 5px; border: 2px solid var(--tint); border-radius: 3px; box-sizing: border-box; }

.frame { position: relative; flex: 1; min-height: 0; background: var(--page); }
.view { position: absolute; width: 100%; height: 100%; cursor: crosshair; touch-action: none; }
.zoom { position: absolute; top: 8px; right: 8px; display: grid; gap: 4px; }
.world > .row { padding: 4px 12px; font-size: 12px; }

.events { margin-top: 6px; font: 12px/1.5 var(--mono); }
.event { display: flex; gap: 10px; padding: 3px 0; border-top: 1px solid #1d2340; }
.event .muted { flex: none; min-width: 38px; text-align: right; }
.event b { flex: none; width: 46px; color: var(--success); }
.event [data-event='state'] { color: var(--running); }
.event [data-event='sense'], .event [data-event='target'] { color: var(--aborted); }
.event [data-event='attack'], .event [data-event='skill'] { color: var(--failure); }

.headline b { margin-right: 8px; font-size: 22px; font-variant-numeric: tabular-nums; }
.chart { display: block; width: 100%; height: 72px; margin: 4px 0 8px; border-radius: 7px; background: var(--page); }
table { width: 100%; margin-bottom: 6px; border-collapse: collapse; font-variant-numeric: tabular-nums; }
th { color: var(--muted); font-size: 11px; font-weight: 600; }
th, td { width: 18%; padding: 2px 0; text-align: right; }
tr > :first-child { width: auto; text-align: left; }
.swatch { display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 2px; }
.late { color: var(--aborted); font-weight: 600; }
`;
