// What the compiler accepts and refuses, through the declarations that ship.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import ts from 'typescript';

const RIGHT = [
  `world.defineBrain({ root: b.selector([b.guard('hp < 9', b.flee()), b.wait([1, 2], { name: 'rest' })]) })`,
  `const node: BrainNode = b.condition({ name: 'IsHurt', params: { below: 3 } })`,
  `b.stateMachine({ a: { do: b.wait(), minDuration: [1, 2], tags: ['calm'], transitions: [{ to: 'b.c', after: [1, 2] }] }, b: { initial: 'd', states: { c: { transitions: [{ to: 'd' }, { to: 'a' }] }, d: {} } } }, { initial: 'b', transitions: [{ to: 'c' }] })`,
  `b.stateMachine({ a: { do: b.stateMachine({ x: { onEnter: [b.signal('hi')], transitions: [{ to: 'x' }] } }) } })`,
  `const rules = [{ to: 'a' as const, when: 'hp < 1' }]; b.stateMachine({ a: { transitions: rules } })`,
  `world.createAgent({ x: 0, y: 0, brain: world.defineBrain(b.withVars(b.bossBrain, { hp: 9 })), vars: b.varsFor(b.bossBrain, { leash: 9 }) })`,
  `b.withVars({ vars: { angry: false, mood: 'calm' }, root: b.wait() }, { angry: true, mood: 'sad' })`,
];

const WRONG = [
  `b.chase({ rnage: 1 })`,
  `b.chase({ type: 'Flee' })`,
  `b.wander()`,
  `b.wander(1, { radius: 2 })`,
  `b.sequence(b.wait())`,
  `b.sequence([b.wait])`,
  `b.inverter([b.wait()])`,
  `b.timeout(b.wait(), 1)`,
  `b.parallel([], { success: 'most' })`,
  `b.utility({ rest: { score: 1 } })`,
  `b.stateMachine({ a: { transitions: [{ to: 'z' }] } })`,
  `b.stateMachine({ a: { states: { c: { transitions: [{ to: 'a.z' }] } } } })`,
  `b.stateMachine({ a: { states: { c: {} }, initial: 'a' } })`,
  `b.stateMachine({ a: { states: { c: {} } } }, { initial: 'c' })`,
  `b.stateMachine({ a: {} }, { transitions: [{ to: 'z' }] })`,
  `b.stateMachine({ a: { speed: 1, transition: [] } })`,
  `b.stateMachine({ a: { transitions: [{ to: 'a', wen: 'true' }] } })`,
  `b.stateMachine({ a: { do: b.stateMachine({ x: { transitions: [{ to: 'a' }] } }) } })`,
  `b.withVars(b.guardBrain, { sightRnage: 5 })`,
  `b.varsFor(b.guardBrain, { hp: true })`,
];

const HEADER = `import * as b from 'miniwits/brains'; import type { BrainNode, World } from 'miniwits'; declare const world: World;`;
const lines = [HEADER, ...RIGHT, ...WRONG];
const file = fileURLToPath(new URL('uses.ts', import.meta.url)).replaceAll('\\', '/');
const options = { strict: true, noEmit: true, module: ts.ModuleKind.NodeNext, lib: ['lib.es2017.d.ts'], types: [] };
const host = ts.createCompilerHost(options);
const { readFile } = host;
host.readFile = (path) => (path === file ? lines.join(';\n') : readFile(path));
const program = ts.createProgram([file], options, host);
const problems = program.getSemanticDiagnostics(program.getSourceFile(file));
const problemsOf = (line) =>
  problems
    .filter(({ file, start }) => lines[file.getLineAndCharacterOfPosition(start).line] === line)
    .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, '\n'));

for (const line of [HEADER, ...RIGHT])
  test(`accepts ${line.slice(0, 80)}`, () => assert.deepEqual(problemsOf(line), []));
for (const line of WRONG) test(`refuses ${line}`, () => assert.notDeepEqual(problemsOf(line), []));
