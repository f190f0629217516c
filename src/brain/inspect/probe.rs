//! Evaluating a brain's expressions without a trace: no work is spent, no alarm is set and the game is not asked.

use super::outline::Outline;
use super::types::{Evaluation, ReadValue, Reading};
use crate::base::names::Name;
use crate::base::report::number_text;
use crate::base::text::join;
use crate::brain::compile::Compiler;
use crate::brain::expr::{Expr, Op, Type};
use crate::brain::source::{Json, Kind};
use crate::brain::think::{Form, Think, UNSLICED};
use crate::mail::Answer;

/// An expression whose value can be reported, and where it is written.
pub struct Note {
    pub node: usize,
    /// Of its field in the definition.
    position: usize,
    expr: Expr,
    kind: Type,
    /// A name or a call within the field. Empty for the field as a whole.
    text: String,
}

impl Compiler<'_> {
    #[inline(never)]
    pub fn note(&mut self, expr: Expr, kind: Type, text: &str) {
        self.program.notes.push(Note { node: self.node, position: self.position, expr, kind, text: join(&[text]) });
    }
}

impl Note {
    fn name(&self) -> &str {
        self.text.trim_ascii()
    }

    /// Constants and arithmetic have values that say nothing which their text does not.
    fn is_telling(&self) -> bool {
        let is_call =
            |function: &str| self.name().strip_prefix(function).is_some_and(|rest| rest.trim_ascii().starts_with('('));
        let is_arithmetic = ["abs", "floor", "ceil", "sqrt", "min", "max", "clamp"].into_iter().any(is_call);
        !(matches!(self.name(), "" | "true" | "false" | "null") || self.kind == Type::Point || is_arithmetic)
    }
}

/// A think that only looks.
pub struct Probe<'p, 't, 's> {
    pub think: &'p mut Think<'t, 's>,
    pub outline: &'t Outline,
}

impl<'t, 's> Think<'t, 's> {
    /// Runs `look`, and then undoes whatever the kernel's rules have noted meanwhile.
    #[inline(always)]
    pub(super) fn probe<T>(&mut self, look: impl FnOnce(&mut Probe<'_, 't, 's>) -> T) -> T {
        let before = (self.ticks, self.is_asking, self.has_thrown, self.mind.alarm, self.inputs);
        let (posted, replies) = (self.mail.posted_count(), self.mind.replies.len());
        let outline = self.library.outline(self.mind.brain);
        let allowance = std::mem::replace(&mut self.allowance, UNSLICED);
        let result = look(&mut Probe { think: self, outline });
        (self.ticks, self.is_asking, self.has_thrown, self.mind.alarm, self.inputs) = before;
        self.allowance = allowance;
        self.mail.take_back(posted);
        self.mind.replies.truncate(replies);
        result
    }
}

impl<'t> Probe<'_, 't, '_> {
    /// `None` if it depends on a question that the game has not answered.
    pub fn value(&mut self, expr: Expr) -> Option<f64> {
        let think = &mut *self.think;
        (think.is_asking, think.has_thrown) = (false, false);
        let value = think.value(expr);
        if !think.is_asking {
            return Some(if think.has_thrown { 0.0 } else { value });
        }
        // Open questions have counted as no. If yes to all of them gives the same, the rest has settled it.
        let replies = think.mind.replies.len();
        for op in &think.program.ops {
            if let Op::Ask(site) = *op {
                think.mind.remember(site, Answer::Success, 0);
            }
        }
        let otherwise = think.value(expr);
        think.mind.replies.truncate(replies);
        (value == otherwise).then_some(value)
    }

    pub fn read(&mut self, expr: Expr, kind: Type) -> Option<ReadValue> {
        self.value(expr).map(|value| match kind {
            Type::Boolean => ReadValue::Boolean(value != 0.0),
            Type::Symbol => ReadValue::Symbol(join(&[self.think.library.names.text(Name(value as u32))])),
            Type::Agent => ReadValue::Agent { agent: value as u32 },
            _ => ReadValue::Number(value),
        })
    }

    /// `notes` are those of one expression. With `is_test`, a variable that no brain declares counts as a boolean.
    fn evaluate(&mut self, text: String, notes: &[usize], is_test: bool) -> Evaluation {
        let mut evaluation = Evaluation { text, ..Evaluation::default() };
        for note in notes.iter().map(|&note| &self.think.program.notes[note]) {
            // A named condition's own expression is noted before the one that uses it.
            if note.text.is_empty() {
                evaluation.value = self.read(note.expr, if is_test { Type::Boolean } else { note.kind });
            } else if note.is_telling() && evaluation.readings.iter().all(|reading| reading.name != note.name()) {
                evaluation
                    .readings
                    .push(Reading { name: join(&[note.name()]), value: self.read(note.expr, note.kind) });
            }
        }
        evaluation
    }

    /// A field of the definition that belongs to `part`.
    pub fn field(&mut self, part: usize, field: Json, is_test: bool) -> Evaluation {
        let mut notes = self.outline.parts[part].notes.clone();
        notes.retain(|&note| self.think.program.notes[note].position == field.position());
        let mut evaluation = self.evaluate(field.describe(), &notes, is_test);
        if field.kind() != Kind::Text {
            evaluation.value = field.number().map(ReadValue::Number).or(field.boolean().map(ReadValue::Boolean));
        }
        evaluation
    }

    /// A part that is nothing but conditions.
    pub fn condition(&mut self, part: usize) -> Evaluation {
        fn gather(outline: &Outline, part: usize, notes: &mut Vec<usize>) {
            outline.parts[part].children.iter().for_each(|&child| gather(outline, child, notes));
            notes.extend_from_slice(&outline.parts[part].notes);
        }
        let mut notes = Vec::new();
        gather(self.outline, part, &mut notes);
        self.evaluate(self.outline.condition_text(part), &notes, true)
    }

    /// The conditions that are written on a node itself: all of it, its `when`, or those that the kernel has made its gate.
    pub fn own_conditions(&mut self, part: usize) -> Vec<Evaluation> {
        let outline = self.outline;
        let children = outline.parts[part].children.iter().copied();
        match (self.think.program.nodes[outline.parts[part].node.index()].form, outline.json(part).given("when")) {
            (Form::Test(_), _) => vec![self.condition(part)],
            (_, Some(when)) => vec![self.field(part, when, true)],
            (Form::Gated(_), None) => {
                children.take_while(|&child| outline.parts[child].is_pure).map(|child| self.condition(child)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The seconds from now until `step`.
    pub fn seconds_until(&self, step: u32) -> f64 {
        (f64::from(step) - f64::from(self.think.scene.now)) / self.think.scene.step_hz
    }
}

impl Evaluation {
    /// One of the kernel's own rules that does not hold, such as `target.exists`.
    pub(crate) fn unmet(text: &str) -> Self {
        Self { text: join(&[text]), value: Some(ReadValue::Boolean(false)), readings: Vec::new() }
    }

    /// The same for a comparison, such as `runs < 3`.
    pub(crate) fn beyond(name: &str, value: f64, operator: &str, limit: f64) -> Self {
        let readings = vec![Reading { name: join(&[name]), value: Some(ReadValue::Number(value)) }];
        Self { readings, ..Self::unmet(&join(&[name, " ", operator, " ", &number_text(limit)])) }
    }
}
