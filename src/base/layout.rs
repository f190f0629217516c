//! Layouts as JSON, so that TypeScript can read a snapshot and name what differs in it.

use serde_json::{Value, json};

use super::codec::Layout;

/// The structs and enums met so far. A layout refers to one by its position.
#[derive(Default)]
pub struct Layouts {
    pub types: Vec<Value>,
}

impl Layouts {
    /// A `Layout`, as js/replay/layout.ts declares it.
    pub fn describe(&mut self, layout: &Layout) -> Value {
        let (name, kind, content) = match *layout {
            Layout::Primitive(b'p') => ("Vec2", "fields", json!([["x", "f32"], ["y", "f32"]])),
            Layout::Primitive(letter) => return json!(primitive(letter)),
            Layout::Text => return json!("text"),
            Layout::List(item) => return json!({ "list": self.describe(item) }),
            Layout::Array(length, item) => return json!({ "list": self.describe(item), "length": length }),
            Layout::Option(item) => return json!({ "option": self.describe(item) }),
            Layout::Tuple(parts) => return json!({ "pair": self.describe_all(parts) }),
            Layout::Wrapper(name, inner) => (name, "fields", json!([["0", self.describe(inner)]])),
            Layout::Struct(name, fields) => {
                (name, "fields", fields.iter().map(|(name, field)| json!([name, self.describe(field)])).collect())
            }
            Layout::Enum(name, variants) => {
                let variants = variants.iter().map(|(number, name, all)| json!([number, name, self.describe_all(all)]));
                (name, "variants", variants.collect())
            }
            Layout::Names(name, names) => (name, "names", json!(names)),
        };
        let declared = json!({ "name": name, kind: content });
        json!(self.types.iter().position(|known| *known == declared).unwrap_or_else(|| {
            self.types.push(declared);
            self.types.len() - 1
        }))
    }

    fn describe_all(&mut self, layouts: &[&Layout]) -> Value {
        layouts.iter().map(|layout| self.describe(layout)).collect()
    }
}

fn primitive(letter: u8) -> &'static str {
    match letter {
        b'b' => "bool",
        b'B' => "u8",
        b'u' => "count",
        b'U' => "u32",
        b'I' => "i32",
        b'q' => "u64",
        b'Q' => "u128",
        b'f' => "f32",
        _ => "f64",
    }
}
