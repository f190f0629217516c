//! How the arguments and results of calls cross the boundary: as a row of registers, each holding one `f64`.
//!
//! A type says once, by [`Flat`], which registers it takes. From that come the wasm exports, the shim's typed calls in
//! `js/generated/calls.ts`, and what a replay records. NaN in a register means that nothing was given.
#![cfg_attr(
    not(all(feature = "abi", feature = "replay")),
    allow(dead_code, reason = "only the shim and the recorder run calls in this form")
)]

mod arguments;
mod results;
mod shape;
mod values;

pub use miniwits_macros::{Flat, calls};

pub use self::arguments::Arguments;
pub use self::results::Results;
pub use self::shape::{Field, Shape};
pub(crate) use self::values::{one_register, plain_data};
use super::error::Result;

/// The most that the arguments of one call take, or its result.
pub const REGISTERS: usize = 48;

/// A method that is marked in a `#[calls]` block.
#[allow(dead_code, reason = "each kind of build reads some of the fields")]
pub struct Call<Receiver> {
    pub name: &'static str,
    /// The shim can call it.
    pub is_exported: bool,
    /// It changes the simulation, and so is recorded.
    pub is_input: bool,
    pub parameters: &'static [Field],
    pub result: Shape,
    pub run: Run<Receiver>,
}

/// Reads a method's arguments, calls it, and writes its result.
pub type Run<Receiver> = fn(&mut Receiver, &Arguments, &mut Results) -> Result<()>;

/// Takes the registers of a value, one after another.
pub trait Sink {
    fn number(&mut self, number: f64);

    fn text(&mut self, text: &str);

    /// A list of `count` numbers or points, as they lie in memory.
    fn bytes(&mut self, count: usize, bytes: &[u8]);

    /// A list of anything else: `count` rows of `width` registers.
    fn rows(&mut self, count: usize, width: usize, put_row: &dyn Fn(usize, &mut dyn Sink));

    fn nothing(&mut self, registers: usize) {
        (0..registers).for_each(|_| self.number(f64::NAN));
    }
}

impl Sink for &mut dyn Sink {
    fn number(&mut self, number: f64) {
        (**self).number(number);
    }

    fn text(&mut self, text: &str) {
        (**self).text(text);
    }

    fn bytes(&mut self, count: usize, bytes: &[u8]) {
        (**self).bytes(count, bytes);
    }

    fn rows(&mut self, count: usize, width: usize, put_row: &dyn Fn(usize, &mut dyn Sink)) {
        (**self).rows(count, width, put_row);
    }
}

/// A type that can be written to registers.
pub trait Flat: Sized {
    const SHAPE: Shape;
    /// How many registers it takes.
    const SPAN: usize = Self::SHAPE.span();

    fn put(&self, out: &mut impl Sink);

    fn put_list(items: &[Self], out: &mut impl Sink) {
        out.rows(items.len(), Self::SPAN, &|row, mut out| items[row].put(&mut out));
    }
}

/// One that can be read from them too. Any numbers must give some value: ranges are the methods' to check.
pub trait Argument<'a>: Flat {
    fn take(registers: &[f64], arguments: &'a Arguments) -> Self;

    /// Overwrites the parts that are given.
    #[inline(always)]
    fn update(&mut self, registers: &[f64], arguments: &'a Arguments) {
        if !registers[0].is_nan() {
            *self = Self::take(registers, arguments);
        }
    }

    fn take_list(list: usize, arguments: &'a Arguments) -> &'a [Self]
    where
        Self: Copy,
    {
        arguments.rows(list)
    }
}

/// [`Flat`] behind a pointer, so that every input shares the recorder's code.
pub trait Recorded {
    fn record(&self, out: &mut dyn Sink);
}

impl<T: Flat> Recorded for T {
    fn record(&self, mut out: &mut dyn Sink) {
        self.put(&mut out);
    }
}
