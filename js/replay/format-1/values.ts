// The arguments and results of calls in format 1, which are JavaScript values.
import { malformed, type Reader } from '../bytes.js';

/** A value starts with a whole number: one of these, or `Whole` plus the value itself. Files hold the numbers. */
const enum Kind {
  Undefined,
  Null,
  False,
  True,
  Float,
  Double,
  Text,
  List,
  Object,
  Typed,
  /** Followed by what it returns. */
  Function,
  Whole = 16,
}

/** Files hold the positions. */
const TYPED = [
  Uint8Array,
  Uint8ClampedArray,
  Int8Array,
  Uint16Array,
  Int16Array,
  Uint32Array,
  Int32Array,
  Float32Array,
  Float64Array,
];
/** Deeper than any brain. */
const MAX_DEPTH = 600;

export function readValue(input: Reader, depth = 0): unknown {
  if (depth > MAX_DEPTH) malformed();
  const kind = input.whole();
  switch (kind) {
    case Kind.Undefined:
      return undefined;
    case Kind.Null:
      return null;
    case Kind.False:
    case Kind.True:
      return kind === Kind.True;
    case Kind.Float:
      return input.f32();
    case Kind.Double:
      return input.f64();
    case Kind.Text:
      return input.text();
    case Kind.List:
      return input.list(() => readValue(input, depth + 1));
    case Kind.Object: {
      // Without a prototype, a key such as __proto__ is only a key.
      const object = Object.create(null);
      for (let left = input.count(); left > 0; left--) object[input.text()] = readValue(input, depth + 1);
      return object;
    }
    case Kind.Typed: {
      const Typed = TYPED[input.whole()] ?? malformed();
      return new Typed(input.raw(input.whole() * Typed.BYTES_PER_ELEMENT).slice().buffer);
    }
    case Kind.Function: {
      const result = readValue(input, depth + 1);
      return () => result;
    }
    default:
      return kind >= Kind.Whole ? kind - Kind.Whole : malformed();
  }
}
