//! Writes a typed function for each export. It checks the arguments, puts them in their registers, and reads the result.

use super::{NOTICE, const_enum, named_enums};
use crate::abi::{ROW_REGISTER, RUNTIME_CALLS, WORLD_CALLS};
use crate::base::flat::{Call, Field, Shape};
use crate::world::CALLS;

const IMPORTS: &str = "import type { Caller } from '../base/caller.js';
import * as check from '../base/check.js';
import type { Core } from '../base/core.js';
import * as put from '../base/put.js';
import * as take from '../base/take.js';
import * as enums from './enums.js';
";

/// The declarations so far. Calls share those for their records.
#[derive(Default)]
pub struct Module {
    declarations: Vec<String>,
    /// These go with the other enums, since the shim's own `put…` functions need them.
    kinds: Vec<String>,
}

/// The functions, and the enums that name the variants in their arguments and results.
pub fn declare() -> (String, String) {
    let mut module = Module::default();
    CALLS.iter().chain(WORLD_CALLS).copied().flatten().for_each(|call| module.call(call));
    RUNTIME_CALLS.iter().copied().flatten().for_each(|call| module.call(call));
    (format!("{NOTICE}{IMPORTS}\n{}\n", module.declarations.join("\n")), module.kinds.concat())
}

fn add_once(declarations: &mut Vec<String>, declaration: String) {
    if !declarations.contains(&declaration) {
        declarations.push(declaration);
    }
}

impl Module {
    pub(super) fn add(&mut self, declaration: String) {
        add_once(&mut self.declarations, declaration);
    }

    fn call<Receiver>(&mut self, Call { name, is_exported, parameters, result, .. }: &Call<Receiver>) {
        if !is_exported {
            return;
        }
        assert!(Shape::Record("", parameters).span() <= ROW_REGISTER, "{name} takes too many registers");
        let (arguments, result) = (self.arguments(parameters), self.result(result));
        let signature =
            [vec!["caller: Caller".to_owned()], arguments.parameters, result.parameters].concat().join(", ");
        let (function, ty, put, take) = (camel_case(name), result.ty, arguments.code, result.code);
        self.add(format!(
            "export function {function}({signature}): {ty} {{\nconst core = caller.core;\n{put}\
             caller.run(core.exports.{name});\n{take}}}"
        ));
    }

    /// The expression for a list of words.
    pub(super) fn words(&mut self, words: &[&str]) -> String {
        if let Some(named) = named_enums().iter().find(|named| named.words == words) {
            return format!("enums.{}", named.list);
        }
        let literal = |word: &&str| if word.parse::<u32>().is_ok() { word.to_string() } else { format!("'{word}'") };
        let name = format!("CHOICE_{}", words.join("_").replace('-', "_").to_uppercase());
        self.add(format!("const {name} = [{}] as const;", words.iter().map(literal).collect::<Vec<_>>().join(", ")));
        name
    }

    /// Declares the names of an enum's variants.
    pub(super) fn variants(&mut self, name: &str, variants: &[Field]) {
        let numbered = variants.iter().enumerate().map(|(number, variant)| (variant.name, number));
        add_once(&mut self.kinds, const_enum(&format!("{name}Kind"), numbered));
    }
}

fn camel_case(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &capitalized(word))
}

fn capitalized(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// One parameter or key in JavaScript.
pub(super) struct Member {
    pub name: String,
    pub shape: Shape,
    /// Its first register, counted from that of the first field.
    pub register: usize,
    /// It is part of a point, and so cannot be left out.
    pub is_coordinate: bool,
}

/// Spreads points and cells into their coordinates, and with `opens_records` records into their fields.
///
/// A point is `x` and `y` if it is called `point`, or is the only one and not called `from`. Otherwise its name leads.
pub(super) fn members(fields: &[Field], opens_records: bool) -> Vec<Member> {
    let points = fields.iter().filter(|field| matches!(field.shape, Shape::Point | Shape::Spot)).count();
    let (mut all, mut register) = (Vec::new(), 0);
    for &Field { name, shape } in fields {
        let is_bare = name == "point" || shape == Shape::Cell || points == 1 && name != "from";
        let parts: &[_] = match shape {
            Shape::Point => &[("x", Shape::Float), ("y", Shape::Float)],
            Shape::Spot => &[("x", Shape::Float), ("y", Shape::Float), ("height", Shape::Optional(&Shape::Float))],
            Shape::Cell => &[("column", Shape::Integer), ("row", Shape::Integer)],
            _ => &[],
        };
        for (offset, &(part, shape)) in parts.iter().enumerate() {
            let name = if is_bare { part.into() } else { format!("{name}{}", capitalized(part)) };
            all.push(Member { name, shape, register: register + offset, is_coordinate: true });
        }
        match shape {
            Shape::Record(_, inner) if opens_records => all.extend(
                members(inner, true).into_iter().map(|inner| Member { register: register + inner.register, ..inner }),
            ),
            _ if parts.is_empty() => all.push(Member { name: name.into(), shape, register, is_coordinate: false }),
            _ => {}
        }
        register += shape.span();
    }
    all
}
