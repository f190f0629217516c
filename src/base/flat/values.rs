//! How numbers, points, strings and containers lie in registers.

use std::ops::RangeInclusive;

use glam::Vec2;

use super::{Argument, Arguments, Field, Flat, Shape, Sink};
use crate::base::handle::Handle;

/// The low 32 bits of a whole number. `as` would saturate, which in wasm 1.0 takes a call.
#[inline(always)]
fn word(number: f64) -> u32 {
    const SHIFTS_OUT_FRACTIONS: f64 = (3u64 << 51) as f64;
    (number + SHIFTS_OUT_FRACTIONS).to_bits() as u32
}

/// Implements both traits for a type whose lists cross as they lie in memory.
macro_rules! plain_data {
    ($name:ty, $shape:ident, |$value:ident| [$($written:expr),+], |$registers:ident, $arguments:tt| $read:expr) => {
        impl $crate::base::flat::Flat for $name {
            const SHAPE: $crate::base::flat::Shape = $crate::base::flat::Shape::$shape;

            #[inline(always)]
            fn put(&self, out: &mut impl $crate::base::flat::Sink) {
                let $value = *self;
                $(out.number(f64::from($written));)+
            }

            fn put_list(items: &[Self], out: &mut impl $crate::base::flat::Sink) {
                out.bytes(items.len(), bytemuck::cast_slice(items));
            }
        }

        impl<'a> $crate::base::flat::Argument<'a> for $name {
            #[inline(always)]
            fn take($registers: &[f64], $arguments: &'a $crate::base::flat::Arguments) -> Self {
                $read
            }

            fn take_list(list: usize, arguments: &'a $crate::base::flat::Arguments) -> &'a [Self] {
                arguments.items(list)
            }
        }
    };
}
pub(crate) use plain_data;

plain_data!(f64, Number, |value| [value], |registers, _| registers[0]);
plain_data!(f32, Float, |value| [value], |registers, _| registers[0] as f32);
plain_data!(u8, Byte, |value| [value], |registers, _| word(registers[0]) as u8);
plain_data!(u32, Count, |value| [value], |registers, _| word(registers[0]));
plain_data!(i32, Integer, |value| [value], |registers, _| word(registers[0]) as i32);
plain_data!(Handle, Handle, |value| [value.0], |registers, _| Self(word(registers[0])));
plain_data!(Vec2, Point, |at| [at.x, at.y], |registers, _| Self::new(registers[0] as f32, registers[1] as f32));
plain_data!([i32; 2], Cell, |at| [at[0], at[1]], |registers, _| [word(registers[0]) as i32, word(registers[1]) as i32]);

/// Implements both traits for a type that is one register.
macro_rules! one_register {
    ($name:ty, $shape:expr, |$value:ident| $written:expr, |$number:ident: $read_as:ty| $read:expr) => {
        impl $crate::base::flat::Flat for $name {
            const SHAPE: $crate::base::flat::Shape = $shape;

            #[inline(always)]
            fn put(&self, out: &mut impl $crate::base::flat::Sink) {
                let $value = *self;
                out.number($written);
            }
        }

        impl $crate::base::flat::Argument<'_> for $name {
            #[inline(always)]
            fn take(registers: &[f64], arguments: &$crate::base::flat::Arguments) -> Self {
                let $number: $read_as = $crate::base::flat::Argument::take(registers, arguments);
                $read
            }
        }
    };
}
pub(crate) use one_register;

one_register!(bool, Shape::Flag, |value| u8::from(value).into(), |number: f64| number == 1.0);
one_register!(usize, Shape::Count, |value| value as f64, |number: u32| number as usize);
// A seed. Whole ones mean the same as they do natively, and fractions such as Math.random() still all differ.
one_register!(u64, Shape::Number, |value| value as f64, |seed: f64| match seed == seed.floor() {
    true => seed as i64 as u64,
    false => seed.to_bits(),
});

impl Flat for () {
    const SHAPE: Shape = Shape::NOTHING;

