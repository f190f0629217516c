//! The TypeScript that reads a call's result from registers.

use super::calls::{Member, Module, members};
use crate::base::flat::{Field, Shape};

pub struct Outcome {
    /// `out`, if the result is an object.
    pub parameters: Vec<String>,
    pub ty: String,
    pub code: String,
}

/// An expression and its type.
struct Value(String, String);

impl Module {
    pub(super) fn result(&mut self, shape: &Shape) -> Outcome {
        let plain = |ty: &str, code: &str| Outcome { parameters: Vec::new(), ty: ty.into(), code: code.into() };
        match *shape {
            Shape::Record(_, []) => plain("void", ""),
            // The caller may have a buffer to copy it to.
            Shape::List(Shape::Number | Shape::Float | Shape::Point | Shape::Handle | Shape::Integer | Shape::Byte) => {
                plain("take.List", "return core.results[0] >>> 0;\n")
            }
            Shape::Variants(name, variants) => {
                self.variants(name, variants);
                plain(&format!("enums.{name}Kind"), "return core.results[0] | 0;\n")
            }
            Shape::Optional(inner) if *inner != Shape::Handle => {
                let Outcome { parameters, ty, code } = self.result(inner);
                let code = format!("if (core.results[0] !== core.results[0]) return null;\n{code}");
                Outcome { parameters, ty: format!("{ty} | null"), code }
            }
            Shape::Record(..) | Shape::Point | Shape::Spot | Shape::Cell => {
                let ty = self.record_reader(shape);
                let code = format!("return fill{ty}(core, core.results, 0, take.objectFor(out));\n");
                Outcome { parameters: vec!["out?: object".into()], ty, code }
            }
            _ => {
                let Value(value, ty) = self.value(shape, "core.results[0]");
                plain(&ty, &format!("return {value};\n"))
            }
        }
    }

    /// Declares the type of an object and the function that fills it in. Returns the type's name.
    fn record_reader(&mut self, shape: &Shape) -> String {
        let (record, members) = match *shape {
            Shape::Record(record, fields) => (record.to_owned(), members(fields, true)),
            shape => (format!("{shape:?}"), members(&[Field { name: "point", shape }], true)),
        };
        let (mut keys, mut code) = (String::new(), String::new());
        for Member { name, shape, register, is_coordinate } in members {
            let source = format!("r[at + {register}]");
            let (key, statement) = match shape {
                Shape::Numbers(count) => (
                    format!("{name}: Float64Array"),
                    format!("for (let n = 0; n < {count}; n++) out.{name}[n] = r[at + {register} + n];"),
                ),
                Shape::Optional(list @ Shape::List(_)) => {
                    let Value(value, ty) = self.value(list, &source);
                    (format!("{name}?: {ty}"), format!("if (take.lengthOf(core, {source}) > 0) out.{name} = {value};"))
                }
                _ => {
                    let shape = if is_coordinate && shape != Shape::Integer { Shape::Float } else { shape };
                    let Value(value, ty) = self.value(&shape, &source);
                    (format!("{name}: {ty}"), format!("out.{name} = {value};"))
                }
            };
            (keys, code) = (format!("{keys}{key};\n"), format!("{code}{statement}\n"));
        }
        self.add(format!(
            "export interface {record} {{\n{keys}}}\n\
             function fill{record}(core: Core, r: Float64Array, at: number, out: {record}): {record} {{\n{code}return out;\n}}"
        ));
        record
    }

    fn value(&mut self, shape: &Shape, source: &str) -> Value {
        let of = |value: String, ty: &str| Value(value, ty.into());
        match *shape {
            Shape::Number | Shape::Float => of(source.into(), "number"),
            Shape::Integer | Shape::Byte | Shape::Handle | Shape::Optional(Shape::Handle) => {
                of(format!("{source} | 0"), "number")
            }
            Shape::Count | Shape::Bits => of(format!("{source} >>> 0"), "number"),
            Shape::Flag => of(format!("{source} !== 0"), "boolean"),
            Shape::InverseFlag => of(format!("{source} === 0"), "boolean"),
            Shape::Choice(words) => {
                let words = self.words(words);
                Value(format!("{words}[{source} | 0]"), format!("(typeof {words})[number]"))
            }
            Shape::Set(words) => {
                let words = self.words(words);
                Value(format!("take.someOf({words}, {source})"), format!("(typeof {words})[number][]"))
            }
            Shape::Name | Shape::Text => of(format!("take.text(core, {source})"), "string"),
            Shape::List(item @ (Shape::Float | Shape::Point)) => {
                of(format!("take.floats(core, {source}, {})", item.span()), "Float32Array")
            }
            Shape::List(Shape::Byte) => of(format!("take.bytes(core, {source})"), "Uint8Array"),
            Shape::List(Shape::Integer | Shape::Count | Shape::Handle) => {
                of(format!("take.words(core, {source})"), "number[]")
            }
            Shape::List(Shape::Cell) => of(format!("take.cells(core, {source})"), "{ column: number; row: number }[]"),
            Shape::List(row @ Shape::Record(..)) => {
                let record = self.record_reader(row);
                Value(format!("take.rows(core, {source}, {}, fill{record})", row.span()), format!("{record}[]"))
            }
            Shape::Optional(inner) => {
                let Value(value, ty) = self.value(inner, source);
                Value(format!("{source} === {source} ? {value} : null"), format!("{ty} | null"))
            }
            _ => panic!("{shape:?} cannot be part of the result of an export"),
        }
    }
}
