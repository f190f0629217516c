// The editor's style sheet.
import { SHARED_STYLE } from '../../inspector/shared-style.js';

export const STYLE = /* css */ `${SHARED_STYLE}
:host { container-type: size !important; }
.editor {
  display: grid; overflow: hidden; background: var(--panel); overflow-wrap: break-word;
  grid-template: 'toolbar toolbar toolbar' auto 'palette middle properties' minmax(0, 1fr) 'dock dock properties' clamp(170px, 33%, 340px) / 176px minmax(0, 1fr) clamp(280px, 26%, 360px);
}
[data-family='models'] { --family: #b99aff; }
[data-family='composites'] { --family: #6cb8ff; }
[data-family='decorators'] { --family: #ffc653; }
[data-family='movement'] { --family: #cdea72; }
[data-family='leaves'] { --family: #ff92c2; }
[data-family='game'] { --family: #4be3b2; }
button:disabled { opacity: 0.4; cursor: default; }
h2 { font-size: 15px; font-weight: 600; }
small { color: var(--muted); font-size: 10.5px; }
.line { display: flex; align-items: center; gap: 4px; }
.gap { flex: 1; }
.menu { field-sizing: content; appearance: none; max-width: 150px; padding-right: 20px; cursor: pointer;
  background: linear-gradient(45deg, #0000 50%, var(--muted) 50%) right 12px center / 4px 4px no-repeat, linear-gradient(135deg, var(--muted) 50%, #0000 50%) right 8px center / 4px 4px no-repeat, var(--raised); }

.toolbar { grid-area: toolbar; display: flex; gap: 4px 18px; padding: 8px; border-bottom: 1px solid var(--line); }
.toolbar > :last-child { flex: 1; }
.files { flex: 1; width: 200px; font-weight: 600; text-overflow: ellipsis; }
.primary.due { border-color: var(--running); background: var(--running); color: var(--page); font-weight: 600; }
.switch { display: flex; padding: 2px; border-radius: 9px; background: var(--page); }
.switch button { height: 28px; border: 0; background: none; color: var(--muted); }
.switch [aria-pressed='true'] { background: var(--raised); color: var(--text); }

.palette { grid-area: palette; display: flex; flex-direction: column; min-height: 0; border-right: 1px solid var(--line); }
.palette > input { flex: none; margin: 8px 8px 2px; }
.offers { padding: 0 8px 8px; overflow-y: auto; user-select: none; }
.offers h3 { margin: 10px 0 3px 2px; }
.offer { display: flex; align-items: center; gap: 7px; width: 100%; height: 25px; padding: 0 6px; border: 0; background: none; cursor: grab; touch-action: pan-y; }
.offer::before { content: ''; flex: none; width: 3px; height: 13px; border-radius: 2px; background: var(--family); }
.offer:hover { background: var(--raised); }
.offer > * { overflow: hidden; text-overflow: ellipsis; }
.offer small { flex: 1; text-align: right; }

.middle { grid-area: middle; position: relative; display: flex; flex-direction: column; min-height: 0; background: var(--page); }
.canvas, .text { position: relative; flex: 1; min-height: 0; outline: none; }
.canvas { background: radial-gradient(#232a4a 1px, #0000 1.2px) 0 0 / 22px 22px; }
.viewport { position: absolute; width: 100%; height: 100%; cursor: grab; user-select: none; touch-action: none; }
.crumbs { position: absolute; z-index: 1; top: 8px; left: 8px; display: flex; max-width: calc(100% - 56px); overflow-x: auto; border-radius: 8px; background: #12162ae0; }
.crumbs button { height: 28px; border: 0; background: none; color: var(--muted); }
.crumbs button:last-child { color: var(--text); font-weight: 600; }
.crumbs button + button::before { content: '›'; margin: 0 9px 0 -9px; color: var(--muted); }
.zoom { position: absolute; top: 8px; right: 8px; display: grid; gap: 4px; }
.hint { position: absolute; inset: auto 10px 5px; color: #6f79a8; font-size: 11px; pointer-events: none; }
.veil { position: absolute; inset: 0; display: grid; place-content: center; padding: 20px; background: #0c0f1dd0; text-align: center; }
.faults { flex: none; max-height: 76px; overflow-y: auto; background: #2a1626; }
.faults button { display: block; width: 100%; height: auto; padding: 3px 10px; border: 0; background: none; color: #ff9aa3; font-size: 12px; text-align: left; white-space: normal; }
.faults .notice { padding: 3px 10px; border-radius: 0; }
.toast { position: absolute; z-index: 3; inset: 44px 48px auto; width: fit-content; max-height: 70%; margin: auto; padding: 7px 14px; overflow-y: auto; border: 1px solid var(--running); border-radius: 10px; background: var(--panel); box-shadow: 0 8px 30px #000a; white-space: pre-line; cursor: pointer; }
.toast.bad { border-color: var(--failure); }

.viewport .box[data-status='failure'], .viewport .box[data-status='aborted'] { --tint: #7d5a78; }
.viewport .box[data-status='success'] { --tint: #4f7fb8; }
.viewport .box:hover rect { stroke: #aab3e0; }
.viewport .picked rect, .viewport .picked:hover rect { stroke: #fff; }
.viewport .any { cursor: pointer; pointer-events: all; }
.entry rect { fill: #262049; }
.slot rect { fill: #0000; stroke-dasharray: 4 3; }
.slot text { fill: var(--muted); }
.stripe { stroke: var(--family); stroke-width: 2.5; stroke-linecap: round; }
.door { fill: none; stroke: var(--muted); stroke-width: 1.4; }
.spark { fill: none; stroke: #b99aff; stroke-width: 1.8; stroke-linejoin: round; }
.port { fill: var(--page); stroke: #8792c9; stroke-width: 1.5; cursor: crosshair; }
.port:hover { fill: var(--running); stroke: var(--running); }
.tether { stroke: var(--running); stroke-width: 2; stroke-dasharray: 5 4; pointer-events: none; }
.wire[data-id] { color: #5a65a3; cursor: pointer; }
.wire[data-id].open, .wire[data-id]:hover { color: #aab3e0; }
.wire[data-id].taken { color: var(--running); }
.wire[data-id].picked, .wire.picked text { color: #fff; fill: #fff; }
.wire[data-id].faulty, .wire.faulty text { color: var(--failure); fill: var(--failure); }
.viewport .faulty:not(.picked) rect { stroke: var(--failure); }
.badge circle { fill: var(--failure); }
.box .badge text { fill: var(--page); font-size: 11px; font-weight: 700; text-anchor: middle; }
.ghost, .mark { position: fixed; z-index: 5; top: 0; left: 0; pointer-events: none; }
.ghost { padding: 4px 10px; border: 1px solid var(--running); border-radius: 7px; background: #1d2340e0; white-space: nowrap; }
.mark[data-side='into'] { border-radius: 8px; box-shadow: 0 0 0 3px var(--running); }
.mark[data-side='before'] { box-shadow: 0 -5px 0 -1px var(--running); }
.mark[data-side='after'] { box-shadow: 0 5px 0 -1px var(--running); }

.properties { grid-area: properties; display: flex; flex-direction: column; min-height: 0; border-left: 1px solid var(--line); }
.sections { display: flex; flex: none; flex-wrap: wrap; gap: 3px; padding: 8px; border-bottom: 1px solid var(--line); }
.sections button { height: 25px; padding: 0 7px; border-color: #0000; font-size: 12px; }
.sections small:not(:empty) { margin-left: 4px; }
.sections [aria-pressed='true'] { border-color: var(--running); }
.sections .faulty { color: var(--failure); }
.form { display: flex; flex: 1; flex-direction: column; min-height: 0; }
.form-body { flex: 1; padding: 10px 12px 24px; overflow-y: auto; }
.form :is(input[type='text'], select:not(.menu)) { width: 100%; height: 28px; background: var(--page); }
.form input[type='text'] { font: 12px var(--mono); }
.form :is(button, .menu) { height: 28px; }
.form .square { width: 28px; }
.help { flex: none; height: 58px; padding: 5px 12px; overflow-y: auto; border-top: 1px solid var(--line); color: var(--muted); font-size: 11.5px; line-height: 16px; }
.heading { display: grid; gap: 6px; margin-bottom: 6px; font-size: 12px; }
.form .heading > select, .form .heading .name { height: 34px; background: var(--raised); font-family: inherit; font-size: 15px; font-weight: 600; }
.field { display: grid; grid-template-columns: 96px minmax(0, 1fr); align-items: center; gap: 0 6px; padding: 2px 0; }
.field > label { overflow: hidden; color: var(--muted); font-size: 12px; text-overflow: ellipsis; white-space: nowrap; }
.field > .required { color: var(--text); }
.field > .problem, .block > :is(.members, .record) { grid-column: 1 / -1; }
.block { margin-top: 4px; }
.block > .members:has(> .add:only-child) { grid-column: 2; }
.field > .square { justify-self: end; }
.problem { font-size: 12px; }
.problem:empty { display: none; }
.members { display: grid; gap: 4px; }
.member .combo, .member .line > :is(select, b), .link { flex: 1; }
.member .square { border-color: #0000; background: none; color: var(--muted); }
.card { padding: 6px 8px; border: 1px solid var(--line); border-radius: 9px; background: #1d234060; }
.block > .record { padding-left: 8px; border-left: 2px solid var(--line); }
.link { overflow: hidden; text-align: left; text-overflow: ellipsis; }
.add { justify-self: start; border-style: dashed; background: none; color: var(--muted); }
.add::before { content: '+ '; }
.combo { position: relative; }
.choices { position: absolute; z-index: 2; top: 100%; right: 0; display: flex; flex-wrap: wrap; gap: 3px; width: max(100%, 230px); max-height: 150px; padding: 5px; overflow-y: auto; border: 1px solid var(--tint); border-radius: 8px; background: var(--raised); box-shadow: 0 8px 24px #000a; }
.name + .choices { right: auto; left: 0; }
.choices span { min-width: 28px; padding: 2px 7px; border-radius: 5px; background: var(--page); font: 12px/1.6 var(--mono); text-align: center; cursor: pointer; }
.choices span:hover, .choices [aria-selected='true'] { background: var(--running); color: var(--page); }
.plot { display: block; width: 100%; cursor: crosshair; touch-action: none; }
.plot rect { fill: var(--page); stroke: var(--line); }
.plot .grid { stroke: var(--raised); }
.plot circle { fill: #fff; }

.dock { grid-area: dock; display: flex; flex-direction: column; min-height: 0; border-top: 1px solid var(--line); }
.bar-line { flex: none; padding: 0 8px; overflow-x: auto; border-bottom: 1px solid var(--line); font-size: 12px; white-space: nowrap; }
.bar-line > * { flex-shrink: 0; }
.bar-line > span > b { padding: 0 6px 0 2px; }
.bar-line :is(.square, select) { height: 28px; }
.bar-line nav { border: 0; }
.bar-line nav button { padding: 0 10px; }
.dock-body { display: flex; flex: 1; min-height: 0; }
.yard-pane, .agents { flex: 0 0 52%; border-right: 1px solid var(--line); }
.yard-pane { display: flex; background: var(--page); }
.stage { position: relative; flex: 1; margin: 6px; }
.yard { position: absolute; width: 100%; height: 100%; cursor: crosshair; }
.score, .stage .answers { position: absolute; left: 50%; padding: 0 8px; border-radius: 6px; background: #0c0f1dc0; font-size: 11px; translate: -50%; white-space: nowrap; }
.stage .answers { bottom: 0; max-width: 100%; overflow-x: auto; }
.stage .check { min-height: 20px; margin-right: 6px; }
.tools { display: grid; flex: none; align-content: center; gap: 4px; padding: 4px 8px 4px 0; }
.tools button { height: 27px; font-size: 12px; }
.agents { padding: 6px; overflow-y: auto; }
.agents button { display: flex; align-items: center; gap: 10px; width: 100%; height: 26px; border-color: #0000; background: none; }
.agents button > * { overflow: hidden; text-overflow: ellipsis; }
.agents b { margin-left: auto; color: var(--running); }
.agents [aria-selected='true'] { border-color: var(--tint); background: var(--raised); }
.agents p { padding: 4px 10px; font-size: 11px; }
.details { flex: 1; overflow-y: auto; }
.details section { height: auto; overflow: visible; }
.story { min-height: 62px; padding: 8px 12px 0; font-size: 12.5px; line-height: 18px; }
.binding:not(:empty) { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 8px; padding: 5px 12px; background: #ffc65318; color: var(--aborted); font-size: 12px; }
.binding button { height: 26px; color: var(--text); }
.panels { display: none; }

dialog.shell { width: min(420px, 92vw); height: fit-content; margin: auto; padding: 18px; border: 1px solid var(--tint); border-radius: 14px; background: var(--panel); }
dialog.theatre[open] { display: grid; grid-template-rows: auto minmax(0, 1fr); gap: 6px; width: 96vw; max-width: 1200px; height: 92vh; padding: 8px; }
.theatre > button { justify-self: end; }
dialog::backdrop { background: #0009; }
dialog input { width: 100%; margin-top: 10px; }
dialog .answers { display: flex; flex-wrap: wrap; justify-content: end; gap: 6px; margin-top: 16px; }

@container (max-width: 800px) {
  .editor { grid-template: 'toolbar' auto 'middle' minmax(0, 5fr) 'panels' auto 'panel' minmax(0, 6fr) / minmax(0, 1fr); }
  .toolbar { flex-direction: column; padding: 6px; }
  .files { width: 0; }
  .panels { grid-area: panels; display: flex; border-top: 1px solid var(--line); }
  .palette, .properties, .dock { grid-area: panel; display: none; border: 0; }
  [data-panel='add'] .palette, [data-panel='edit'] .properties, [data-panel='run'] .dock { display: flex; }
  .offers { display: grid; grid-template-columns: 1fr 1fr; }
  .offers h3 { grid-column: 1 / -1; }
  .offer { height: 36px; }
  .sections { flex-wrap: nowrap; overflow-x: auto; }
  .sections button { height: 30px; }
  .hint, .help, .zoom > :not(:last-child) { display: none; }
  .bar-line { flex-wrap: wrap; row-gap: 0; }
  .bar-line nav button { padding: 0 6px; }
  .dock-body { display: block; overflow-y: auto; }
  .yard-pane { height: 210px; border: 0; }
  .agents { max-height: 140px; border: 0; }
}
@container (max-width: 800px) and (min-width: 560px) and (max-height: 500px) {
  .editor { grid-template: 'toolbar toolbar' auto 'middle panels' auto 'middle panel' minmax(0, 1fr) / minmax(0, 1fr) 330px; }
  .toolbar { flex-direction: row; }
  .files { width: 150px; }
}
@media (pointer: coarse) {
  .form input[type='text'], .palette > input { font-size: 16px; }
  .port { r: 8px; }
}
`;
