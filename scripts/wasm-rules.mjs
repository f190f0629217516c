// What a module may contain if every mini-game host is to accept it.
import createWabt from 'wabt';

const wabt = await createWabt();
const LATER_FEATURES = [
  'mutable_globals',
  'sat_float_to_int',
  'sign_extension',
  'multi_value',
  'bulk_memory',
  'reference_types',
];

/** Returns a description of each rule that the module breaks. */
export function brokenRules(bytes, { simd }) {
  const features = { ...Object.fromEntries(LATER_FEATURES.map((feature) => [feature, false])), simd };
  let text;
  try {
    const module = wabt.readWasm(bytes, { ...features, check: true });
    module.validate();
    text = module.toText({});
  } catch (error) {
    return [`it is not valid wasm 1.0${simd ? ' with SIMD' : ''}: ${error.message.split('\n').slice(0, 2).join(' ')}`];
  }

  const compiled = new WebAssembly.Module(bytes);
  // The shim passes no imports, which also rules out an i64 in one.
  const imports = WebAssembly.Module.imports(compiled).map(({ name }) => `it imports ${name}`);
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
