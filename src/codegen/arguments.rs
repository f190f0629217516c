//! The TypeScript that checks a call's arguments and puts them in registers.

use super::calls::{Member, Module, members};
use crate::base::flat::{Field, Shape};

pub struct Arguments {
    pub parameters: Vec<String>,
    pub code: String,
}

/// How a value gets into its registers.
enum Put {
    /// This expression is stored in one.
    Value(String),
    /// This statement sees to it. It may call into wasm, which may grow the memory.
    Statement(String),
}

impl Module {
    pub(super) fn arguments(&mut self, fields: &[Field]) -> Arguments {
        let mut members = members(fields, false);
        let parameters = members.iter().map(|member| format!("{}: {}", member.name, type_of(&member.shape))).collect();
        // Reading an object may run the game's getters, and those may call the world.
        members.sort_by_key(|member| !matches!(member.shape, Shape::Record(..)));
        let (mut statements, mut stores) = (String::new(), String::new());
        for Member { name, shape, register, .. } in &members {
            match (self.put(shape, name, &register.to_string()), shape) {
                (Put::Value(value), Shape::Optional(inner)) if **inner != Shape::Handle => {
                    stores += &format!("r[{register}] = {name} === undefined ? NaN : {value};\n");
                }
                (Put::Value(value), _) => stores += &format!("r[{register}] = {value};\n"),
                (Put::Statement(put), Shape::Optional(_)) => {
                    statements += &format!("if ({name} === undefined) core.registers[{register}] = NaN;\nelse {put}\n");
                }
                (Put::Statement(put), _) => statements += &format!("{put}\n"),
            }
        }
        Arguments { parameters, code: statements + &with_registers(&stores) }
    }

    /// Declares the function that puts a record, and returns its name. What the game leaves out stays NaN.
    fn record_writer(&mut self, record: &str, fields: &'static [Field]) -> String {
        let (members, width) = (members(fields, true), Shape::Record("", fields).span());
        let names: Vec<_> = members.iter().map(|member| member.name.as_str()).collect();
        let is_required = |member: &Member| member.is_coordinate && !matches!(member.shape, Shape::Optional(_));
        let (mut statements, mut stores) = (String::new(), String::new());
        for member @ Member { name, shape, register, .. } in &members {
            let (at, guard) = (format!("at + {register}"), format!("if ({name} !== undefined) "));
            let guard = if is_required(member) { "" } else { &guard };
            match (self.put(shape, name, &at), shape) {
                // A fraction that is read from an object and passed to a function may be boxed.
                (Put::Value(value), Shape::Float) => {
                    let is_number = format!("typeof {name} === 'number' && {name} === {name}");
                    stores += &format!("{guard}r[{at}] = {is_number} ? {name} : {value};\n");
                }
                (Put::Value(value), _) => stores += &format!("{guard}r[{at}] = {value};\n"),
                (Put::Statement(put), _) => statements += &format!("{guard}{put}\n"),
            }
        }
        let clear = format!("core.registers.fill(NaN, at, at + {width});");
        let if_absent = match members.iter().any(is_required) {
            true => "check.object(name, given);".to_owned(),
            false => format!("if (given === undefined) return void {clear}"),
        };
        self.add(format!(
            "export const {record}Keys = {names:?};\n\
             function put{record}(core: Core, at: number, name: string, given: unknown): void {{\n{if_absent}\n\
             const {{ {} }} = check.options(name, given as Record<string, unknown>, {record}Keys);\n\
             {clear}\n{statements}{}}}",
            names.join(", "),
            with_registers(&stores)
        ));
        format!("put{record}")
    }

    fn put(&mut self, shape: &Shape, name: &str, at: &str) -> Put {
        let checked = |check: &str| Put::Value(format!("{check}('{name}', {name})"));
        let put_by = |function: &str| Put::Statement(format!("{function}(core, {at}, '{name}', {name});"));
        match *shape {
            Shape::Number | Shape::Float => checked("check.number"),
            Shape::Integer => checked("check.integer"),
            Shape::Count => checked("check.count"),
            Shape::Byte => checked("check.byte"),
            Shape::Bits => checked("check.bits"),
            Shape::Flag => checked("+check.flag"),
            Shape::InverseFlag => checked("+!check.flag"),
            Shape::Handle => checked("check.handle"),
            Shape::Optional(Shape::Handle) => checked("check.optionalHandle"),
            Shape::Optional(inner) => self.put(inner, name, at),
            Shape::Choice(words) => Put::Value(format!("check.oneOf('{name}', {name}, {})", self.words(words))),
            Shape::Set(words) => Put::Value(format!("check.someOf('{name}', {name}, {})", self.words(words))),
            Shape::Numbers(_) => Put::Statement(format!("core.registers.set({name} as Float64Array, {at});")),
            Shape::Name => put_by("put.putName"),
            Shape::Text => put_by("put.putText"),
            Shape::List(Shape::Point) => put_by("put.putPoints"),
            Shape::List(Shape::Float) => put_by("put.putFloats"),
            Shape::List(Shape::Byte) => put_by("put.putBytes"),
            Shape::List(Shape::Integer | Shape::Count | Shape::Handle | Shape::Cell) => put_by("put.putWords"),
            Shape::List(row @ Shape::Record(record, fields)) => {
                let (width, writer) = (row.span(), self.record_writer(record, fields));
                Put::Statement(format!("put.putRows(core, {at}, '{name}', {name}, {width}, {writer});"))
            }
            Shape::Record(record, fields) => put_by(&self.record_writer(record, fields)),
            Shape::Variants(enumeration, variants) => {
                self.variants(enumeration, variants);
                put_by(&format!("put.put{enumeration}"))
            }
            Shape::PutBy(function, _) => put_by(&format!("put.{function}")),
            _ => panic!("{name} cannot be an argument of an export, since it is {shape:?}"),
        }
    }
}

fn with_registers(stores: &str) -> String {
    if stores.is_empty() { String::new() } else { format!("const r = core.registers;\n{stores}") }
}

fn type_of(shape: &Shape) -> String {
    match shape {
        Shape::Number | Shape::Float | Shape::Integer | Shape::Count | Shape::Byte | Shape::Bits | Shape::Handle => {
            "number".into()
        }
        Shape::Flag | Shape::InverseFlag => "boolean".into(),
        Shape::Choice(_) | Shape::Name | Shape::Text => "string".into(),
        Shape::Optional(inner) => format!("{} | undefined", type_of(inner)),
        Shape::Record(..) => "object | undefined".into(),
        Shape::List(_) | Shape::Numbers(_) => "ArrayLike<unknown>".into(),
        _ => "unknown".into(),
    }
}
