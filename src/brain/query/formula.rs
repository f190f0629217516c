//! Scores and filters that come down to a few numbers, which are worked out once for all of a query's candidates.
//!
//! With `d` a candidate's distance from some point, and `f` its radius or one of its variables, the score must be
//!
//! ```text
//! (WEIGHT × f + SLOPE × d + BASE) / (FALLOFF × d + OFFSET)
//! ```
//!
//! and a test must compare `factor × f` with a limit. The nearest, the weakest and the largest for its distance all fit.

use crate::brain::compile::Compiler;
use crate::brain::expr::{Binary, EQUAL, Expr, GREATER, LESS, Member, Op, Place, Type, UNORDERED, Unary};
use crate::brain::tactics::Function;

/// Positions among a formula's numbers. From `TESTS`, each test has a factor and a limit.
pub const WEIGHT: usize = 0;
pub const SLOPE: usize = 1;
pub const BASE: usize = 2;
pub const FALLOFF: usize = 3;
pub const OFFSET: usize = 4;
pub const TESTS: usize = 5;
pub const MAX_TESTS: usize = 2;

pub type Numbers = [f64; TESTS + 2 * MAX_TESTS];

/// Those of a formula that scores everyone alike.
pub const NO_NUMBERS: Numbers = [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0];

#[derive(Default)]
pub struct Formula {
    /// Those that are constant, and the expressions for the others.
    pub numbers: Numbers,
    pub inputs: Vec<(usize, Expr)>,
    /// For each test, the orders that pass.
    pub tests: Vec<u8>,
    /// What `f` is.
    pub feature: Option<Member>,
    /// Where `d` is measured from.
    pub origin: Option<Place>,
    pub has_score: bool,
    /// The part of the filter that the tests do not cover.
    pub rest: Option<Expr>,
    /// Nothing is left to evaluate.
    pub is_whole: bool,
}

/// What multiplies `f`, what multiplies `d`, and what is added. `None` is 0.
type Linear = [Option<Expr>; 3];

struct Reducer<'c, 'a> {
    compiler: &'c mut Compiler<'a>,
    formula: Formula,
}

impl Formula {
    /// One that leaves everything to the expressions.
    pub fn none(filter: Option<Expr>) -> Self {
        Self { numbers: NO_NUMBERS, rest: filter, ..Self::default() }
    }

    pub fn of(filter: Option<Expr>, score: Option<Expr>, compiler: &mut Compiler) -> Self {
        let mut reducer = Reducer { compiler, formula: Self::none(None) };
        if reducer.take_score(score).is_none() {
            reducer.formula = Self::none(None);
        }
        filter.inspect(|&filter| reducer.take_filter(filter));
        Self { is_whole: reducer.formula.has_score && reducer.formula.rest.is_none(), ..reducer.formula }
    }
}

impl Reducer<'_, '_> {
    fn take_score(&mut self, score: Option<Expr>) -> Option<()> {
        self.formula.has_score = true;
        let Some(score) = score else {
            (self.formula.numbers[SLOPE], self.formula.origin) = (-1.0, Some(Place::Me));
            return Some(());
        };
        let mut numerator = score;
        if let Op::Binary(Binary::Divide, above, below) = self.compiler.op(score) {
            let [None, falloff, offset] = self.linear(below)? else { return None };
            self.put(FALLOFF, falloff);
            self.put(OFFSET, offset);
            numerator = above;
        }
        for (position, number) in [WEIGHT, SLOPE, BASE].into_iter().zip(self.linear(numerator)?) {
            self.put(position, number);
        }
        Some(())
    }

    fn take_filter(&mut self, filter: Expr) {
        let is_taken = match self.compiler.op(filter) {
            Op::And(first, second) => return [first, second].into_iter().for_each(|part| self.take_filter(part)),
            Op::Compare(orders, left, right) => {
                let mirrored = orders & (UNORDERED | EQUAL) | (orders & LESS) << 1 | (orders & GREATER) >> 1;
                self.take_test(orders, left, right).or_else(|| self.take_test(mirrored, right, left)).is_some()
            }
            _ => false,
        };
        if !is_taken {
            self.formula.rest = Some(self.formula.rest.map_or(filter, |earlier| self.emit(Op::And(earlier, filter))));
        }
    }

