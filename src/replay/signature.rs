//! The names of a call and of its registers. A file holds them, so that a later version can find each argument its place.

use crate::base::codec::{Input, Output, Stored};
use crate::base::flat::{Call, Field, Shape};
use crate::base::text::{decimal, join};

/// Lists of rows nest no deeper.
pub(super) const MAX_DEPTH: usize = 4;

#[derive(Default)]
pub(super) struct Register {
    /// A path, such as `options.range` or `to.1`.
    name: String,
    /// What its numbers stand for, or in a set its bits.
    words: Vec<String>,
    is_set: bool,
    /// For a list of rows, the registers of one.
    pub row: Vec<Register>,
    /// Where this version has it, the number of each of its words, and the width of a row.
    pub place: Option<usize>,
    numbers: Vec<Option<usize>>,
    pub width: usize,
}

impl Register {
    /// What a recorded number is in this version. `None` if it stands for a word that has gone.
    pub fn translate(&self, number: f64) -> Option<f64> {
        if self.words.is_empty() || number.is_nan() {
            return Some(number);
        }
        if !self.is_set {
            return self.numbers.get(number as usize)?.map(|own| own as f64);
        }
        let mut bits = (0..self.numbers.len().min(32)).filter(|bit| number as u32 >> bit & 1 == 1);
        bits.try_fold(0u32, |set, bit| Some(set | 1 << (self.numbers[bit]? % 32))).map(f64::from)
    }

    /// Finds the places of the registers in its row.
    fn link(&mut self, own: &Self) {
        self.numbers = self.words.iter().map(|word| own.words.iter().position(|own| own == word)).collect();
        self.width = own.row.len();
        for register in &mut self.row {
            register.place = own.row.iter().position(|own| own.name == register.name);
            if let Some(place) = register.place {
                register.link(&own.row[place]);
            }
        }
    }

    fn write(&self, out: &mut Output) {
        self.name.write(out);
        self.words.write(out);
        self.is_set.write(out);
        out.count(self.row.len());
        self.row.iter().for_each(|register| register.write(out));
    }

    fn read(input: &mut Input, depth: usize) -> Option<Self> {
        let mut register = Self { name: input.next(), words: input.next(), is_set: input.next(), ..Self::default() };
        for _ in 0..input.length().filter(|_| depth <= MAX_DEPTH)? {
            register.row.push(Self::read(input, depth + 1)?);
        }
        Some(register)
    }

    /// Adds to its row the registers that a value takes.
    fn add(&mut self, name: &str, shape: &Shape) {
        let mut first = Self { name: join(&[name]), ..Self::default() };
        match *shape {
            Shape::Optional(inner) | Shape::PutBy(_, inner) => return self.add(name, inner),
            Shape::Record(_, fields) => return self.add_fields(&join(&[name, "."]), fields),
            Shape::Choice(words) | Shape::Set(words) => words.iter().for_each(|word| first.words.push(join(&[word]))),
            Shape::Variants(_, variants) => variants.iter().for_each(|one| first.words.push(join(&[one.name]))),
            Shape::List(item) => first.add("", item),
            _ => {}
        }
        first.is_set = matches!(shape, Shape::Set(_));
        self.row.push(first);
        (1..shape.span()).for_each(|at| self.add(&join(&[name, ".", &decimal(at)]), &Shape::Number));
    }

    fn add_fields(&mut self, prefix: &str, fields: &[Field]) {
        fields.iter().for_each(|field| self.add(&join(&[prefix, field.name]), &field.shape));
    }
}

/// A call's name, and a row of registers.
pub struct Signature(pub(super) Register);

impl Signature {
    pub fn of<Receiver>(call: &Call<Receiver>) -> Self {
        let mut whole = Register { name: join(&[call.name]), ..Register::default() };
        whole.add_fields("", call.parameters);
        Self(whole)
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Output::default();
        self.0.write(&mut out);
        out.finish()
    }

    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let input = &mut Input::new(bytes);
        Register::read(input, 0).filter(|_| input.is_finished()).map(Self)
    }

    /// Readies a recorded signature for reading arguments as `own` has them.
    pub fn link(&mut self, own: &Self) {
        self.0.link(&own.0);
    }
}