    fn put(&self, _: &mut impl Sink) {}
}

impl<const N: usize> Flat for [f64; N] {
    const SHAPE: Shape = Shape::Numbers(N);

    fn put(&self, out: &mut impl Sink) {
        self.iter().for_each(|&number| out.number(number));
    }
}

impl<const N: usize> Argument<'_> for [f64; N] {
    fn take(registers: &[f64], _: &Arguments) -> Self {
        registers.first_chunk().copied().unwrap_or([0.0; N])
    }
}

impl Flat for &str {
    const SHAPE: Shape = Shape::Name;

    fn put(&self, out: &mut impl Sink) {
        out.text(self);
    }
}

impl<'a> Argument<'a> for &'a str {
    #[inline(always)]
    fn take(registers: &[f64], arguments: &'a Arguments) -> Self {
        arguments.string(word(registers[0]) as usize)
    }
}

impl Flat for String {
    const SHAPE: Shape = Shape::Text;

    fn put(&self, out: &mut impl Sink) {
        out.text(self);
    }
}

impl<T: Flat> Flat for &[T] {
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn put(&self, out: &mut impl Sink) {
        T::put_list(self, out);
    }
}

impl<'a, T: Argument<'a> + Copy> Argument<'a> for &'a [T] {
    #[inline(always)]
    fn take(registers: &[f64], arguments: &'a Arguments) -> Self {
        if registers[0].is_nan() { &[] } else { T::take_list(word(registers[0]) as usize, arguments) }
    }
}

impl<T: Flat> Flat for Vec<T> {
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn put(&self, out: &mut impl Sink) {
        T::put_list(self, out);
    }
}

impl<'a, T: Argument<'a> + Copy + 'a> Argument<'a> for Vec<T> {
    fn take(registers: &[f64], arguments: &'a Arguments) -> Self {
        <&[T]>::take(registers, arguments).to_vec()
    }
}

impl<T: Flat> Flat for Option<T> {
    const SHAPE: Shape = Shape::Optional(&T::SHAPE);

    #[inline(always)]
    fn put(&self, out: &mut impl Sink) {
        match self {
            Some(value) => value.put(out),
            None if const { matches!(T::SHAPE, Shape::Handle) } => out.number(0.0),
            None => out.nothing(T::SPAN),
        }
    }
}

/// A handle of 0 is none too. That lets an update take one away.
impl<'a, T: Argument<'a>> Argument<'a> for Option<T> {
    #[inline(always)]
    fn take(registers: &[f64], arguments: &'a Arguments) -> Self {
        let is_none = registers[0].is_nan() || const { matches!(T::SHAPE, Shape::Handle) } && registers[0] == 0.0;
        if is_none { None } else { Some(T::take(registers, arguments)) }
    }
}

impl<A: Flat, B: Flat> Flat for (A, B) {
    const SHAPE: Shape =
        Shape::Record("", &[Field { name: "0", shape: A::SHAPE }, Field { name: "1", shape: B::SHAPE }]);

    fn put(&self, out: &mut impl Sink) {
        self.0.put(out);
        self.1.put(out);
    }
}

impl<'a, A: Argument<'a>, B: Argument<'a>> Argument<'a> for (A, B) {
    fn take(registers: &[f64], arguments: &'a Arguments) -> Self {
        (A::take(registers, arguments), B::take(&registers[A::SPAN..], arguments))
    }
}

impl Flat for RangeInclusive<f32> {
    const SHAPE: Shape = <(f32, f32)>::SHAPE;

    fn put(&self, out: &mut impl Sink) {
        (*self.start(), *self.end()).put(out);
    }
}

impl Argument<'_> for RangeInclusive<f32> {
    fn take(registers: &[f64], _: &Arguments) -> Self {
        registers[0] as f32..=registers[1] as f32
    }
}

impl<T: Flat> Flat for &T {
    const SHAPE: Shape = T::SHAPE;

    fn put(&self, out: &mut impl Sink) {
        T::put(self, out);
    }
}
