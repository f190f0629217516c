//! From JSON to typed definitions.
//!
//! Reading is compiling: a field of type `Test` holds a compiled expression, and one of type `Child` a compiled node.
//! A fault is noted and a default stands in, so that one pass finds every fault. The same structs, with their doc
//! comments, become the TypeScript types and the JSON Schema.

use super::json::{Json, Kind};
use crate::base::names::{Name, unknown};
use crate::base::text::{Scanner, join, push_letter};
use crate::brain::compile::Compiler;

pub trait Read: Default {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self;
}

/// The type of a definition's field. An `Option` may be left out, or be null.
pub trait Field {
    fn take(fields: &mut Fields) -> Self;
}

impl<T: Read> Field for T {
    #[inline(never)]
    fn take(fields: &mut Fields) -> Self {
        fields.find(true).map(|json| T::read(json, fields.compiler)).unwrap_or_default()
    }
}

impl<T: Read> Field for Option<T> {
    #[inline(never)]
    fn take(fields: &mut Fields) -> Self {
        fields.find(false).map(|json| T::read(json, fields.compiler))
    }
}

/// Reads an object's fields in turn, and afterwards reports the keys that nobody asked for.
pub struct Fields<'c, 'a> {
    pub compiler: &'c mut Compiler<'a>,
    object: Json<'a>,
    names: Scanner<'static>,
    known: Vec<String>,
}

impl<'c, 'a> Fields<'c, 'a> {
    /// `names` are the fields' Rust names, each followed by a space. Their camel-case forms are the keys.
    #[inline(never)]
    pub fn new(object: Json<'a>, names: &'static str, compiler: &'c mut Compiler<'a>) -> Self {
        compiler.expect(object, Kind::Object, "an object");
        let always = &["comment", "type", "name"][..if std::mem::take(&mut compiler.reading_node) { 3 } else { 1 }];
        let mut known = Vec::new();
        always.iter().for_each(|key| known.push(join(&[key])));
        Self { compiler, object, names: Scanner::new(names), known }
    }

    #[inline(never)]
    fn find(&mut self, is_required: bool) -> Option<Json<'a>> {
        let mut key = String::new();
        self.names.eat("r#");
        while !self.names.eat(" ") {
            let is_capital = self.names.eat("_");
            let letter = self.names.next()?;
            push_letter(&mut key, if is_capital { letter.to_ascii_uppercase() } else { letter });
        }
        let found = self.object.get(&key);
        if found.is_none() && is_required && self.object.kind() == Kind::Object {
            self.compiler.fault(self.object, &["\"", &key, "\" is missing"]);
        }
        self.known.push(key);
        found.filter(|json| is_required || json.kind() != Kind::Null)
    }

    #[inline(never)]
    pub fn finish(self) {
        let (compiler, known) = (self.compiler, || self.known.iter().map(String::as_str));
        for member in compiler.members(self.object) {
            if !known().any(|key| key == member.key()) && member.key() != "$schema" && !compiler.has_given_up() {
                compiler.complain(member, unknown("key", member.key(), &mut known()));
            }
        }
    }
}

