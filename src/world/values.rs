//! What a variable can hold.

use glam::Vec2;

use super::AgentId;
use crate::base::flat::Flat;
use crate::paths::Spot;

/// A variable's value.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "camelCase"))]
#[non_exhaustive]
pub enum VarValue<'a> {
    /// Any double but NaN.
    Number(f64),
    /// True or false.
    Boolean(bool),
    /// A name, which expressions compare with one in quotes.
    Symbol(&'a str),
    /// A place.
    Point(Vec2),
    /// An agent, or nobody.
    Agent(Option<AgentId>),
    /// A place on one storey of a navmesh. It is of the same type as a point, and is read back as one.
    Spot(Spot),
}
