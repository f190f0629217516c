//! The arguments of a call as bytes: a value for each register.

use super::MAX_LOG_BYTES;
use super::signature::{MAX_DEPTH, Register, Signature};
use crate::base::codec::{Input, Output, Stored};
use crate::base::flat::{Arguments, REGISTERS, Sink};
use crate::base::text::join;

// A value starts with a count: one of these, or `WHOLE` plus the value itself. Files hold the numbers.
const NOTHING: usize = 0;
const FLOAT: usize = 1;
const DOUBLE: usize = 2;
const TEXT: usize = 3;
const BYTES: usize = 4;
const ROWS: usize = 5;
const WHOLE: usize = 8;

#[derive(Default)]
pub struct ValueWriter {
    pub out: Output,
    /// Something was left out, since no log could hold it.
    pub has_overflowed: bool,
}

impl ValueWriter {
    #[inline(never)]
    fn list(&mut self, kind: usize, bytes: &[u8]) {
        self.has_overflowed |= self.out.written().len() + bytes.len() > MAX_LOG_BYTES;
        if !self.has_overflowed {
            self.out.count(kind);
            self.out.count(bytes.len());
            u8::write_list(bytes, &mut self.out);
        }
    }
}

impl Sink for ValueWriter {
    fn number(&mut self, number: f64) {
        let (out, whole) = (&mut self.out, number as u32 & 0x7fff_ffff);
        if f64::from(whole).to_bits() == number.to_bits() {
            out.count(WHOLE + whole as usize);
        } else if number.is_nan() {
            out.count(NOTHING);
        } else if f64::from(number as f32) == number {
            (FLOAT as u8, number as f32).write(out);
        } else {
            (DOUBLE as u8, number).write(out);
        }
    }

    fn text(&mut self, text: &str) {
        self.list(TEXT, text.as_bytes());
    }

    fn bytes(&mut self, _: usize, bytes: &[u8]) {
        self.list(BYTES, bytes);
    }

    fn rows(&mut self, count: usize, width: usize, put_row: &dyn Fn(usize, &mut dyn Sink)) {
        [ROWS, count, width].into_iter().for_each(|number| self.out.count(number));
        (0..count).for_each(|row| put_row(row, self));
    }
}

/// Keeps what stands for a result that is one handle or one flag.
pub struct FirstNumber(pub u32);

impl Sink for FirstNumber {
    fn number(&mut self, number: f64) {
        self.0 = number as u32;
    }

    fn text(&mut self, _: &str) {}

    fn bytes(&mut self, _: usize, _: &[u8]) {}

    fn rows(&mut self, _: usize, _: usize, _: &dyn Fn(usize, &mut dyn Sink)) {}
}

/// Fills `arguments` from the bytes of a call with a linked signature. A register that was not recorded holds nothing.
pub fn read_arguments(bytes: &[u8], signature: &Signature, arguments: &mut Arguments) -> Option<()> {
    let mut reader = ValueReader { input: Input::new(bytes), arguments, lists: 0, strings: 0, room: MAX_LOG_BYTES };
    let mut registers = [f64::NAN; REGISTERS];
    reader.read_row(&signature.0.row, signature.0.row.len(), &mut registers, 0)?;
    reader.arguments.registers = registers;
    reader.input.is_finished().then_some(())
}

struct ValueReader<'a> {
    input: Input<'a>,
    arguments: &'a mut Arguments,
    /// How many of each are in use.
    lists: usize,
    strings: usize,
    /// The registers that rows may still take.
    room: usize,
}

