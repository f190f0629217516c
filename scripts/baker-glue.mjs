// Turns wasm-bindgen's glue and declarations for the baker into one TypeScript module that every host can run.
//
// As written, the glue holds one instance, needs TextDecoder and TextEncoder, and notices that the memory has grown
// only if the host has detached the old buffer.

const EXPORTED_FUNCTION = /^export function (\w+)/gm;
const STALE_VIEW = /if \((cached\w+Memory0) === null \|\|.*\{$/gm;
const DECLARED_FUNCTION = /^export function (.*)\n/gm;

/** `glue` and `declarations` are those of `--target bundler`, and `moduleName` is where the wasm imports from. */
export function wrapGlue(glue, declarations, moduleName) {
  const names = Array.from(glue.matchAll(EXPORTED_FUNCTION), ([, name]) => name);
  const imports = names.filter((name) => name.startsWith('__') && name !== '__wbg_set_wasm');
  const calls = names.filter((name) => !name.startsWith('__'));
  const body = glue
    .replace(EXPORTED_FUNCTION, 'function $1')
    .replace(STALE_VIEW, 'if ($1 === null || $1.buffer !== wasm.memory.buffer) {');
  if (/byteLength === 0|\.detached|BigInt|^export /m.test(body)) throw new Error('The glue has an unexpected form.');
  const members = Array.from(declarations.matchAll(DECLARED_FUNCTION), ([, member]) => `  ${member}\n`);
  return `// @ts-nocheck
// Generated from bake/src by ./build.sh.
${declarations.replace(/^\/\* .*\*\/\n/gm, '').replace(DECLARED_FUNCTION, '')}
export interface Calls {\n${members.join('')}}

export interface Glue {
  imports: object;
  setExports(exports: object): void;
  calls: Calls;
}

export function createGlue(TextDecoder: unknown, TextEncoder: unknown): Glue {
${body}
return { imports: { '${moduleName}': { ${imports.join(', ')} } }, setExports: __wbg_set_wasm, calls: { ${calls.join(', ')} } };
}
`;
}
