//! What the bytes of a stored type hold, known at compile time. Only its text, which snapshots carry, reaches the wasm.
//! docs/reference/formats.md has the grammar of that text.

use std::collections::VecDeque;

use glam::Vec2;

/// The names of types are for `diffWorlds`, and are no part of the text.
#[cfg_attr(not(feature = "codegen"), allow(dead_code, reason = "only code generation reads the names of types"))]
pub enum Layout {
    /// By its letter.
    Primitive(u8),
    Text,
    List(&'static Layout),
    Array(usize, &'static Layout),
    Option(&'static Layout),
    Tuple(&'static [&'static Layout]),
    /// A struct of one unnamed field, which is stored as that field.
    Wrapper(&'static str, &'static Layout),
    Struct(&'static str, &'static [(&'static str, &'static Layout)]),
    /// Each variant's number, name and fields.
    Enum(&'static str, &'static [(usize, &'static str, &'static [&'static Layout])]),
    /// An enum with no fields.
    Names(&'static str, &'static [&'static str]),
}

/// The macros that implement `Stored` implement this too, so the two cannot drift apart.
pub trait Described {
    const LAYOUT: &'static Layout;
    /// That of an item in a `Vec`.
    const IN_LIST: &'static Layout = Self::LAYOUT;
    /// The bytes that every value takes, or 0 if that varies.
    const WIDTH: usize = Self::LAYOUT.width();
    /// The bytes of a struct's fields of fixed width.
    const HEAD: usize = Self::LAYOUT.head().0;
}

/// The bytes of the primitive with this letter, or 0 if they vary or there is none.
pub const fn width_of(letter: u8) -> usize {
    match letter {
        b'b' | b'B' => 1,
        b'U' | b'I' | b'f' => 4,
        b'q' | b'd' | b'p' => 8,
        b'Q' => 16,
        _ => 0,
    }
}

impl Layout {
    const fn width(&self) -> usize {
        match *self {
            Self::Primitive(letter) => width_of(letter),
            Self::Array(length, item) => length * item.width(),
            Self::Wrapper(_, inner) | Self::Tuple(&[inner]) => inner.width(),
            Self::Tuple([first, rest @ ..]) if first.width() > 0 && Self::Tuple(rest).width() > 0 => {
                first.width() + Self::Tuple(rest).width()
            }
            Self::Struct(..) => match self.head() {
                (width, true) => width,
                _ => 0,
            },
            Self::Enum(_, [(_, _, []), rest @ ..]) => Self::Enum("", rest).width(),
            Self::Enum(_, []) | Self::Names(..) => 1,
            _ => 0,
        }
    }

    /// The bytes of a struct's fields of fixed width, and whether those are all.
    const fn head(&self) -> (usize, bool) {
        let Self::Struct(_, mut fields) = *self else { return (0, false) };
        let (mut head, mut is_all) = (0, true);
        while let [(_, field), later @ ..] = fields {
            let width = field.width();
            (head, is_all, fields) = (head + width, is_all && width > 0, later);
        }
        (head, is_all)
    }
}

/// Puts fields in the order in which they are stored.
pub const fn fixed_first<const N: usize>(
    mut fields: [(&'static str, &'static Layout); N],
) -> [(&'static str, &'static Layout); N] {
    let mut at = 1;
    while at < N {
        if fields[at - 1].1.width() == 0 && fields[at].1.width() > 0 {
            fields.swap(at - 1, at);
            at = if at > 1 { at - 1 } else { 1 };
        } else {
            at += 1;
        }
    }
    fields
}

/// The layout of whatever `part` picks out, which spares a macro from naming its type.
pub const fn layout_of<Whole, Part: Described>(_part: fn(&Whole) -> &Part) -> &'static Layout {
    Part::LAYOUT
}

/// Writes text at compile time. It only counts what does not fit, so a first pass with no room finds the length.
pub struct LayoutText<const ROOM: usize> {
    pub bytes: [u8; ROOM],
    pub length: usize,
}

impl<const ROOM: usize> LayoutText<ROOM> {
    pub const EMPTY: Self = Self { bytes: [0; ROOM], length: 0 };

    const fn letter(&mut self, letter: u8) {
        if self.length < ROOM {
            self.bytes[self.length] = letter;
        }
        self.length += 1;
    }

    pub const fn text(&mut self, text: &str) {
        let mut rest = text.as_bytes();
        while let [letter, later @ ..] = rest {
            self.letter(*letter);
            rest = later;
        }
    }

    pub const fn number(&mut self, number: usize) {
        if number >= 10 {
            self.number(number / 10);
        }
        self.letter(b'0' + (number % 10) as u8);
    }

    const fn tuple(&mut self, mut parts: &[&Layout]) {
        self.text("(");
        while let [part, later @ ..] = parts {
            self.layout(part);
            parts = later;
        }
        self.text(")");
    }

    pub const fn layout(&mut self, layout: &Layout) {
        match *layout {
            Layout::Primitive(letter) => self.letter(letter),
            Layout::Text => self.text("*B"),
            Layout::List(item) => {
                self.text("*");
                self.layout(item);
            }
            Layout::Array(length, item) => {
                self.number(length);
                self.text("#");
                self.layout(item);
            }
            Layout::Option(item) => {
                self.text("?");
                self.layout(item);
            }
            Layout::Tuple(parts) => self.tuple(parts),
            Layout::Wrapper(_, inner) => self.layout(inner),
            Layout::Struct(_, mut fields) => {
                self.text("{");
                while let [(name, field), later @ ..] = fields {
                    self.text(name);
                    self.text(":");
                    self.layout(field);
                    self.text(if later.is_empty() { "}" } else { "," });
                    fields = later;
                }
            }
            Layout::Enum(_, mut variants) => {
                self.text("<");
                let mut next = 0;
                while let [(number, name, fields), later @ ..] = variants {
                    assert!(*number >= next, "list the variants in the order of their numbers");
                    if *number == next {
                        self.text(name);
                        if !fields.is_empty() {
                            self.text(":");
                            self.tuple(fields);
                        }
                        variants = later;
                    }
                    self.text(if variants.is_empty() { ">" } else { "," });
                    next += 1;
                }
            }
            Layout::Names(_, mut names) => {
                self.text("<");
                while let [name, later @ ..] = names {
                    self.text(name);
                    self.text(if later.is_empty() { ">" } else { "," });
                    names = later;
                }
            }
        }
    }
}

macro_rules! primitives {
    ($($name:ty => $letter:literal),+) => {
        $(impl Described for $name {
            const LAYOUT: &'static Layout = &Layout::Primitive($letter);
        })+
    };
}
primitives!(bool => b'b', u8 => b'B', u16 => b'U', usize => b'U', i32 => b'I');
primitives!(u64 => b'q', u128 => b'Q', f32 => b'f', f64 => b'd', Vec2 => b'p');

impl Described for u32 {
    const LAYOUT: &'static Layout = &Layout::Primitive(b'U');
    const IN_LIST: &'static Layout = &Layout::Primitive(b'u');
}

impl Described for String {
    const LAYOUT: &'static Layout = &Layout::Text;
}

impl<T: Described> Described for Vec<T> {
    const LAYOUT: &'static Layout = &Layout::List(T::IN_LIST);
}

impl<T: Described> Described for VecDeque<T> {
    const LAYOUT: &'static Layout = &Layout::List(T::LAYOUT);
}

impl<T: Described> Described for Option<T> {
    const LAYOUT: &'static Layout = &Layout::Option(T::LAYOUT);
}

impl<T: Described> Described for Box<T> {
    const LAYOUT: &'static Layout = T::LAYOUT;
}

impl<T: Described, const N: usize> Described for [T; N] {
    const LAYOUT: &'static Layout = &Layout::Array(N, T::LAYOUT);
}

impl<A: Described, B: Described> Described for (A, B) {
    const LAYOUT: &'static Layout = &Layout::Tuple(&[A::LAYOUT, B::LAYOUT]);
}

/// Implements [`Described`] alone, for a struct whose `Stored` is written by hand and stores these fields in this order.
macro_rules! described {
    ($name:ident $(<$parameter:ident>)? { $($(#[$meta:meta])* $field:ident),+ }) => {
        impl$(<$parameter: $crate::base::codec::Described>)? $crate::base::codec::Described for $name$(<$parameter>)? {
            const LAYOUT: &'static $crate::base::codec::Layout = &$crate::base::codec::Layout::Struct(
                stringify!($name),
                &[$($(#[$meta])* (stringify!($field), $crate::base::codec::layout_of(|whole: &Self| &whole.$field))),+],
            );
        }
    };
}
pub(crate) use described;

/// The layouts of a variant's fields.
macro_rules! variant_layouts {
    ($variant:ident $all:tt $($field:ident)*) => {
        &[$($crate::base::codec::layout_of(|whole: &Self| {
            let Self::$variant $all = whole else { unreachable!() };
            $field
        })),*]
    };
}
pub(crate) use variant_layouts;
