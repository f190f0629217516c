//! The grammar of expressions, parsed by precedence climbing straight into ops.

use super::{Binary, EQUAL, Expr, GREATER, LESS, Op, Type, UNORDERED, Unary};
use crate::base::names::unknown;
use crate::brain::compile::Compiler;
use crate::brain::source::{cut, parse_number};

/// Bounds both the time and the stack that evaluating takes.
const MAX_OPS: u32 = 500;
const MAX_NESTING: u32 = 64;

/// A compiled expression, with what the compiler knows about it.
#[derive(Clone, Copy)]
pub struct Term {
    pub expr: Expr,
    pub kind: Type,
    /// Ops evaluated at most.
    size: u32,
    /// It contains a condition that the game answers.
    pub asks: bool,
}

/// A parameter of a condition or a subtree, which expressions may use by name.
#[derive(Clone)]
pub struct Binding {
    pub name: String,
    /// `None` if the value is nothing that an expression can use.
    pub term: Option<Term>,
    /// The value as it was written.
    pub json: String,
}

pub type Parsed<T> = Result<T, String>;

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

const FUNCTIONS: [(&str, usize); 7] =
    [("abs", 1), ("floor", 1), ("ceil", 1), ("sqrt", 1), ("min", 2), ("max", 2), ("clamp", 3)];

impl Compiler<'_> {
    pub fn emit(&mut self, op: Op, kind: Type, parts: &[Term]) -> Term {
        self.program.ops.push(op);
        let size = parts.iter().fold(1u32, |size, part| size.saturating_add(part.size));
        let asks = matches!(op, Op::Ask(_)) || parts.iter().any(|part| part.asks);
        Term { expr: Expr(self.program.ops.len() as u32 - 1), kind, size, asks }
    }

    pub fn parse(&mut self, text: &str) -> Parsed<Term> {
        let mut parser = Parser { rest: text, compiler: self };
        let term = parser.conditional().and_then(|term| match parser.peek() {
            None => Ok(term),
            Some('=') => Err("use == to compare".into()),
            Some(_) => Err(parser.unexpected("an operator")),
        });
        term.map_err(|problem| [&problem, " (in \"", &text.chars().take(200).collect::<String>(), "\")"].concat())
    }
}

pub struct Parser<'p, 'a> {
    rest: &'p str,
    pub compiler: &'p mut Compiler<'a>,
}

impl<'p> Parser<'p, '_> {
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_start();
        self.rest.chars().next()
    }

    pub fn eat(&mut self, token: &str) -> bool {
        self.peek();
        self.rest.strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn unexpected(&mut self, wanted: &str) -> String {
        let found = self.peek().map_or("the end".into(), |letter| format!("'{letter}'"));
        ["expected ", wanted, ", found ", &found].concat()
    }

    pub fn require(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) { Ok(()) } else { Err(self.unexpected(&["'", token, "'"].concat())) }
    }

    /// A name may be in any script, so everything beyond ASCII is a letter but for spaces and full-width punctuation.
    pub fn word(&mut self) -> Parsed<&'p str> {
        self.peek();
        let is_letter = |letter: char| match letter {
            '\u{2000}'..='\u{3004}' | '\u{ff00}'..='\u{ff20}' | '\u{80}'..='\u{bf}' => false,
            _ => letter.is_ascii_alphanumeric() || letter == '_' || !letter.is_ascii(),
        };
        let after = self.rest.trim_start_matches(is_letter);
        let (word, _) = cut(self.rest, self.rest.len() - after.len());
        self.rest = after;
        if word.is_empty() { Err(self.unexpected("a name or a value")) } else { Ok(word) }
    }

    fn combine(&mut self, op: Op, kind: Type, parts: &[Term]) -> Parsed<Term> {
        let term = self.compiler.emit(op, kind, parts);
        if term.size > MAX_OPS { Err("the expression is over the limit of 500 parts".into()) } else { Ok(term) }
    }

    /// Parses something that may contain more expressions, within the limit on nesting.
    pub fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<Term>) -> Parsed<Term> {
        if self.compiler.nesting == MAX_NESTING {
            return Err("the expression is nested over the limit of 64 levels".into());
        }
        self.compiler.nesting += 1;
        let term = parse(self);
        self.compiler.nesting -= 1;
        term
    }

    fn conditional(&mut self) -> Parsed<Term> {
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

    fn infix(&mut self, least: u8) -> Parsed<Term> {
        let mut left = self.prefix()?;
        loop {
            self.peek();
            let found = INFIXES.iter().find(|(token, ..)| self.rest.starts_with(token));
            let Some(&(token, level, infix)) = found.filter(|(_, level, _)| *level >= least) else { return Ok(left) };
            self.eat(token);
            let right = self.infix(level + 1)?;
            let compare = |orders| Op::Compare(orders, left.expr, right.expr);
            let (op, operands, kind) = match infix {
                Infix::Or => (Op::Or(left.expr, right.expr), Type::Boolean, Type::Boolean),
                Infix::And => (Op::And(left.expr, right.expr), Type::Boolean, Type::Boolean),
                Infix::Equality(_) if left.kind == Type::Point => return Err("compare points by .distance".into()),
                Infix::Equality(orders) => (compare(orders), left.kind, Type::Boolean),
                Infix::Order(orders) => (compare(orders), Type::Number, Type::Boolean),
                Infix::Arithmetic(op) => (Op::Binary(op, left.expr, right.expr), Type::Number, Type::Number),
            };
            check(token, &[left, right], operands)?;
            left = self.combine(op, kind, &[left, right])?;
        }
    }

    fn prefix(&mut self) -> Parsed<Term> {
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
        if let Some((value, length)) = parse_number(self.rest.as_bytes()) {
            self.rest = cut(self.rest, length).1;
            return self.combine(Op::Constant(value), Type::Number, &[]);
        }
        if let Some(text) = self.quoted()? {
            let name = self.compiler.library.names.intern(text).map_err(|error| error.message)?;
            self.compiler.note_event(text, name);
            return self.combine(Op::Constant(name.0.into()), Type::Symbol, &[]);
        }
        let word = self.word()?;
        if self.eat("(") { self.call(word) } else { self.name(word) }
    }

    pub fn quoted(&mut self) -> Parsed<Option<&'p str>> {
        let Some(quote @ ('\'' | '"')) = self.peek() else { return Ok(None) };
        let length = self.rest.bytes().skip(1).position(|byte| byte == quote as u8).ok_or("a quote is never closed")?;
        let (text, rest) = cut(cut(self.rest, 1).1, length);
        self.rest = cut(rest, 1).1;
        Ok(Some(text))
    }

    fn call(&mut self, function: &str) -> Parsed<Term> {
        if function == "cooldown" {
            return self.cooldown();
        }
        let Some(&(_, count)) = FUNCTIONS.iter().find(|(name, _)| *name == function) else {
            return Err(unknown(
                "function",
                function,
                &mut FUNCTIONS.iter().map(|(name, _)| *name).chain(["cooldown"]),
            ));
        };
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
        let unary = match function {
            "abs" => Unary::Abs,
            "floor" => Unary::Floor,
            "ceil" => Unary::Ceil,
            "sqrt" => Unary::Sqrt,
            _ => return Ok(result),
        };
        self.combine(Op::Unary(unary, result.expr), Type::Number, &[result])
    }
}

fn check(token: &str, operands: &[Term], wanted: Type) -> Parsed<()> {
    match operands.iter().find(|operand| !operand.kind.fits(wanted)) {
        Some(operand) => Err([token, " needs ", wanted.describe(), ", not ", operand.kind.describe()].concat()),
        None => Ok(()),
    }
}
