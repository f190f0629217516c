//! Declaring how a struct or an enum is stored.

use super::{Described, Input, Output, Stored};

// A field goes through the first two of these if its width is fixed, and through the others if not. Once they are inlined,
// `at` is a constant.

#[inline(always)]
pub fn pack_field<T: Stored + Described>(field: &T, bytes: &mut [u8], at: &mut usize) {
    if T::WIDTH > 0 {
        field.pack(&mut bytes[*at..][..T::WIDTH]);
        *at += T::WIDTH;
    }
}

#[inline(always)]
pub fn unpack_field<T: Stored + Described>(field: &mut T, bytes: &[u8], at: &mut usize) -> bool {
    *at += T::WIDTH;
    T::WIDTH == 0 || field.unpack(&bytes[*at - T::WIDTH..*at])
}

#[inline(always)]
pub fn write_field<T: Stored + Described>(field: &T, out: &mut Output) {
    if T::WIDTH == 0 {
        field.write(out);
    }
}

#[inline(always)]
pub fn read_field<T: Stored + Described>(field: &mut T, input: &mut Input) {
    if T::WIDTH == 0 {
        field.read(input);
    }
}

/// Implements [`Stored`] for a struct. Reading resets the fields after `skip`.
/// Every field must be named, so that a new one cannot be forgotten. After `if` comes a method that must hold of what is
/// read, since a checksum does not stop anyone from editing a snapshot. A field may have a `#[cfg]`.
macro_rules! stored {
    ($name:ident { 0 }) => {
        const _: () = {
            use $crate::base::codec::{Described, Input, Layout, Output, Stored, layout_of};

            impl Described for $name {
                const LAYOUT: &'static Layout = &Layout::Wrapper(stringify!($name), layout_of(|whole: &Self| &whole.0));
            }

            impl Stored for $name {
                fn write(&self, out: &mut Output) {
                    Stored::write(&self.0, out);
                }

                fn read(&mut self, input: &mut Input) {
                    Stored::read(&mut self.0, input);
                }

                #[inline(always)]
                fn pack(&self, bytes: &mut [u8]) {
                    Stored::pack(&self.0, bytes);
                }

                #[inline(always)]
                fn unpack(&mut self, bytes: &[u8]) -> bool {
                    Stored::unpack(&mut self.0, bytes)
                }

                #[inline(always)]
                fn digest(&self) -> u64 {
                    Stored::digest(&self.0)
                }
            }
        };
    };
    (
        $name:ident $(<$parameter:ident>)? { $($(#[$meta:meta])* $field:ident),+ $(,)? }
        $(skip { $($(#[$skipped_meta:meta])* $skipped:ident),+ $(,)? })?
        $(if $is_sound:ident)?
    ) => {
        const _: () = {
            use $crate::base::codec::{self, Described, Input, Layout, Output, Stored};

            impl$(<$parameter: Described>)? Described for $name$(<$parameter>)? {
                const LAYOUT: &'static Layout = &Layout::Struct(
                    stringify!($name),
                    &codec::fixed_first([
                        $($(#[$meta])* (stringify!($field), codec::layout_of(|whole: &Self| &whole.$field))),+
                    ]),
                );
            }

            impl$(<$parameter: Stored + Described + Default>)? $name$(<$parameter>)? {
                #[inline(always)]
                fn finish_reading(&mut self) -> bool {
                    $($($(#[$skipped_meta])* { self.$skipped = Default::default(); })+)?
                    true $(&& self.$is_sound())?
                }
            }

            impl$(<$parameter: Stored + Described + Default>)? Stored for $name$(<$parameter>)? {
                fn write(&self, out: &mut Output) {
                    let Self { $($(#[$meta])* $field: _,)+ $($($(#[$skipped_meta])* $skipped: _,)+)? } = self;
                    if Self::HEAD > 0 {
                        Stored::pack(self, out.add(Self::HEAD));
                    }
                    $($(#[$meta])* codec::write_field(&self.$field, out);)+
                }

                fn read(&mut self, input: &mut Input) {
                    if Self::HEAD > 0 {
                        input.read_head(self);
                    }
                    $($(#[$meta])* codec::read_field(&mut self.$field, input);)+
                    if Self::WIDTH == 0 && !self.finish_reading() {
                        input.fail();
                    }
                }

                fn pack(&self, bytes: &mut [u8]) {
                    let (bytes, at) = (&mut bytes[..Self::HEAD], &mut 0);
                    $($(#[$meta])* codec::pack_field(&self.$field, bytes, at);)+
                }

                fn unpack(&mut self, bytes: &[u8]) -> bool {
                    let (bytes, at, mut is_sound) = (&bytes[..Self::HEAD], &mut 0, true);
                    $($(#[$meta])* { is_sound &= codec::unpack_field(&mut self.$field, bytes, at); })+
                    is_sound && (Self::WIDTH == 0 || self.finish_reading())
                }

                fn digest(&self) -> u64 {
                    let mut sum = 0;
                    $(
                        sum = codec::stir(sum, 0);
                        $(#[$meta])* { sum = sum.wrapping_add(Stored::digest(&self.$field)); }
                    )+
                    codec::halved(sum)
                }

                #[cfg(feature = "replay")]
                fn digest_stripe(&self, stripe: codec::Stripe) -> u64 {
                    let mut sum = 0;
                    $($(#[$meta])* { sum = codec::stir(sum, Stored::digest_stripe(&self.$field, stripe)); })+
                    codec::halved(sum)
                }
            }
        };
    };
}
pub(crate) use stored;

/// Implements [`Stored`] for an enum whose variants hold unnamed fields, or none. Their numbers rise, and stay below 128.
macro_rules! stored_enum {
    ($name:ident { $($(#[$meta:meta])* $number:literal => $variant:ident $(($($field:ident),+))?),+ $(,)? }) => {
        #[allow(unused_variables, irrefutable_let_patterns)]
        const _: () = {
            use $crate::base::codec::{self, Described, Input, Layout, Output, Stored};

            impl Described for $name {
                const LAYOUT: &'static Layout = &Layout::Enum(
                    stringify!($name),
                    &[$($(#[$meta])* (
                        $number,
                        stringify!($variant),
                        codec::variant_layouts!($variant ($($($field),+)?) $($($field)+)?),
                    )),+],
                );
            }

            impl Stored for $name {
                #[inline(never)]
                fn write(&self, out: &mut Output) {
                    Stored::pack(self, out.add(1));
                    match self {
                        $($(#[$meta])* Self::$variant $(($($field),+))? => { $($(Stored::write($field, out);)+)? })+
                    }
                }

                #[inline(never)]
                fn read(&mut self, input: &mut Input) {
                    match input.byte() {
                        $($(#[$meta])* Some($number) => {
                            $($(let $field = input.next();)+)?
                            *self = Self::$variant $(($($field),+))?;
                        })+
                        Some(_) => input.fail(),
                        None => {}
                    }
                }

                #[inline(always)]
                fn pack(&self, bytes: &mut [u8]) {
                    bytes[0] = match self {
                        $($(#[$meta])* Self::$variant { .. } => $number,)+
                    };
                }

                /// Only an enum without fields has a fixed width.
                #[inline(always)]
                fn unpack(&mut self, bytes: &[u8]) -> bool {
                    *self = match bytes[0] {
                        $($(#[$meta])* $number => {
                            $($(let $field = Default::default();)+)?
                            Self::$variant $(($($field),+))?
                        })+
                        _ => return false,
                    };
                    true
                }

                fn digest(&self) -> u64 {
                    match self {
                        $($(#[$meta])* Self::$variant $(($($field),+))? => {
                            let sum = $number;
                            $($(let sum = codec::stir(sum, Stored::digest($field));)+)?
                            sum
                        })+
                    }
                }
            }
        };
    };
}
pub(crate) use stored_enum;
