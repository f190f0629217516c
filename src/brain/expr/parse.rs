//! The grammar of expressions, parsed by precedence climbing straight into ops.

use super::{Binary, EQUAL, Expr, GREATER, LESS, Member, Op, Place, Type, UNORDERED, Unary};
use crate::base::error::{Error, ErrorCode, Result, lacking};
use crate::base::names::unknown;
use crate::base::text::{Scanner, join};
use crate::brain::compile::{Compiler, invalid};
use crate::brain::source::parse_number;

/// Bounds both the time and the stack that evaluating takes.
const MAX_OPS: u16 = 500;
const MAX_NESTING: u32 = 64;
/// How much of an expression a message repeats.
const QUOTED_LETTERS: usize = 200;

/// A compiled expression, with what the compiler knows about it.
#[derive(Clone, Copy)]
pub struct Term {
    pub expr: Expr,
    pub kind: Type,
    /// Ops evaluated at most.
    size: u16,
    /// It contains a condition that the game answers.
    pub asks: bool,
}

/// A parameter of a condition or a subtree, which expressions may use by name.
pub struct Binding {
    pub name: String,
    /// `None` if the value is nothing that an expression can use.
    pub term: Option<Term>,
    /// The value as it was written.
    pub json: String,
}

#[derive(Clone, Copy)]
enum Infix {
    Or,
    And,
    Equality(u8),
    Order(u8),
    Arithmetic(Binary),
}

/// Longer tokens come before their prefixes.
const INFIXES: [(&str, u8, Infix); 15] = [
    ("||", 1, Infix::Or),
    ("&&", 2, Infix::And),
    ("===", 3, Infix::Equality(EQUAL)),
    ("!==", 3, Infix::Equality(UNORDERED | LESS | GREATER)),
    ("==", 3, Infix::Equality(EQUAL)),
    ("!=", 3, Infix::Equality(UNORDERED | LESS | GREATER)),
    ("<=", 4, Infix::Order(LESS | EQUAL)),
    (">=", 4, Infix::Order(GREATER | EQUAL)),
    ("<", 4, Infix::Order(LESS)),
    (">", 4, Infix::Order(GREATER)),
    ("+", 5, Infix::Arithmetic(Binary::Add)),
    ("-", 5, Infix::Arithmetic(Binary::Subtract)),
    ("*", 6, Infix::Arithmetic(Binary::Multiply)),
    ("/", 6, Infix::Arithmetic(Binary::Divide)),
    ("%", 6, Infix::Arithmetic(Binary::Remainder)),
];

/// Each with how many numbers it takes, and what it does if that is one.
const FUNCTIONS: [(&str, u8, Option<Unary>); 8] = [
    ("abs", 1, Some(Unary::Abs)),
    ("floor", 1, Some(Unary::Floor)),
    ("ceil", 1, Some(Unary::Ceil)),
    ("sqrt", 1, Some(Unary::Sqrt)),
    ("min", 2, None),
    ("max", 2, None),
    ("clamp", 3, None),
    ("cooldown", 0, None),
];

/// Those of `tactics/functions.rs`.
const PLACE_FUNCTIONS: [&str; 15] = [
    "distance",
    "sees",
    "reaches",
    "danger",
    "velocityX",
    "velocityY",
    "facingX",
    "facingY",
    "enemiesNear",
    "alliesNear",
    "claimants",
    "point",
    "heightOf",
    "intercept",
    "routeLength",
];

impl Compiler<'_> {
    #[inline(never)]
    pub fn emit(&mut self, op: Op, kind: Type, parts: &[Term]) -> Term {
        self.program.ops.push(op);
        #[cfg(feature = "tactics")]
        self.varying.push(
            matches!(op, Op::Member(place, _) if self.place_varies(place))
                || parts.iter().any(|part| self.varies(part.expr)),
        );
        let size = parts.iter().fold(1u16, |size, part| size.saturating_add(part.size));
        let asks = matches!(op, Op::Ask(_)) || parts.iter().any(|part| part.asks);
        Term { expr: Expr(self.program.ops.len() as u32 - 1), kind, size, asks }
    }

    pub fn parse(&mut self, text: &str) -> Result<Term> {
        let mut parser = Parser { text: Scanner::new(text), compiler: self };
        let term = parser.conditional().and_then(|term| match parser.peek() {
            None => {
                #[cfg(feature = "inspection")]
                parser.compiler.note(term.expr, term.kind, "");
                Ok(term)
            }
            Some('=') => Err(invalid(&["use == to compare"])),
            Some(_) => Err(parser.unexpected("an operator")),
        });
        term.map_err(|error| {
            let mut after = Scanner::new(text);
            after.nth(QUOTED_LETTERS - 1);
            invalid(&[error.message(), " (in \"", Scanner::new(text).cut(text.len() - after.rest.len()), "\")"])
        })
    }
}

