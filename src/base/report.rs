//! What inspection hands out: plain records, declared once with [`reported!`].
//!
//! The declaration gives the Rust type, its serde form, its TypeScript type, and the JSON in which it crosses to
//! `js/debug`. The wasm writes that JSON here, since serde would cost it 75 KB.

use glam::Vec2;

use super::text::{append, join, push_letter, write_string};

pub trait Report {
    fn write_json(&self, out: &mut String);

    fn to_json(&self) -> String {
        let mut text = String::new();
        self.write_json(&mut text);
        text
    }
}

/// Declares records, or enums that appear as strings. A field after `optional` is left out while it is `None`.
macro_rules! reported {
    ($(
        $(#[$meta:meta])*
        pub struct $name:ident { $($(#[$field_meta:meta])* $field:ident: $kind:ty,)+ }
        $(optional { $(#[$optional_meta:meta])* $optional:ident: $optional_kind:ty, })?
    )+) => {$(
        $(#[$meta])*
        #[derive(Clone, Debug, Default, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
        #[cfg_attr(feature = "codegen", derive(ts_rs::TS), ts(rename_all = "camelCase"))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[$field_meta])* pub $field: $kind,)+
            $(
                $(#[$optional_meta])*
                #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
                #[cfg_attr(feature = "codegen", ts(optional))]
                pub $optional: Option<$optional_kind>,
            )?
        }

        impl $crate::base::report::Report for $name {
            fn write_json(&self, out: &mut String) {
                let names = concat!($(stringify!($field), " ",)+ $(stringify!($optional), " ")?);
                let values: &[&dyn $crate::base::report::Report] = &[$(&self.$field,)+ $(&self.$optional)?];
                let count = values.len() $(- usize::from(self.$optional.is_none()))?;
                $crate::base::report::write_record(names, &values[..count], out);
            }
        }
    )+};
    ($($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)+ })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[cfg_attr(feature = "codegen", derive(ts_rs::TS))]
        #[non_exhaustive]
        pub enum $name {
            $(
                $(#[$variant_meta])*
                #[cfg_attr(feature = "serde", serde(rename = $text))]
                #[cfg_attr(feature = "codegen", ts(rename = $text))]
                $variant,
            )+
        }

        impl $crate::base::report::Report for $name {
            fn write_json(&self, out: &mut String) {
                $crate::base::text::write_string([$($text),+][*self as usize], out);
            }
        }
    )+};
}
pub(crate) use reported;

reported! {
    /// A place in the world.
    pub struct Position {
        /// Along the first axis.
        x: f64,
        /// Along the second.
        y: f64,
    }
}

impl From<Vec2> for Position {
    fn from(point: Vec2) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

/// `names` are the fields' Rust names, each followed by a space. Their camel-case forms are the keys.
#[inline(never)]
pub fn write_record(names: &str, values: &[&dyn Report], out: &mut String) {
    let mut names = names.as_bytes().split(|&letter| letter == b' ');
    for (position, value) in values.iter().enumerate() {
        out.push_str(if position == 0 { "{\"" } else { ",\"" });
        let mut last = b' ';
        let name = names.next().unwrap_or_default();
        for &letter in name.strip_prefix(b"r#").unwrap_or(name) {
            if letter != b'_' {
                out.push(if last == b'_' { letter.to_ascii_uppercase() } else { letter }.into());
            }
            last = letter;
        }
        out.push_str("\":");
        value.write_json(out);
    }
    out.push('}');
}

/// The fewest digits that read back as `number`, which must be finite.
pub fn number_text(number: impl ryu::Float) -> String {
    let mut buffer = ryu::Buffer::new();
    let text = buffer.format_finite(number);
    join(&[text.strip_suffix(".0").unwrap_or(text)])
}

/// JSON has no infinity, but a parser takes a number that is too large for one.
fn write_number(number: impl ryu::Float + Into<f64>, out: &mut String) {
    match number.into() {
        f64::INFINITY => out.push_str("1e999"),
        f64::NEG_INFINITY => out.push_str("-1e999"),
        wide if wide.is_nan() => out.push_str("null"),
        _ => out.push_str(ryu::Buffer::new().format_finite(number)),
    }
}

impl Report for f32 {
    fn write_json(&self, out: &mut String) {
        write_number(*self, out);
    }
}

macro_rules! as_doubles {
    ($($kind:ty),+) => {
        $(impl Report for $kind {
            fn write_json(&self, out: &mut String) {
                write_number(*self as f64, out);
            }
        })+
    };
}
as_doubles!(f64, u32, i32, usize);

impl Report for bool {
    fn write_json(&self, out: &mut String) {
        append(out, &[if *self { "true" } else { "false" }]);
    }
}

impl Report for String {
    fn write_json(&self, out: &mut String) {
        write_string(self, out);
    }
}

impl<T: Report> Report for Option<T> {
    fn write_json(&self, out: &mut String) {
        match self {
            Some(value) => value.write_json(out),
            None => append(out, &["null"]),
        }
    }
}

impl<T: Report> Report for Vec<T> {
    fn write_json(&self, out: &mut String) {
        push_letter(out, '[');
        for (position, item) in self.iter().enumerate() {
            append(out, &[if position == 0 { "" } else { "," }]);
            item.write_json(out);
        }
        push_letter(out, ']');
    }
}
