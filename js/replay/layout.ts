// Reads the sections of a snapshot as plain data, by the layouts that src/base/layout.rs generates.
import { SECTIONS, TYPES } from '../generated/layouts.js';
import { Reader, viewOf } from './bytes.js';

/** A number is a position among the types. */
type Layout =
  | 'bool'
  | 'u8'
  | 'count'
  | 'u32'
  | 'i32'
  | 'u64'
  | 'u128'
  | 'f32'
  | 'f64'
  | 'text'
  | number
  | { list: Layout; length?: number }
  | { option: Layout }
  | { pair: Layout[] };

type Type = { name: string } & (
  { fields: [string, Layout][] } | { variants: [number, string, Layout[]][] } | { names: string[] }
);

/** Gives a struct or an enum, by its name in Rust, another form. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any -- the shapes are generated, and tests check those relied on
export type Forms = Record<string, (value: any) => unknown>;

const HEADER_BYTES = 20;
/** A section's tag and length. */
const LABEL_BYTES = 5;

/** In a snapshot that the core has just written. */
function findSection(snapshot: Uint8Array, tag: number): Uint8Array {
  for (let at = HEADER_BYTES; ;) {
    const end = at + LABEL_BYTES + viewOf(snapshot).getUint32(at + 1, true);
    if (snapshot[at] === tag) return snapshot.subarray(at + LABEL_BYTES, end);
    at = end;
  }
}

export const SECTION_NAMES = Object.keys(SECTIONS as object);

const camelCased = new Map<string, string>();

function camelCase(name: string): string {
  if (!camelCased.has(name))
    camelCased.set(name, name[0].toLowerCase() + name.slice(1).replace(/_(.)/g, (_, letter) => letter.toUpperCase()));
  return camelCased.get(name) as string;
}

/**
 * A struct becomes an object, but one of a single unnamed field becomes that field. A variant becomes its name, or with
 * fields, an object that has them under its name. Numbers too wide for JavaScript become hexadecimal text.
 */
export function readSection(snapshot: Uint8Array, section: string, forms: Forms): unknown {
  const { 0: tag, 1: layout } = (SECTIONS as Record<string, [number, Layout]>)[section];
  const input = new Reader(findSection(snapshot, tag));

  function read(layout: Layout): unknown {
    if (typeof layout === 'string') return readPrimitive(input, layout);
    if (typeof layout === 'number') {
      const type = (TYPES as Type[])[layout];
      const value = readType(type);
      return forms[type.name] ? forms[type.name](value) : value;
    }
    if ('option' in layout) return input.byte() === 0 ? null : read(layout.option);
    if ('pair' in layout) return layout.pair.map(read);
    const length = layout.length ?? input.count();
    return layout.list === 'u8' ? input.raw(length) : input.list(() => read(layout.list), length);
  }

  function readType(type: Type): unknown {
    if ('names' in type) return type.names[input.whole()];
    if ('variants' in type) {
      const number = input.byte();
      const { 1: name, 2: fields } = type.variants.filter((variant) => variant[0] === number)[0];
      if (fields.length === 0) return camelCase(name);
      return { [camelCase(name)]: fields.length === 1 ? read(fields[0]) : fields.map(read) };
    }
    if (type.fields.length === 1 && type.fields[0][0] === '0') return read(type.fields[0][1]);
    const struct: Record<string, unknown> = {};
    for (const { 0: name, 1: field } of type.fields) struct[camelCase(name)] = read(field);
    return struct;
  }

  const value = read(layout);
  if (input.left > 0) throw new Error(`the layout of the section "${section}" is out of date`);
  return value;
}

function readPrimitive(input: Reader, layout: Layout & string): unknown {
  const hex = (bytes: Uint8Array): string[] => Array.from(bytes, (byte) => (256 + byte).toString(16).slice(1));
  switch (layout) {
    case 'bool':
      return input.byte() !== 0;
    case 'u8':
      return input.byte();
    case 'count':
      return input.whole();
    case 'u32':
      return input.u32();
    case 'i32':
      return input.u32() | 0;
    case 'f32':
      return input.f32();
    case 'f64':
      return input.f64();
    case 'text':
      // Phones have no TextDecoder.
      return decodeURIComponent([''].concat(hex(input.raw(input.count()))).join('%'));
    default: {
      const digits = `0x${hex(input.raw(layout === 'u64' ? 8 : 16))
        .reverse()
        .join('')}`;
      return Number.isSafeInteger(+digits) ? +digits : digits;
    }
  }
}
