//! Stored values as a tree with names, which migrations change.
//!
//! A value stays packed in the snapshot's bytes until someone looks inside it. Nothing here fails: what is absent, or of
//! another kind than expected, reads as zero or as empty.

use super::{Input, Schema};

#[derive(Clone, Copy, Default)]
pub(super) enum Form<'a> {
    /// It gets the default of the struct that holds it.
    #[default]
    Missing,
    Packed(&'a Schema<'a>, &'a [u8]),
    /// A boolean too.
    Number(f64),
    /// An array, a tuple or a point too.
    List,
    /// A list of one item or none.
    Option,
    Struct,
    Variant(&'a [u8]),
}

#[derive(Clone, Default)]
pub struct Tree<'a> {
    /// That of the field which this is.
    pub(super) name: &'a [u8],
    pub(super) form: Form<'a>,
    pub(super) parts: Vec<Tree<'a>>,
}

impl<'a> Tree<'a> {
    /// Takes one value from `input`.
    pub fn packed(schema: &'a Schema<'a>, input: &mut Input<'a>) -> Self {
        Self { name: schema.name, form: Form::Packed(schema, schema.take(input)), parts: Vec::new() }
    }

    fn new(form: Form<'a>, parts: Vec<Self>) -> Self {
        Self { name: &[], form, parts }
    }

    /// A number of any type, or a boolean.
    pub fn from_number(number: f64) -> Self {
        Self::new(Form::Number(number), Vec::new())
    }

    /// Unpacks one level. Numbers too wide for an `f64` stay packed.
    #[inline(never)]
    pub(super) fn open(&mut self) {
        let Form::Packed(schema, bytes) = self.form else { return };
        let input = &mut Input::new(bytes);
        self.form = match schema.kind {
            b'b' | b'B' => Form::Number(input.next::<u8>().into()),
            b'u' => Form::Number((input.count().unwrap_or(0) as u32).into()),
            b'i' => Form::Number((input.count().unwrap_or(0) as i32).into()),
            b'U' => Form::Number(input.next::<u32>().into()),
            b'I' => Form::Number(input.next::<i32>().into()),
            b'f' => Form::Number(input.next::<f32>().into()),
            b'd' => Form::Number(input.next()),
            b'q' | b'Q' => return,
            b'p' => {
                (0..2).for_each(|_| self.push(Self::from_number(input.next::<f32>().into())));
                Form::List
            }
            kind => {
                let (holder, count) = schema.enter(input);
                (0..count).for_each(|at| self.push(Self::packed(holder.part(at), input)));
                match kind {
                    b'?' => Form::Option,
                    b'{' => Form::Struct,
                    b'<' => Form::Variant(holder.name),
                    _ => Form::List,
                }
            }
        };
    }

    #[inline(never)]
    fn push(&mut self, part: Self) {
        self.parts.push(part);
    }

    /// A struct's field, which is added if it is not there. The path may have dots: `"schedule.due"`.
    #[inline(never)]
    pub fn field(&mut self, path: &'a str) -> &mut Self {
        path.as_bytes().split(|&letter| letter == b'.').fold(self, Self::child)
    }

    #[inline(never)]
    pub fn child(&mut self, name: &'a [u8]) -> &mut Self {
        self.open();
        self.form = Form::Struct;
        let at = self.parts.iter().position(|part| part.name == name).unwrap_or(self.parts.len());
        if at == self.parts.len() {
            self.push(Self { name, ..Self::default() });
        }
        &mut self.parts[at]
    }

    /// Takes this value out of what holds it.
    #[inline(never)]
    pub fn detach(&mut self) -> Self {
        std::mem::replace(self, Self { name: self.name, ..Self::default() })
    }

    /// Puts another value in the place of this one.
    #[inline(never)]
    pub fn replace(&mut self, value: Self) {
        *self = Self { name: self.name, ..value };
    }

    /// Takes a field out, to put it elsewhere or to drop it on purpose.
    #[inline(never)]
    pub fn take(&mut self, path: &'a str) -> Self {
        self.field(path).detach()
    }

    #[inline(never)]
    pub fn set(&mut self, path: &'a str, value: Self) {
        self.field(path).replace(value);
    }

    /// Renames a field, or moves it to another struct or section.
    #[inline(never)]
    pub fn rename(&mut self, from: &'a str, to: &'a str) {
        let value = self.take(from);
        self.set(to, value);
    }

    /// Those of a list, a tuple or a point, the one of an option if it has one, or the fields of a variant.
    #[inline(never)]
    pub fn items(&mut self) -> &mut Vec<Self> {
        self.open();
        &mut self.parts
    }

    #[inline(never)]
    pub fn number(&mut self) -> f64 {
        self.open();
        if let Form::Number(number) = self.form { number } else { 0.0 }
    }

    /// Whether this is the variant called `name`. A named enum's variants go by their texts.
    #[inline(never)]
    pub fn is(&mut self, name: &str) -> bool {
        self.open();
        matches!(self.form, Form::Variant(own) if own == name.as_bytes())
    }

    /// Whether it holds nothing but zeros, so that nothing is lost with it.
    pub(super) fn is_blank(&mut self) -> bool {
        self.open();
        match self.form {
            Form::Packed(_, bytes) => bytes.iter().all(|&byte| byte == 0),
            Form::Number(number) => number == 0.0,
            Form::Variant(_) => false,
            _ => self.parts.iter_mut().all(|part| part.detach().is_blank()),
        }
    }
}
