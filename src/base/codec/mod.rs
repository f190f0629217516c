//! The byte form of values, for snapshots and hashes.
//!
//! Serde does the same in several times the code, and the wasm has a size limit. Here a field costs one call in each direction:
//! reading overwrites a value in place, and a fault sets a flag in place of unwinding through every caller.
//!
//! The bytes hold no names. A snapshot says once what `layout` they have. If that is not this build's, it is parsed into a
//! `schema`, the bytes become a `tree` that migrations can change, and `resolve` writes the tree in this build's layout.

mod bytes;
mod layout;
mod resolve;
mod schema;
mod tree;
mod values;

pub use self::bytes::{Input, Output};
pub use self::layout::{Described, Layout, LayoutText, layout_of};
pub(crate) use self::layout::{described, variant_layouts};
pub use self::resolve::{Mismatch, Resolver};
pub use self::schema::{Schema, take_name, take_number};
pub use self::tree::Tree;
use super::hash::fold_bytes;

pub trait Stored {
    fn write(&self, out: &mut Output);

    /// Overwrites all of `self`, and keeps its memory where that saves time. After a fault, it may be left as anything.
    /// A part that falls on a gap in the input stays as it is.
    fn read(&mut self, input: &mut Input);

    /// Numbers override this and the next, since a call for each would take most of a snapshot's time.
    #[inline(always)]
    fn write_list(items: &[Self], out: &mut Output)
    where
        Self: Sized,
    {
        items.iter().for_each(|item| item.write(out));
    }

    #[inline(always)]
    fn read_list(items: &mut Vec<Self>, length: usize, input: &mut Input)
    where
        Self: Sized + Default,
    {
        items.truncate(length);
        let mut at = 0;
        while at < length && input.is_sound {
            if at == items.len() {
                items.push(Self::default());
            }
            items[at].read(input);
            at += 1;
        }
    }
}

#[inline(never)]
pub fn bytes_of(value: &dyn Stored) -> Vec<u8> {
    let mut out = Output::default();
    value.write(&mut out);
    out.finish()
}

#[inline(never)]
pub fn digest(value: &dyn Stored) -> u64 {
    fold_bytes(0, &bytes_of(value))
}

/// Whether numbers that have been read can all be positions in a list of this length.
#[inline(never)]
pub fn are_below(numbers: &[u32], length: usize) -> bool {
    numbers.iter().all(|&number| (number as usize) < length)
}

/// Implements [`Stored`] for a struct, with the fields in the order given. Reading resets those after `skip`.
/// Every field must be named, so that a new one cannot be forgotten. After `if` comes a method that must hold of what is
/// read, since a checksum does not stop anyone from editing a snapshot. A field may have a `#[cfg]`.
macro_rules! stored {
    ($name:ident { 0 }) => {
        impl $crate::base::codec::Described for $name {
            const LAYOUT: &'static $crate::base::codec::Layout = &$crate::base::codec::Layout::Wrapper(
                stringify!($name),
                $crate::base::codec::layout_of(|whole: &Self| &whole.0),
            );
        }

        impl $crate::base::codec::Stored for $name {
            fn write(&self, out: &mut $crate::base::codec::Output) {
                $crate::base::codec::Stored::write(&self.0, out);
            }

            fn read(&mut self, input: &mut $crate::base::codec::Input) {
                $crate::base::codec::Stored::read(&mut self.0, input);
            }
        }
    };
    (
        $name:ident $(<$parameter:ident>)? { $($(#[$meta:meta])* $field:ident),+ $(,)? }
        $(skip { $($(#[$skipped_meta:meta])* $skipped:ident),+ $(,)? })?
        $(if $is_sound:ident)?
    ) => {
        $crate::base::codec::described!($name $(<$parameter>)? { $($(#[$meta])* $field),+ });

        impl$(<$parameter: $crate::base::codec::Stored + Default>)? $crate::base::codec::Stored for $name$(<$parameter>)? {
            fn write(&self, out: &mut $crate::base::codec::Output) {
                let Self { $($(#[$meta])* $field: _,)+ $($($(#[$skipped_meta])* $skipped: _,)+)? } = self;
                $($(#[$meta])* $crate::base::codec::Stored::write(&self.$field, out);)+
            }

            fn read(&mut self, input: &mut $crate::base::codec::Input) {
                $($(#[$meta])* $crate::base::codec::Stored::read(&mut self.$field, input);)+
                $($($(#[$skipped_meta])* { self.$skipped = Default::default(); })+)?
                $(input.require(self.$is_sound());)?
            }
        }
    };
}
pub(crate) use stored;

/// Implements [`Stored`] for an enum whose variants hold unnamed fields, or none. Their numbers rise, and stay below 128.
macro_rules! stored_enum {
    ($name:ident { $($(#[$meta:meta])* $number:literal => $variant:ident $(($($field:ident),+))?),+ $(,)? }) => {
        impl $crate::base::codec::Described for $name {
            #[allow(unused_variables, irrefutable_let_patterns)]
            const LAYOUT: &'static $crate::base::codec::Layout = &$crate::base::codec::Layout::Enum(
                stringify!($name),
                &[$($(#[$meta])* (
                    $number,
                    stringify!($variant),
                    $crate::base::codec::variant_layouts!($variant ($($($field),+)?) $($($field)+)?),
                )),+],
            );
        }

        impl $crate::base::codec::Stored for $name {
            #[inline(never)]
            fn write(&self, out: &mut $crate::base::codec::Output) {
                match self {
                    $($(#[$meta])* Self::$variant $(($($field),+))? => {
                        <u8 as $crate::base::codec::Stored>::write(&$number, out);
                        $($($crate::base::codec::Stored::write($field, out);)+)?
                    })+
                }
            }

            #[inline(never)]
            fn read(&mut self, input: &mut $crate::base::codec::Input) {
                match input.byte() {
                    $($(#[$meta])* Some($number) => {
                        $($(let $field = input.next();)+)?
                        *self = Self::$variant $(($($field),+))?;
                    })+
                    Some(_) => input.fail(),
                    None => {}
                }
            }
        }
    };
}
pub(crate) use stored_enum;
