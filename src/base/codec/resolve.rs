//! Writes a tree in this build's layout, matching fields and variants by name, as Avro resolves one schema to another.

use glam::Vec2;

use super::tree::Form;
use super::{Gap, Output, Schema, Stored, Tree};

pub enum Mismatch<'a> {
    /// A field that holds something, or a variant, for which this build has no place.
    Unknown(&'a [u8]),
    /// A value of the wrong kind, or a number out of range.
    Unfit,
}

#[derive(Default)]
pub struct Resolver {
    pub out: Output,
    /// Where a value is missing from `out`. Reading passes over it, and so leaves the default.
    pub gaps: Vec<Gap>,
    /// A gap stands for memory that no byte pays for, so they are limited.
    pub most_gaps: usize,
    /// Whether unknown fields may be dropped whatever they hold.
    pub drops_unknown: bool,
    /// The blank ones that were dropped.
    #[cfg(test)]
    pub dropped: Vec<String>,
}

type Outcome<'a> = Result<(), Mismatch<'a>>;

fn require<'a>(holds: bool) -> Outcome<'a> {
    if holds { Ok(()) } else { Err(Mismatch::Unfit) }
}

impl Resolver {
    pub fn write<'a>(&mut self, mut value: Tree<'a>, schema: &Schema<'a>) -> Outcome<'a> {
        let is_option = match value.form {
            Form::Missing => return self.leave_out(schema),
            Form::Packed(own, bytes) if own.text == schema.text => {
                u8::write_list(bytes, &mut self.out);
                return Ok(());
            }
            Form::Packed(own, _) => own.kind == b'?',
            form => matches!(form, Form::Option),
        };
        if schema.kind == b'?' && !is_option {
            true.write(&mut self.out);
            return self.write(value, schema.part(0));
        }
        value.open();
        let mut count = value.parts.len();
        let holder = match (value.form, schema.kind) {
            (Form::Number(number), kind) => return require(self.write_number(number, kind)),
            (Form::List, b'p') if count == 2 => {
                Vec2::new(value.parts[0].number() as f32, value.parts[1].number() as f32).write(&mut self.out);
                return Ok(());
            }
            (Form::Packed(_, bytes), b'Q') => {
                (0..16).for_each(|at| bytes.get(at).unwrap_or(&0).write(&mut self.out));
                return Ok(());
            }
            (Form::Struct, b'{') => {
                for field in &schema.parts {
                    self.write(value.child(field.name).detach(), field)?;
                }
                return self.drop_rest(value);
            }
            (Form::List | Form::Option, b'*') | (Form::Option, b'?') => {
                self.out.count(count);
                schema
            }
            (Form::List, b'#' | b'(') => schema,
            (Form::Variant(name), b'<') => {
                let number = schema.parts.iter().position(|variant| variant.name == name);
                let number = number.ok_or(Mismatch::Unknown(name))?;
                self.out.count(number);
                &schema.parts[number]
            }
            _ => return Err(Mismatch::Unfit),
        };
        // An array, a tuple or a variant may have grown.
        let is_list = matches!(holder.kind, b'*' | b'?');
        if !is_list {
            count = holder.length.max(holder.parts.len());
        }
        for at in 0..count {
            let item = value.parts.get_mut(at).map(Tree::detach).unwrap_or_default();
            // Lists of bytes are read whole, and can have no gaps.
            require(!(is_list && matches!(item.form, Form::Missing) && holder.part(0).kind == b'B'))?;
            self.write(item, holder.part(at))?;
        }
        self.drop_rest(value)
    }