/// Declares a struct that is read from an object, field by field in the order given.
/// After `=>` may come the type of the behaviour that a node's definition turns into, and how.
macro_rules! definition {
    ($(#[$meta:meta])* pub struct $name:ident { $($fields:tt)* } => $behavior:ty, $convert:expr) => {
        $crate::brain::source::definition! { $(#[$meta])* pub struct $name { $($fields)* } }

        impl $crate::brain::nodes::Build for $name {
            fn build<'a>(
                self,
                _: $crate::brain::source::Json<'a>,
                _: &mut $crate::brain::compile::Compiler<'a>,
            ) -> Box<dyn $crate::brain::think::Behavior> {
                let convert: fn(Self) -> $behavior = $convert;
                Box::new(convert(self))
            }
        }
    };
    ($(#[$meta:meta])* pub struct $name:ident { $($(#[$field_meta:meta])* $vis:vis $field:ident: $kind:ty,)* }) => {
        $(#[$meta])*
        #[derive(Default)]
        #[cfg_attr(
            feature = "codegen",
            derive(ts_rs::TS, schemars::JsonSchema),
            ts(rename_all = "camelCase", optional_fields),
            schemars(rename_all = "camelCase", deny_unknown_fields)
        )]
        #[allow(dead_code, reason = "some fields do their work by being read")]
        pub struct $name {
            $($(#[$field_meta])* $vis $field: $kind,)*
        }

        impl $crate::brain::source::Read for $name {
            fn read<'a>(
                json: $crate::brain::source::Json<'a>,
                compiler: &mut $crate::brain::compile::Compiler<'a>,
            ) -> Self {
                #[allow(unused_mut)]
                let mut fields = $crate::brain::source::Fields::new(json, concat!($(stringify!($field), " "),*), compiler);
                let definition = Self { $($field: $crate::brain::source::Field::take(&mut fields),)* };
                fields.finish();
                definition
            }
        }
    };
}
pub(crate) use definition;

/// Declares an enum that is read from one of a few strings. The first is the default.
macro_rules! choice {
    ($(#[$meta:meta])* pub enum $name:ident { $first:ident = $first_text:literal, $($variant:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "codegen", derive(ts_rs::TS, schemars::JsonSchema))]
        pub enum $name {
            #[default]
            #[cfg_attr(feature = "codegen", ts(rename = $first_text), schemars(rename = $first_text))]
            $first,
            $(#[cfg_attr(feature = "codegen", ts(rename = $text), schemars(rename = $text))] $variant,)+
        }

        impl $crate::brain::source::Read for $name {
            fn read<'a>(
                json: $crate::brain::source::Json<'a>,
                compiler: &mut $crate::brain::compile::Compiler<'a>,
            ) -> Self {
                [Self::$first, $(Self::$variant),+][compiler.one_of(json, &[$first_text, $($text),+])]
            }
        }
    };
}
pub(crate) use choice;

/// Says how a compiled type is written, for the TypeScript types and the schema. `shapes` holds the usual ways.
macro_rules! written_as {
    ($name:ty $(where $parameter:ident)? => $shape:ty) => {
        #[cfg(feature = "codegen")]
        const _: () = {
            #[allow(unused_imports)]
            use $crate::brain::source::shapes::*;

            impl$(<$parameter: ts_rs::TS + 'static>)? ts_rs::TS for $name {
                type WithoutGenerics = Self;
                type OptionInnerType = Self;

                fn name(config: &ts_rs::Config) -> String {
                    <$shape as ts_rs::TS>::name(config)
                }

                fn inline(config: &ts_rs::Config) -> String {
                    <$shape as ts_rs::TS>::name(config)
                }

                fn visit_generics(visitor: &mut impl ts_rs::TypeVisitor) {
                    <$shape as ts_rs::TS>::visit_generics(visitor);
                    visitor.visit::<$shape>();
                }
            }

            impl$(<$parameter: schemars::JsonSchema>)? schemars::JsonSchema for $name {
                fn inline_schema() -> bool {
                    true
                }

                fn schema_name() -> std::borrow::Cow<'static, str> {
                    std::any::type_name::<Self>().into()
                }

                fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    generator.subschema_for::<$shape>()
                }
            }
        };
    };
}
pub(crate) use written_as;

impl<T: Read> Read for Vec<T> {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let mut items = Vec::new();
        for item in compiler.items(json) {
            items.push(T::read(item, compiler));
        }
        items
    }
}

/// An object whose keys are the author's own names, in the order written.
pub struct Entries<T>(pub Vec<(Name, T)>);
written_as!(Entries<T> where T => std::collections::BTreeMap<String, T>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Read> Read for Entries<T> {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let mut entries = Vec::new();
        for member in compiler.entries(json) {
            entries.push((compiler.intern_key(member), T::read(member, compiler)));
        }
        Self(entries)
    }
}

impl Read for bool {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        compiler.expect(json, Kind::Boolean, "true or false");
        json.boolean().unwrap_or_default()
    }
}

impl Read for f64 {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        compiler.expect(json, Kind::Number, "a number");
        json.number().unwrap_or_default()
    }
}

/// A value that its node compiles, since its meaning depends on other fields. `SHAPE` says how it is written.
#[derive(Default)]
pub struct Deferred<const SHAPE: u8>;
written_as!(Deferred<0> => AnyExpression);
written_as!(Deferred<1> => FactTest);
written_as!(Deferred<2> => FactValue);
written_as!(Deferred<3> => BooleanExpression);
written_as!(Deferred<4> => NumberExpression);

impl<const SHAPE: u8> Read for Deferred<SHAPE> {
    fn read<'a>(_: Json<'a>, _: &mut Compiler<'a>) -> Self {
        Self
    }
}

/// A string that is kept as a name.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Text(pub Name);
written_as!(Text => String);

impl Read for Text {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        compiler.expect(json, Kind::Text, "a string");
        Self(compiler.intern(json, json.text()))
    }
}