#[cfg(feature = "tactics")]
impl Compiler<'_> {
    pub fn op(&self, expr: Expr) -> Op {
        self.program.ops[expr.0 as usize]
    }

    /// Whether it differs from one of a query's candidates to the next.
    pub fn varies(&self, expr: Expr) -> bool {
        self.varying[expr.0 as usize]
    }

    #[inline(never)]
    pub fn place_varies(&self, place: Place) -> bool {
        use crate::brain::tactics::Function::{Intercept, Point};
        let Place::Computed(function) = place else { return matches!(place, Place::Candidate) };
        match self.program.functions[function as usize] {
            Point(x, y, height) => self.varies(x) || self.varies(y) || height.is_some_and(|height| self.varies(height)),
            Intercept(place, speed) => self.place_varies(place) || self.varies(speed),
            _ => false,
        }
    }
}

pub struct Parser<'p, 'a> {
    text: Scanner<'p>,
    pub compiler: &'p mut Compiler<'a>,
}

impl<'p> Parser<'p, '_> {
    pub fn peek(&mut self) -> Option<char> {
        self.text.cut_while(char::is_whitespace);
        self.text.peek()
    }

    #[inline(never)]
    pub fn eat(&mut self, token: &str) -> bool {
        self.peek();
        self.text.eat(token)
    }

    fn unexpected(&mut self, wanted: &str) -> Error {
        self.peek();
        invalid(&["expected ", wanted, ", found ", &self.text.describe_next()])
    }

    pub fn require(&mut self, token: &str) -> Result<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&join(&["'", token, "'"]))) }
    }

    /// A name may be in any script, so everything beyond ASCII is a letter but for spaces and full-width punctuation.
    pub fn word(&mut self) -> Result<&'p str> {
        self.peek();
        let is_letter = |letter: char| match letter {
            '\u{2000}'..='\u{3004}' | '\u{ff00}'..='\u{ff20}' | '\u{80}'..='\u{bf}' => false,
            _ => letter.is_ascii_alphanumeric() || letter == '_' || !letter.is_ascii(),
        };
        let word = self.text.cut_while(is_letter);
        if word.is_empty() { Err(self.unexpected("a name or a value")) } else { Ok(word) }
    }

    pub fn combine(&mut self, op: Op, kind: Type, parts: &[Term]) -> Result<Term> {
        let term = self.compiler.emit(op, kind, parts);
        if term.size > MAX_OPS { Err(invalid(&["the expression is over the limit of 500 parts"])) } else { Ok(term) }
    }

    /// Parses something that may contain more expressions, within the limit on nesting.
    pub fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Result<Term>) -> Result<Term> {
        if self.compiler.nesting == MAX_NESTING {
            return Err(invalid(&["the expression is nested over the limit of 64 levels"]));
        }
        self.compiler.nesting += 1;
        let term = parse(self);
        self.compiler.nesting -= 1;
        term
    }

    pub fn conditional(&mut self) -> Result<Term> {
        let test = self.infix(1)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let yes = self.nested(Self::conditional)?;
        self.require(":")?;
        let no = self.nested(Self::conditional)?;
        check("?", &[test], Type::Boolean)?;
        check(":", &[no], yes.kind)?;
        self.combine(Op::If(test.expr, yes.expr, no.expr), yes.kind, &[test, yes, no])
    }

    fn infix(&mut self, least: u8) -> Result<Term> {
        let mut left = self.prefix()?;
        loop {
            self.peek();
            let found = INFIXES.iter().find(|(token, ..)| self.text.clone().eat(token));
            let Some(&(token, level, infix)) = found.filter(|(_, level, _)| *level >= least) else { return Ok(left) };
            self.eat(token);
            let right = self.infix(level + 1)?;
            let compare = |orders| match self.compiler.program.ops[left.expr.0 as usize] {
                Op::Member(Place::Target, Member::Distance) => Op::CompareDistance(orders, right.expr),
                _ => Op::Compare(orders, left.expr, right.expr),
            };
            let (op, operands, kind) = match infix {
                Infix::Or => (Op::Or(left.expr, right.expr), Type::Boolean, Type::Boolean),
                Infix::And => (Op::And(left.expr, right.expr), Type::Boolean, Type::Boolean),
                Infix::Equality(_) if left.kind == Type::Point => {
                    return Err(invalid(&["compare points by .distance"]));
                }
                Infix::Equality(orders) => (compare(orders), left.kind, Type::Boolean),
                Infix::Order(orders) => (compare(orders), Type::Number, Type::Boolean),
                Infix::Arithmetic(op) => (Op::Binary(op, left.expr, right.expr), Type::Number, Type::Number),
            };
            check(token, &[left, right], operands)?;
            left = self.combine(op, kind, &[left, right])?;
        }
    }

    fn prefix(&mut self) -> Result<Term> {
        for (token, unary, kind) in [("!", Unary::Not, Type::Boolean), ("-", Unary::Negate, Type::Number)] {
            if self.eat(token) {
                let operand = self.nested(Self::prefix)?;
                check(token, &[operand], kind)?;
                return self.combine(Op::Unary(unary, operand.expr), kind, &[operand]);
            }
        }
        if self.eat("(") {
            let inner = self.nested(Self::conditional)?;
            return self.require(")").map(|()| inner);
        }
        if let Some((value, length)) = parse_number(self.text.rest.as_bytes()) {
            self.text.cut(length);
            return self.combine(Op::Constant(value), Type::Number, &[]);
        }
        if let Some(text) = self.quoted()? {
            let name = self.compiler.library.names.intern(text)?;
            self.compiler.note_event(text, name);
            return self.combine(Op::Constant(name.0.into()), Type::Symbol, &[]);
        }
        #[cfg(feature = "inspection")]
        let mut written = self.text.clone();
        let word = self.word()?;
        let term = if self.eat("(") { self.call(word) } else { self.name(word) }?;
        #[cfg(feature = "inspection")]
        self.compiler.note(term.expr, term.kind, written.cut(written.rest.len() - self.text.rest.len()));
        Ok(term)
    }

    pub fn quoted(&mut self) -> Result<Option<&'p str>> {
        let Some(quote @ ('\'' | '"')) = self.peek() else { return Ok(None) };
        self.text.next();
        let text = self.text.cut_while(if quote == '"' { |letter| letter != '"' } else { |letter| letter != '\'' });
        self.text.next().map(|_| Some(text)).ok_or_else(|| invalid(&["a quote is never closed"]))
    }

    fn call(&mut self, function: &str) -> Result<Term> {
        #[cfg(feature = "tactics")]
        if let Some(term) = self.place_function(function)? {
            return Ok(term);
        }
        let Some(&(_, count, unary)) = FUNCTIONS.iter().find(|(name, ..)| *name == function) else {
            if PLACE_FUNCTIONS.contains(&function) {
                self.compiler.fault_code = ErrorCode::NotInPreset;
                return Err(lacking(function, "standard"));
            }
            let known = &mut FUNCTIONS.iter().map(|(name, ..)| *name).chain(PLACE_FUNCTIONS);
            return Err(invalid(&[&unknown("function", function, known)]));
        };
        if count == 0 {
            return self.cooldown();
        }
        let mut result = self.nested(Self::conditional)?;
        check(function, &[result], Type::Number)?;
        for position in 1..count {
            self.require(",")?;
            let next = self.nested(Self::conditional)?;
            check(function, &[next], Type::Number)?;
            // clamp(value, low, high) is min(max(value, low), high).
            let binary = if function == "min" || position == 2 { Binary::Min } else { Binary::Max };
            result = self.combine(Op::Binary(binary, result.expr, next.expr), Type::Number, &[result, next])?;
        }
        self.require(")")?;
        unary.map_or(Ok(result), |unary| self.combine(Op::Unary(unary, result.expr), Type::Number, &[result]))
    }
}

fn check(token: &str, operands: &[Term], wanted: Type) -> Result<()> {
    match operands.iter().find(|operand| !operand.kind.fits(wanted)) {
        Some(operand) => Err(invalid(&[token, " needs ", wanted.describe(), ", not ", operand.kind.describe()])),
        None => Ok(()),
    }
}
