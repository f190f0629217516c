//! The queries that the game asks. Each is compiled against the variables that there are, and leaves no trace in the world.

use glam::Vec2;

use super::{Query, query_definition};
use crate::base::error::Result;
use crate::base::flat::Flat;
use crate::base::names::Name;
use crate::base::text::join;
use crate::brain::compile::{Compiler, Program};
use crate::brain::expr::Type;
use crate::brain::mind::Mind;
use crate::brain::source::Read;
use crate::brain::think::Scene;
use crate::brain::vars::{Scope, Vars};
use crate::brain::{Brains, Library};

/// So many stay compiled.
const KEPT: usize = 16;

query_definition! {
    /// A query that the game asks.
    pub struct GameQuery {}
}

/// A candidate that has passed a query's filter.
#[derive(Clone, Copy, Debug, PartialEq, Flat)]
#[flat(result)]
#[non_exhaustive]
pub struct Candidate {
    /// An agent's handle, or 0 for a point.
    pub agent: u32,
    /// A point's position in the list that was given or the pattern, or an agent's index.
    pub index: u32,
    /// Where it is.
    pub point: Vec2,
    /// The height of its floor.
    pub height: f32,
    /// The highest is the best.
    pub score: f64,
}

/// What a compiled query depends on: its text, how many names and definitions there are, and the variables in each scope.
#[derive(PartialEq)]
struct Key {
    text: String,
    counts: [usize; 4],
    vars: Vec<(Name, Type)>,
}

/// The latest, the oldest first.
#[derive(Default)]
pub struct GameQueries(Vec<(Key, Program, Query)>);

fn compile(library: &mut Library, text: &str, scopes: &[Vars; 3]) -> Result<(Program, Query)> {
    let (names, sites, mut compiled) = (library.names.count(), library.sites.len(), None);
    let verdict = Compiler::part(library, "the query", text, &mut |json, compiler| {
        let [own, team, world] = scopes.clone();
        (compiler.program.vars, compiler.program.shared, compiler.program.is_for_game) = (own, [team, world], true);
        let query = GameQuery::read(json, compiler).compile(json, compiler);
        // A named condition may have declared variables that the agent lacks.
        if compiler.program.vars.0.len() > scopes[0].0.len() {
            compiler.fault(json, &["a condition reads a variable that the agent does not have"]);
        }
        compiled = Some((std::mem::take(&mut compiler.program), query));
    });
    // Names are hashed. One that was new belongs to nothing, and will be found in no agent's variables.
    library.names.truncate(names);
    library.sites.truncate(sites);
    verdict.map(|()| compiled.expect("a text that has no faults has been read"))
}

impl Brains {
    /// Up to `limit` candidates, the best first. `points` take the place of the agent's waypoints.
    pub fn find_best(
        &mut self,
        slot: usize,
        scene: &mut Scene,
        text: &str,
        points: Option<&[Vec2]>,
        limit: usize,
    ) -> Result<Vec<Candidate>> {
        let scopes = self.scopes_of(slot, scene.bodies.traits[slot].team);
        let key = Key {
            text: join(&[text]),
            counts: [self.library.names.count(), self.library.sources.len(), scopes[0].0.len(), scopes[1].0.len()],
            vars: scopes.iter().flat_map(|vars| &vars.0).map(|var| (var.name, var.value.kind())).collect(),
        };
        let kept = &mut self.tactics.game_queries.0;
        let (key, program, query) = match kept.iter().position(|(other, ..)| *other == key) {
            Some(position) => kept.remove(position),
            None => compile(&mut self.library, text, &scopes).map(|(program, query)| (key, program, query))?,
        };
        let mut choices = Vec::new();
        self.with_program(slot, scene, Some(&program), &mut |think| {
            let mut given = (points.unwrap_or_default().to_vec(), Vec::new());
            let mut trade = |mind: &mut Mind| {
                if points.is_some() {
                    std::mem::swap(&mut mind.patrol, &mut given.0);
                    std::mem::swap(&mut mind.patrol_heights, &mut given.1);
                }
            };
            trade(think.mind);
            choices = query.rank(think, limit).1;
            trade(think.mind);
        });
        let kept = &mut self.tactics.game_queries.0;
        kept.drain(..kept.len().saturating_sub(KEPT - 1));
        kept.push((key, program, query));
        let passing = choices.into_iter().filter(|choice| choice.passes);
        Ok(passing
            .map(|it| Candidate {
                agent: it.agent.0,
                index: it.order,
                point: it.spot.point,
                height: it.spot.height,
                score: it.score,
            })
            .collect())
    }

    /// The agent's variables, its team's and the world's. A shared one has the value that a brain declares, if any does.
    fn scopes_of(&self, slot: usize, team: u8) -> [Vars; 3] {
        let shared = |scope: Scope| {
            let mut vars = Vars::default();
            let declared = self.library.programs.iter().rev().flat_map(|program| &program.shared[scope as usize].0);
            self.state
                .blackboard
                .shared(scope, team)
                .0
                .iter()
                .chain(declared)
                .for_each(|var| vars.put(var.name, var.value));
            vars
        };
        [self.state.blackboard.agents[slot].clone(), shared(Scope::Team), shared(Scope::World)]
    }
}
