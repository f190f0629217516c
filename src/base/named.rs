//! Enums that cross to TypeScript as small numbers and appear there as strings.

/// An enum whose variants have names, numbered from zero in the order of `NAMES`.
pub trait Named: Copy + 'static {
    const ALL: &'static [Self];
    const NAMES: &'static [&'static str];
}

/// Declares a [`Named`] enum. Snapshots know a variant by its text, so a new text needs a migration.
macro_rules! named_enum {
    ($(#[$meta:meta])* pub enum $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[non_exhaustive]
        #[repr(u8)]
        pub enum $name {
            $($(#[$variant_meta])* #[cfg_attr(feature = "serde", serde(rename = $text))] $variant,)+
        }

        impl $crate::base::named::Named for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),+];
            const NAMES: &'static [&'static str] = &[$($text),+];
        }

        impl $crate::base::codec::Described for $name {
            const LAYOUT: &'static $crate::base::codec::Layout =
                &$crate::base::codec::Layout::Names(stringify!($name), <Self as $crate::base::named::Named>::NAMES);
        }

        $crate::base::flat::one_register!(
            $name,
            $crate::base::flat::Shape::Choice(<Self as $crate::base::named::Named>::NAMES),
            |value| f64::from(value as u8),
            |number: usize| {
                let all = <Self as $crate::base::named::Named>::ALL;
                *all.get(number).unwrap_or(&all[0])
            }
        );

        impl $crate::base::codec::Stored for $name {
            fn write(&self, out: &mut $crate::base::codec::Output) {
                (*self as u8).write(out);
            }

            fn read(&mut self, input: &mut $crate::base::codec::Input) {
                if let Some(byte) = input.byte() {
                    input.require(self.unpack(&[byte]));
                }
            }

            #[inline(always)]
            fn pack(&self, bytes: &mut [u8]) {
                bytes[0] = *self as u8;
            }

            #[inline(always)]
            fn unpack(&mut self, bytes: &[u8]) -> bool {
                <Self as $crate::base::named::Named>::ALL.get(usize::from(bytes[0])).map(|&own| *self = own).is_some()
            }

            #[inline(always)]
            fn digest(&self) -> u64 {
                *self as u64
            }
        }
    };
}
pub(crate) use named_enum;
