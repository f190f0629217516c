//! The types that put an expression in a definition's field.

use glam::Vec2;

use super::parse::Term;
use super::{Expr, Member, Op, Place, Type};
use crate::base::error::is_point;
use crate::brain::compile::{Compiler, invalid};
use crate::brain::nodes::Child;
use crate::brain::source::{Json, Kind, Read, written_as};

impl<'a> Compiler<'a> {
    /// Compiles a constant or an expression of the `wanted` type.
    pub fn term(&mut self, json: Json<'a>, wanted: Type, may_ask: bool) -> Term {
        self.position = json.position();
        let term = match json.kind() {
            Kind::Text => self.parse(json.text()),
            _ => self.literal(json).ok_or_else(|| invalid(&["expected ", wanted.describe(), " or an expression"])),
        };
        match term {
            Err(error) => self.report(json, error),
            Ok(term) if !term.kind.fits(wanted) => {
                self.fault(json, &["expected ", wanted.describe(), ", not ", term.kind.describe()]);
            }
            Ok(term) if term.asks && !may_ask => {
                self.fault(json, &["a condition that the game answers cannot be used here"])
            }
            Ok(term) => return term,
        }
        self.emit(Op::Constant(0.0), Type::Any, &[])
    }

    /// A test that holds when all of some nodes' tests do, or with `is_all` false, when any does. They are asked in
    /// order. Halving keeps a long list from becoming a deep expression.
    pub fn join_tests(&mut self, nodes: &[Child], is_all: bool) -> Test {
        let op = match *nodes {
            [] => Op::Constant(is_all.into()),
            [only] => return self.program.as_test(only).unwrap_or_default(),
            _ => {
                let (first, second) = nodes.split_at(nodes.len() / 2);
                let (Test(a), Test(b)) = (self.join_tests(first, is_all), self.join_tests(second, is_all));
                if is_all { Op::And(a, b) } else { Op::Or(a, b) }
            }
        };
        Test(self.emit(op, Type::Boolean, &[]).expr)
    }

    /// A test that gives `yes` when `test` holds, and otherwise `no`.
    pub fn map_test(&mut self, test: Test, yes: bool, no: bool) -> Test {
        let always = yes && no;
        let [yes, no] = [yes, no].map(|value| self.emit(Op::Constant(value.into()), Type::Boolean, &[]).expr);
        // An `Or` holds even if `test` throws.
        Test(self.emit(if always { Op::Or(test.0, yes) } else { Op::If(test.0, yes, no) }, Type::Boolean, &[]).expr)
    }

    /// A JSON value as a constant, with a string as a symbol.
    pub fn literal(&mut self, json: Json<'a>) -> Option<Term> {
        let is_point =
            matches!(json.children().len(), 2 | 3) && json.children().iter().all(|axis| axis.kind() == Kind::Number);
        let (op, kind) = match json.kind() {
            Kind::Number => (Op::Constant(json.number()?), Type::Number),
            Kind::Boolean => (Op::Constant(json.boolean()?.into()), Type::Boolean),
            Kind::Text => (Op::Constant(self.library.names.intern(json.text()).ok()?.0.into()), Type::Symbol),
            Kind::Null => (Op::Constant(0.0), Type::Agent),
            _ if is_point && (json.kind() == Kind::List || json.get("x").and(json.get("y")).is_some()) => {
                (Op::Member(Place::Fixed(Waypoint::read(json, self)), Member::Identity), Type::Point)
            }
            _ => return None,
        };
        Some(self.emit(op, kind, &[]))
    }
}

/// A number from zero up that needs no answer from the game.
#[derive(Clone, Copy, Default)]
pub struct Number(pub Expr);
written_as!(Number => NumberExpression);

impl Read for Number {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        if json.number().is_some_and(|value| value < 0.0) {
            compiler.fault(json, &["must not be negative"]);
        }
        Self(compiler.term(json, Type::Number, false).expr)
    }
}

/// Any number. Evaluating it may have to wait for the game.
#[derive(Clone, Copy, Default)]
pub struct Score(pub Expr);
written_as!(Score => NumberExpression);

impl Read for Score {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        Self(compiler.term(json, Type::Number, true).expr)
    }
}

/// A boolean. Evaluating it may have to wait for the game.
#[derive(Clone, Copy, Default)]
pub struct Test(pub Expr);
written_as!(Test => BooleanExpression);

impl Read for Test {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        Self(compiler.term(json, Type::Boolean, true).expr)
    }
}

/// Seconds, drawn evenly between two bounds.
#[derive(Clone, Copy, Default)]
pub struct Duration(pub [Number; 2]);
written_as!(Duration => DurationExpression);

impl Read for Duration {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        if json.kind() != Kind::List {
            return Self([Number::read(json, compiler); 2]);
        }
        match Vec::read(json, compiler)[..] {
            [least, most] => Self([least, most]),
            _ => compiler.refuse(json, &["expected seconds, or [least, most]"]),
        }
    }
}

written_as!(Place => PlaceExpression);

impl Read for Place {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        let faults = compiler.fault_count();
        let term = compiler.term(json, Type::Any, false);
        compiler.as_place(term).unwrap_or_else(|| match compiler.fault_count() == faults {
            true => compiler.refuse(json, &["expected a point, \"target\", \"home\", or a point or agent variable"]),
            false => Self::default(),
        })
    }
}

#[derive(Clone, Copy, Default)]
pub struct Point(pub Vec2);
written_as!(Point => PointLiteral);

impl Read for Point {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        Self(Vec2::read(json, compiler))
    }
}

/// A point, and the height that picks its storey.
#[derive(Clone, Copy, Default)]
pub struct Waypoint(pub Vec2, pub Option<f32>);
written_as!(Waypoint => WaypointLiteral);

impl Waypoint {
    fn read_up_to(axes: usize, json: Json, compiler: &mut Compiler) -> Self {
        let axis = |key, position| {
            let axis = if json.kind() == Kind::List { json.children().get(position) } else { json.get(key) };
            axis.and_then(|axis| axis.number()).map_or(f32::NAN, |value| value as f32)
        };
        let (point, count) = (Vec2::new(axis("x", 0), axis("y", 1)), json.children().len());
        let height = (count == 3).then(|| axis("height", 2));
        if count > axes || !is_point(point) || !is_point(Vec2::splat(height.unwrap_or(0.0))) {
            return compiler.refuse(json, &["expected a point: [x, y] or {\"x\": x, \"y\": y}, each within 16000000"]);
        }
        Self(point, height)
    }
}

impl Read for Waypoint {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        Self::read_up_to(3, json, compiler)
    }
}

impl Read for Vec2 {
    fn read<'a>(json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        Waypoint::read_up_to(2, json, compiler).0
    }
}
