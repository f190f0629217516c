// What a module may contain if every mini-game host is to accept it.
import createWabt from 'wabt';

const wabt = await createWabt();
/** Every feature that wabt knows is later than wasm 1.0, and some are on unless they are turned off. */
const WASM_1 = Object.fromEntries(Object.keys(wabt.FEATURES).map((feature) => [feature, false]));
/** Later forms that wabt reads and validates whatever features are off, as it prints them. */
const OVERLOOKED = {
  'an element segment that is not active': /^ {2}\(elem \(;\d+;\) [^(]/m,
  'a select with a type': /^ +select +[^\s)]/m,
};

/** Returns a description of each rule that the module breaks. */
export function brokenRules(bytes, { simd, hasGlue = false }) {
  const features = { ...WASM_1, simd };
  let text;
  try {
    const module = wabt.readWasm(bytes, { ...features, check: true });
    module.validate(features);
    text = module.toText({});
    for (const [form, pattern] of Object.entries(OVERLOOKED)) {
      if (pattern.test(text)) throw new Error(`it has ${form}`);
    }
  } catch (error) {
    return [`it is not valid wasm 1.0${simd ? ' with SIMD' : ''}: ${error.message.split('\n').slice(0, 2).join(' ')}`];
  }

  const compiled = new WebAssembly.Module(bytes);
  // The runtime's shim passes no imports. The baker's glue does.
  const imports = hasGlue ? [] : WebAssembly.Module.imports(compiled).map(({ name }) => `it imports ${name}`);
  const wideTypes = Array.from(text.matchAll(/^ {2}\(type \(;(\d+);\).*(?:i64|v128)/gm), ([, index]) => index);
  for (const [, name, type] of text.matchAll(/^ {2}\(import ".*" "(.*)" \(func .*\(type (\d+)\)/gm)) {
    if (hasGlue && wideTypes.includes(type)) imports.push(`its import ${name} has an i64 or a v128 in its signature`);
  }
  const globals = WebAssembly.Module.exports(compiled).filter(({ kind }) => kind === 'global');
  const signatures = new Map(
    Array.from(text.matchAll(/^ {2}\(func \(;(\d+);\)(.*)$/gm), ([, index, line]) => [index, line]),
  );
  const exported = Array.from(text.matchAll(/^ {2}\(export "(.*)" \(func (\d+)\)/gm));
  const wide = exported.filter(([, , index]) => /i64|v128/.test(signatures.get(index)));
  return [
    ...imports,
    ...globals.map(({ name }) => `it exports the global ${name}`),
    ...wide.map(([, name]) => `its export ${name} has an i64 or a v128 in its signature`),
  ];
}