impl ValueReader<'_> {
    /// Values that have no names, as in a variant, keep their order.
    fn read_row(&mut self, named: &[Register], count: usize, row: &mut [f64], depth: usize) -> Option<()> {
        let unnamed = Register::default();
        for at in 0..count {
            let (register, place) = named.get(at).map_or((&unnamed, Some(at)), |register| (register, register.place));
            let number = self.read_value(register, depth)?;
            if let Some(place) = place {
                *row.get_mut(place)? = number;
            }
        }
        Some(())
    }

    fn read_value(&mut self, register: &Register, depth: usize) -> Option<f64> {
        let number = match self.input.count()? {
            NOTHING => f64::NAN,
            FLOAT => self.input.next::<f32>().into(),
            DOUBLE => self.input.next(),
            TEXT => {
                self.arguments.set_string(self.strings, join(&[str::from_utf8(self.input.list()?).ok()?]));
                self.strings += 1;
                return Some((self.strings - 1) as f64);
            }
            BYTES => return self.input.list().and_then(|bytes| self.keep_list(bytes)),
            ROWS if depth < MAX_DEPTH => {
                let (count, recorded) = (self.input.length()?, self.input.count()?);
                let width = if register.row.is_empty() { recorded } else { register.width }.max(1);
                self.room = self.room.checked_sub(count.checked_mul(width)?)?;
                let mut rows = vec![f64::NAN; count * width];
                for row in rows.chunks_exact_mut(width) {
                    self.read_row(&register.row, recorded, row, depth + 1)?;
                }
                return self.keep_list(bytemuck::cast_slice(&rows));
            }
            kind => kind.checked_sub(WHOLE)? as f64,
        };
        if register.place.is_some() { register.translate(number) } else { Some(number) }
    }

    fn keep_list(&mut self, bytes: &[u8]) -> Option<f64> {
        let list = Some(self.lists).filter(|&list| list < REGISTERS)?;
        self.arguments.reserve_list(list, bytes.len()).copy_from_slice(bytes);
        self.lists += 1;
        Some(list as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::flat::{Call, Field, Shape};

    fn signature(parameters: &'static [Field]) -> Signature {
        let run = |_: &mut (), _: &Arguments, _: &mut _| Ok(());
        let own =
            Signature::of(&Call { name: "f", is_exported: true, is_input: true, parameters, result: Shape::Flag, run });
        Signature::from_bytes(&own.to_bytes()).unwrap()
    }

    const fn field(name: &'static str, shape: Shape) -> Field {
        Field { name, shape }
    }

    #[test]
    fn a_later_version_finds_arguments_and_words_by_name() {
        const OLD_ROW: Shape = Shape::Record("", &[field("from", Shape::Count), field("to", Shape::Count)]);
        const NEW_ROW: Shape =
            Shape::Record("", &[field("to", Shape::Count), field("weight", Shape::Float), field("from", Shape::Count)]);
        const OLD: &[Field] = &[
            field("gone", Shape::Name),
            field("kind", Shape::Choice(&["slow", "stun", "daze"])),
            field("immune", Shape::Set(&["slow", "stun"])),
            field("at", Shape::Point),
            field("lanes", Shape::List(&OLD_ROW)),
        ];
        const NEW: &[Field] = &[
            field("at", Shape::Spot),
            field("immune", Shape::Set(&["root", "stun", "slow"])),
            field("kind", Shape::Choice(&["stun", "slow"])),
            field("lanes", Shape::List(&NEW_ROW)),
        ];
        let (mut recorded, mut arguments) = (signature(OLD), Arguments::default());
        recorded.link(&signature(NEW));
        let bytes_with = |kind| {
            let mut writer = ValueWriter::default();
            writer.text("x");
            [kind, 1.0, -0.0, 0.1].into_iter().for_each(|number| writer.number(number));
            writer.rows(1, 2, &|_, out| [3.0, 4.0].into_iter().for_each(|number| out.number(number)));
            writer.out.finish()
        };
        assert_eq!(read_arguments(&bytes_with(1.0), &recorded, &mut arguments), Some(()));
        assert_eq!(format!("{:?}", &arguments.registers[..7]), "[-0.0, 0.1, NaN, 4.0, 0.0, 0.0, NaN]");
        assert_eq!(format!("{:?}", arguments.items::<f64>(0)), "[4.0, NaN, 3.0]");
        assert_eq!(read_arguments(&bytes_with(2.0), &recorded, &mut arguments), None);
    }
}