    /// Refuses to lose what is left in `value`.
    pub fn drop_rest<'a>(&mut self, mut value: Tree<'a>) -> Outcome<'a> {
        for part in value.parts.iter_mut().filter(|_| !self.drops_unknown) {
            #[cfg(test)]
            if !matches!(part.form, Form::Missing) {
                self.dropped.push(String::from_utf8_lossy(part.name).into());
            }
            if !part.is_blank() {
                return Err(Mismatch::Unknown(part.name));
            }
        }
        Ok(())
    }

    /// A gap for each value that is read in one piece.
    fn leave_out<'a>(&mut self, schema: &Schema) -> Outcome<'a> {
        if matches!(schema.kind, b'{' | b'(' | b'#') {
            return (0..schema.length.max(schema.parts.len())).try_for_each(|at| self.leave_out(schema.part(at)));
        }
        // An enum has a width only if it has no fields, and only then is the width asked for.
        self.gaps.push(Gap { at: self.out.bytes().len(), width: schema.width().unwrap_or(1) });
        require(self.gaps.len() <= self.most_gaps)
    }

    /// Returns whether the type can hold it. A float may be rounded.
    fn write_number(&mut self, number: f64, kind: u8) -> bool {
        let (out, whole) = (&mut self.out, number as i64);
        let (least, most) = match kind {
            b'f' | b'd' => {
                if kind == b'f' {
                    (number as f32).write(out)
                } else {
                    number.write(out)
                }
                return true;
            }
            b'b' => (0, 1),
            b'B' => (0, u8::MAX.into()),
            b'u' | b'U' => (0, u32::MAX.into()),
            b'I' => (i32::MIN.into(), i32::MAX.into()),
            b'q' | b'Q' => (0, i64::MAX),
            _ => return false,
        };
        match kind {
            b'b' | b'B' => (whole as u8).write(out),
            b'U' | b'I' => (whole as u32).write(out),
            b'u' => out.count(whole as usize),
            b'q' => (whole as u64).write(out),
            _ => (whole as u128).write(out),
        }
        whole as f64 == number && (least..=most).contains(&whole)
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::{Mismatch, Resolver};
    use crate::base::codec::{Described, Input, LayoutText, Schema, Stored, Tree, bytes_of, stored, stored_enum};

    fn text_of<T: Described>() -> Vec<u8> {
        let mut text = LayoutText::<500>::EMPTY;
        text.layout(T::LAYOUT);
        text.bytes[..text.length].to_vec()
    }

    /// What a build with `New` reads where one with `Old` wrote `old`.
    fn carry<Old, New>(old: Old, migrate: fn(&mut Tree)) -> Result<New, String>
    where
        Old: Stored + Described,
        New: Stored + Described + Default,
    {
        let (texts, bytes) = ([text_of::<Old>(), text_of::<New>()], bytes_of(&old));
        let [from, to] = [0, 1].map(|at| Schema::parse(&mut &texts[at][..]).unwrap());
        let mut tree = Tree::packed(&from, &mut Input::new(&bytes));
        migrate(&mut tree);
        let mut resolver = Resolver { most_gaps: 20, ..Resolver::default() };
        resolver.write(tree, &to).map_err(|mismatch| match mismatch {
            Mismatch::Unknown(name) => String::from_utf8_lossy(name).into_owned(),
            Mismatch::Unfit => "unfit".into(),
        })?;
        let mut input = Input::with_gaps(resolver.out.bytes(), 0, &resolver.gaps);
        let new = input.next();
        assert!(input.is_finished());
        Ok(new)
    }

    #[derive(Default)]
    struct Before {
        hp: u8,
        post: Vec2,
        mood: Mood,
    }
    stored!(Before { hp, post, mood });

    #[derive(Default)]
    enum Mood {
        #[default]
        Calm,
        Angry(u32),
        Asleep,
    }
    stored_enum!(Mood { 0 => Calm, 1 => Angry(a), 2 => Asleep });

    #[derive(Debug, PartialEq)]
    struct After {
        speed: f32,
        mood: Temper,
        post: Option<Vec2>,
        hp: f64,
        marks: (Vec<u32>, Option<u8>),
        fallback: Temper,
    }
    stored!(After { speed, mood, post, hp, marks, fallback });

    impl Default for After {
        fn default() -> Self {
            let marks = (vec![4], Some(5));
            Self { speed: 3.0, mood: Temper::Calm, post: None, hp: 0.0, marks, fallback: Temper::Angry(1, true) }
        }
    }

    #[derive(Debug, PartialEq)]
    enum Temper {
        Angry(u64, bool),
        Calm,
    }
    stored_enum!(Temper { 1 => Angry(a, b), 4 => Calm });

    #[test]
    fn fields_and_variants_go_by_name_numbers_widen_and_what_is_new_gets_the_default_of_its_struct() {
        let old = vec![Before { hp: 200, post: Vec2::X, mood: Mood::Angry(300) }, Before::default()];
        let first = After { hp: 200.0, post: Some(Vec2::X), mood: Temper::Angry(300, false), ..After::default() };
        assert_eq!(carry(old, |_| {}), Ok(vec![first, After { post: Some(Vec2::ZERO), ..After::default() }]));
    }

    #[test]
    fn nothing_is_lost_unless_a_migration_takes_it() {
        #[derive(Debug, Default, PartialEq)]
        struct Less {
            life: u8,
        }
        stored!(Less { life });
        let old = || Before { hp: 9, ..Before::default() };
        assert_eq!(carry::<_, Less>(old(), |_| {}), Err("hp".into()));
        assert_eq!(carry::<_, After>(Before { mood: Mood::Asleep, ..old() }, |_| {}), Err("Asleep".into()));
        assert_eq!(carry::<_, u8>(256u32, |_| {}), Err("unfit".into()));
        assert_eq!(carry::<_, u32>(0.5f32, |_| {}), Err("unfit".into()));
        let migrate = |tree: &mut Tree| {
            tree.rename("hp", "life");
            tree.take("mood");
        };
        assert_eq!(carry(old(), migrate), Ok(Less { life: 9 }));
    }

    #[test]
    fn defaults_cannot_take_memory_out_of_proportion() {
        let old: Vec<_> = (0..6).map(|_| Before::default()).collect();
        assert_eq!(carry::<_, Vec<After>>(old, |_| {}), Err("unfit".into()));
    }

    #[test]
    fn a_schema_that_takes_no_bytes_or_nests_without_end_is_refused() {
        for text in ["*{}", "*()", "*0#u", "#u", "x", "{a:u", &("*".repeat(99) + "u")] {
            assert!(Schema::parse(&mut text.as_bytes()).is_none(), "{text}");
        }
    }
}