    /// Only a test that is worked out just as it is written, so that rounding decides nothing.
    fn take_test(&mut self, orders: u8, varying: Expr, limit: Expr) -> Option<()> {
        let position = TESTS + 2 * self.formula.tests.len();
        (position < self.formula.numbers.len() && !self.compiler.varies(limit)).then_some(())?;
        let (factor, feature) = match self.compiler.op(varying) {
            Op::Binary(Binary::Multiply, a, b) if !self.compiler.varies(a) => (a, b),
            Op::Binary(Binary::Multiply, a, b) if !self.compiler.varies(b) => (b, a),
            _ => (self.emit(Op::Constant(1.0)), varying),
        };
        self.take_feature(feature)?;
        self.put(position, Some(factor));
        self.put(position + 1, Some(limit));
        self.formula.tests.push(orders);
        Some(())
    }

    fn take_feature(&mut self, expr: Expr) -> Option<()> {
        let Op::Member(Place::Candidate, member @ (Member::Radius | Member::Variable(_))) = self.compiler.op(expr)
        else {
            return None;
        };
        (*self.formula.feature.get_or_insert(member) == member).then_some(())
    }

    fn take_origin(&mut self, origin: Place) -> Option<()> {
        let is_same = matches!((self.formula.origin.replace(origin), origin), (None, _) | (Some(Place::Me), Place::Me));
        (is_same && !self.compiler.place_varies(origin)).then_some(())
    }

    fn linear(&mut self, expr: Expr) -> Option<Linear> {
        if !self.compiler.varies(expr) {
            return Some([None, None, Some(expr)]);
        }
        let (zero, one) = (self.emit(Op::Constant(0.0)), Some(self.emit(Op::Constant(1.0))));
        let (terms, binary, other) = match self.compiler.op(expr) {
            Op::Member(Place::Candidate, Member::Distance) => {
                return self.take_origin(Place::Me).and(Some([None, one, None]));
            }
            Op::Function(function) => {
                let (Function::Distance(Place::Candidate, origin) | Function::Distance(origin, Place::Candidate)) =
                    self.compiler.program.functions[function as usize]
                else {
                    return None;
                };
                return self.take_origin(origin).and(Some([None, one, None]));
            }
            Op::Unary(Unary::Negate, a) => ([None; 3], Binary::Subtract, self.linear(a)?),
            Op::Binary(binary @ (Binary::Add | Binary::Subtract), a, b) => (self.linear(a)?, binary, self.linear(b)?),
            Op::Binary(Binary::Multiply, a, b) if !self.compiler.varies(a) => {
                (self.linear(b)?, Binary::Multiply, [Some(a); 3])
            }
            Op::Binary(binary @ (Binary::Multiply | Binary::Divide), a, b) if !self.compiler.varies(b) => {
                (self.linear(a)?, binary, [Some(b); 3])
            }
            _ => return self.take_feature(expr).and(Some([one, None, None])),
        };
        let is_sum = matches!(binary, Binary::Add | Binary::Subtract);
        Some([0, 1, 2].map(|at| match (terms[at], other[at]) {
            (Some(a), Some(b)) => Some(self.fold(binary, a, b)),
            (None, Some(b)) if binary == Binary::Subtract => Some(self.fold(binary, zero, b)),
            (a, b) => a.or(b.filter(|_| is_sum)),
        }))
    }

    fn fold(&mut self, binary: Binary, a: Expr, b: Expr) -> Expr {
        match (self.compiler.op(a), self.compiler.op(b)) {
            (Op::Constant(a), Op::Constant(b)) => self.emit(Op::Constant(binary.apply(a, b))),
            _ => self.emit(Op::Binary(binary, a, b)),
        }
    }

    fn emit(&mut self, op: Op) -> Expr {
        self.compiler.emit(op, Type::Number, &[]).expr
    }

    fn put(&mut self, position: usize, number: Option<Expr>) {
        match number.map(|expr| (expr, self.compiler.op(expr))) {
            None => self.formula.numbers[position] = 0.0,
            Some((_, Op::Constant(value))) if value.is_finite() => self.formula.numbers[position] = value,
            Some((expr, _)) => self.formula.inputs.push((position, expr)),
        }
    }
}
