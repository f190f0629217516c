//! The ways in which compiled types are written. These exist only to be turned into TypeScript and JSON Schema.
#![allow(dead_code, reason = "only its TypeScript and its schema are used")]

use schemars::JsonSchema;
use ts_rs::TS;

macro_rules! shapes {
    ($($(#[$meta:meta])* $name:ident { $($variant:ident($kind:ty)),+ })+) => {
        $(
            $(#[$meta])*
            #[derive(TS, JsonSchema)]
            #[ts(untagged)]
            #[schemars(untagged)]
            pub enum $name { $($variant($kind)),+ }
        )+
    };
}

shapes! {
    /// A number, or an expression such as `"self.speed * 2"`.
    NumberExpression { Constant(f64), Expression(String) }
    /// True, false, or an expression such as `"hp < 20"`.
    BooleanExpression { Constant(bool), Expression(String) }
    /// A number or a boolean, or an expression for one.
    InputExpression { Number(f64), Boolean(bool), Expression(String) }
    /// A constant or an expression of any type. A symbol is written in single quotes: `"'angry'"`.
    AnyExpression { Number(f64), Boolean(bool), Expression(String), Point(WaypointLiteral) }
    /// Seconds: a number, an expression, or `[least, most]` for a random time.
    DurationExpression { Fixed(NumberExpression), Between((NumberExpression, NumberExpression)) }
    /// `[x, y]` or `{ "x": x, "y": y }`.
    PointLiteral { Pair((f64, f64)), Object(Coordinates) }
    /// A point. On a navmesh with storeys, `[x, y, height]` or a `height` key says which it is on.
    WaypointLiteral { Point(PointLiteral), Triple((f64, f64, f64)), Object(SpotCoordinates) }
    /// A point, or one of `"target"`, `"home"`, `"lastKnown"`, `"self"` and the point and agent variables.
    PlaceExpression { Point(WaypointLiteral), Name(String) }
    /// A value that a fact must have, or a comparison such as `">= 1"`.
    FactTest { Boolean(bool), Number(f64), Comparison(String) }
    /// A fact's new value.
    FactValue { Boolean(bool), Number(f64) }
    /// A variable's first value, which sets its type: a number, a boolean, a symbol, a point, or null for an agent.
    InitialValue { Number(f64), Boolean(bool), Symbol(String), Point(WaypointLiteral), Agent(()) }
}

/// A point as an object.
#[derive(TS, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct Coordinates {
    x: f64,
    y: f64,
}

/// A point on one storey, as an object.
#[derive(TS, JsonSchema)]
#[schemars(deny_unknown_fields)]
pub struct SpotCoordinates {
    x: f64,
    y: f64,
    height: f64,
}

/// Any JSON object. The game's handler receives it as it was written.
#[derive(TS, JsonSchema)]
#[ts(type = "{ readonly [key: string]: unknown }")]
pub struct ParamsLiteral(std::collections::BTreeMap<String, serde_json::Value>);
