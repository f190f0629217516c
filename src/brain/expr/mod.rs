//! The expression language: pure, typed when the brain is defined, and run as a tree of [`Op`]s.

mod eval;
mod fields;
mod names;
mod parse;

pub use self::eval::Location;
#[cfg(feature = "tactics")]
pub use self::eval::is_in_order;
pub use self::fields::{Duration, Number, Point, Score, Test, Waypoint};
pub use self::names::{member_bit, require_unhidden};
pub use self::parse::Binding;
#[cfg(feature = "tactics")]
pub use self::parse::{Parser, Term};
use super::vars::{Scope, Value};
use crate::base::names::Name;

/// An expression's index in its program.
#[derive(Clone, Copy, Default)]
pub struct Expr(u32);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Type {
    Number,
    Boolean,
    Symbol,
    Agent,
    Point,
    /// A variable that no brain declares, or what is left after a fault. It passes for anything.
    Any,
}

impl Type {
    pub fn describe(self) -> &'static str {
        ["a number", "a boolean", "a symbol", "an agent", "a point", "anything"][self as usize]
    }

    pub fn fits(self, wanted: Self) -> bool {
        self == wanted || self == Self::Any || wanted == Self::Any
    }
}

/// A variable as a program refers to it.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Variable {
    /// The agent's own, by position.
    Own(u32),
    /// The team's or the world's, with the value that it has until it is set.
    Shared(Scope, Name, Value),
}

/// Somewhere, or someone.
#[derive(Clone, Copy, Default)]
#[repr(u8)]
pub enum Place {
    Me,
    #[default]
    Target,
    Home,
    LastKnown,
    Fixed(Waypoint),
    /// `it`, in a query.
    #[cfg(feature = "tactics")]
    Candidate,
    /// One of the program's functions that gives a place, such as `point(x, y)`.
    #[cfg(feature = "tactics")]
    Computed(u32),
    Variable(Variable),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Member {
    Distance,
    X,
    Y,
    Exists,
    Radius,
    Speed,
    Team,
    Visible,
    Threat,
    /// Seconds since it was last sensed.
    LostFor,
    Stunned,
    /// The agent itself, as a number to compare.
    Identity,
    Variable(Name),
}

impl Member {
    /// Whether only `set_traits` changes it.
    #[inline(always)]
    fn is_trait(self) -> bool {
        matches!(self, Self::Radius | Self::Speed | Self::Team)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Binary {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Min,
    Max,
}

#[derive(Clone, Copy)]
pub enum Unary {
    Not,
    Negate,
    Abs,
    Floor,
    Ceil,
    Sqrt,
}

pub const UNORDERED: u8 = 1;
pub const LESS: u8 = 2;
pub const GREATER: u8 = 4;
pub const EQUAL: u8 = 8;

/// Every value is a double while it is computed: booleans are 0 and 1, symbols and agents their numbers.
// A tag of its own is quicker to read than one that is folded into a field.
#[derive(Clone, Copy)]
#[repr(u8)]
pub enum Op {
    Constant(f64),
    Variable(Variable),
    Member(Place, Member),
    /// `target.exists`, which most brains ask at every think.
    HasTarget,
    /// A comparison that has `target.distance` on its left.
    CompareDistance(u8, Expr),
    Time,
    Event,
    /// Seconds until a skill may be used again.
    Cooldown(u32),
    /// A condition that only the game can answer, by site.
    Ask(u32),
    /// One of the program's functions of places.
    #[cfg(feature = "tactics")]
    Function(u32),
    Unary(Unary, Expr),
    Binary(Binary, Expr, Expr),
    /// The orders for which it is true, as a sum of [`UNORDERED`], [`LESS`], [`GREATER`] and [`EQUAL`].
    Compare(u8, Expr, Expr),
    And(Expr, Expr),
    Or(Expr, Expr),
    If(Expr, Expr, Expr),
}
