//! Scored queries: the best agent or place, by expressions.
//!
//! The candidates are agents, from a `sweep` of the index or of those who are `tagged`, or `points`. Most scores and filters reduce to a `formula` of a few
//! numbers, which the sweep applies as it goes. Whatever is left is evaluated for one candidate at a time, in a `run` that can
//! stop when the budget does and go on in the next think. The `game` can ask the same questions.

mod formula;
mod game;
mod points;
mod routes;
mod run;
mod sweep;
mod tagged;

use self::formula::Formula;
pub use self::game::{Candidate, GameQueries};
pub use self::run::Runs;
use super::compile::Compiler;
use super::expr::{Expr, Location, Number, Place, Type};
use super::senses::Mask;
use super::source::{Json, Kind, choice};
use super::tactics::Function;
use super::think::Think;

choice! {
    /// What a query chooses among.
    pub enum Candidates {
        Enemies = "enemies",
        Allies = "allies",
        Agents = "agents",
        Ring = "ring",
        Grid = "grid",
        Cone = "cone",
        Points = "points",
    }
}

impl Candidates {
    #[inline(always)]
    pub fn are_agents(self) -> bool {
        matches!(self, Self::Enemies | Self::Allies | Self::Agents)
    }
}

/// Declares a definition that has a query's fields and perhaps more, and its method `compile`.
macro_rules! query_definition {
    ($(#[$meta:meta])* pub struct $name:ident { $($more:tt)* }) => {
        $crate::brain::source::definition! {
            $(#[$meta])*
            pub struct $name {
                /// `"enemies"`, `"allies"` or all `"agents"` within `range`, seen or not. Or points where the body fits: on a
                /// `"ring"` at `range`; on a `"grid"` or a `"cone"` within it; or the agent's own patrol `"points"` within it.
                among: $crate::brain::query::Candidates,
                /// How far from `around`.
                range: $crate::brain::expr::Number,
                $($more)*
                /// The middle. The default is `"self"`.
                around: Option<$crate::brain::expr::Place>,
                /// Only agents that have one of these `tags` bits.
                tags: Option<$crate::brain::senses::Mask>,
                /// The points on a ring, 12 by default and up to 64. Or along a side of a grid, or across each of a cone's three
                /// arcs, 7 by default and up to 16.
                count: Option<$crate::brain::expr::Number>,
                /// The whole width of a cone, in degrees. The default is 90.
                angle: Option<$crate::brain::expr::Number>,
                /// Where a cone points. The default is along the facing of whoever is in the middle, or else the agent's.
                towards: Option<$crate::brain::expr::Place>,
                /// What a candidate, called `it`, must satisfy.
                r#where: Option<$crate::brain::source::Deferred<3>>,
                /// The highest wins. The default is the nearest to the agent.
                score: Option<$crate::brain::source::Deferred<4>>,
            }
        }

        impl $name {
            fn compile<'a>(
                &self,
                json: $crate::brain::source::Json<'a>,
                compiler: &mut $crate::brain::compile::Compiler<'a>,
            ) -> $crate::brain::query::Query {
                let Self { among, range, around, tags, count, angle, towards, .. } = *self;
                let area = $crate::brain::query::Area { among, range, around, tags, count, angle, towards };
                $crate::brain::query::Query::new(area, json, compiler)
            }
        }
    };
}
pub(super) use query_definition;

/// Where the candidates are.
#[derive(Clone, Copy)]
pub struct Area {
    pub among: Candidates,
    pub range: Number,
    pub around: Option<Place>,
    pub tags: Option<Mask>,
    pub count: Option<Number>,
    pub angle: Option<Number>,
    pub towards: Option<Place>,
}

pub struct Query {
    area: Area,
    /// As written.
    filter: Option<Expr>,
    score: Option<Expr>,
    formula: Formula,
    measures_routes: bool,
    /// Its node, by which its unfinished runs are known.
    node: usize,
}

pub enum Outcome {
    Found(Location),
    Nothing,
    /// The budget has run out. Asking again in the next think goes on from there.
    Unfinished,
}

impl Query {
    #[inline(never)]
    pub fn new<'a>(area: Area, json: Json<'a>, compiler: &mut Compiler<'a>) -> Self {
        if area.among != Candidates::Cone && (area.angle.is_some() || area.towards.is_some()) {
            compiler.fault(json, &["\"angle\" and \"towards\" are only for a cone"]);
        }
        let functions = compiler.program.functions.len();
        compiler.candidate = Some(if area.among.are_agents() { Type::Agent } else { Type::Point });
        let [filter, score] = [("where", Type::Boolean), ("score", Type::Number)].map(|(key, kind)| {
            json.get(key).filter(|json| json.kind() != Kind::Null).map(|json| compiler.term(json, kind, false).expr)
        });
        compiler.candidate = None;
        let measures_routes =
            compiler.program.functions[functions..].iter().any(|function| matches!(function, Function::RouteLength(_)));
        let formula = match area.among.are_agents() && !measures_routes {
            true => Formula::of(filter, score, compiler),
            false => Formula::none(filter),
        };
        Self { area, filter, score, formula, measures_routes, node: compiler.node }
    }

    #[inline(always)]
    pub fn ask(&self, think: &mut Think) -> Outcome {
        think.poll();
        if self.formula.is_whole
            && !think.tactics.runs.has_unfinished()
            && let Some(outcome) = self.sweep_for_best(think)
        {
            return outcome;
        }
        self.run(think)
    }
}
