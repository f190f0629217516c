//! What a value looks like in registers, and in JavaScript.

/// A parameter, a field of a record, or a variant.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Field {
    /// As JavaScript spells it.
    pub name: &'static str,
    pub shape: Shape,
}

/// Each takes one register, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A double.
    Number,
    Float,
    Integer,
    /// A whole number, 0 or more.
    Count,
    Byte,
    /// Thirty-two bits, signed or not.
    Bits,
    Flag,
    /// A flag that JavaScript names for its opposite.
    InverseFlag,
    Handle,
    /// A position among these words. One that is all digits is a number in JavaScript.
    Choice(&'static [&'static str]),
    /// A bit for each of these words. JavaScript lists them.
    Set(&'static [&'static str]),
    /// A short string, which crosses once and is a number afterwards.
    Name,
    /// A string of any length. A call takes one at most.
    Text,
    /// Two registers, x and y.
    Point,
    /// Three: x, y and a height that may be left out.
    Spot,
    /// Two: a column and a row.
    Cell,
    /// This many doubles.
    Numbers(usize),
    List(&'static Shape),
    Optional(&'static Shape),
    /// An object, by its name in Rust. One inside another adds its keys to the outer.
    Record(&'static str, &'static [Field]),
    /// A variant's number and then its fields. The shim has a function `put…` for each such type.
    Variants(&'static str, &'static [Field]),
    /// What the shim writes with the function of this name.
    PutBy(&'static str, &'static Shape),
}

impl Shape {
    /// That of `()`.
    pub const NOTHING: Self = Self::Record("", &[]);

    /// How many registers it takes.
    pub const fn span(&self) -> usize {
        match *self {
            Self::Point | Self::Cell => 2,
            Self::Spot => 3,
            Self::Numbers(count) => count,
            Self::Optional(shape) | Self::PutBy(_, shape) => shape.span(),
            Self::Record(_, [first, rest @ ..]) => first.shape.span() + Self::Record("", rest).span(),
            Self::Record(..) => 0,
            Self::Variants(_, [first, rest @ ..]) => {
                let (own, others) = (1 + first.shape.span(), Self::Variants("", rest).span());
                if own > others { own } else { others }
            }
            _ => 1,
        }
    }

    /// Whether any of it lies outside the registers.
    pub(super) const fn has_lists(&self) -> bool {
        match *self {
            Self::Name | Self::Text | Self::List(_) => true,
            Self::Optional(shape) | Self::PutBy(_, shape) => shape.has_lists(),
            Self::Record(_, [first, rest @ ..]) | Self::Variants(_, [first, rest @ ..]) => {
                first.shape.has_lists() || Self::Record("", rest).has_lists()
            }
            _ => false,
        }
    }
}
