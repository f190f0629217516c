//! The functions that take places, as expressions write them and as they are worked out.

use glam::Vec2;

use super::dashes::Dash;
use crate::base::error::{MAX_DISTANCE, Result};
use crate::base::handle::Handle;
use crate::base::math::clamp;
use crate::base::names::Name;
use crate::brain::compile::invalid;
use crate::brain::expr::{Expr, Location, Member, Number, Op, Parser, Place, Term, Type, Waypoint};
use crate::brain::think::Think;
use crate::paths::Spot;

#[derive(Clone, Copy)]
pub enum Function {
    Distance(Place, Place),
    Sees(Place, Place),
    Reaches(Place),
    Danger(Place),
    /// With the axis.
    Velocity(Place, usize),
    Facing(Place, usize),
    /// Enemies if true, and otherwise allies.
    Near(bool, Place, Expr),
    Claimants(Name, Option<Place>),
    Height(Place),
    RouteLength(Place),
    /// These two give places. A point has an x, a y and perhaps a height.
    Point(Expr, Expr, Option<Expr>),
    /// With the speed of a shot.
    Intercept(Place, Expr),
}

/// A call's arguments, as they are read in turn.
struct Arguments<'r, 'p, 'a> {
    parser: &'r mut Parser<'p, 'a>,
    function: &'r str,
    terms: Vec<Term>,
}

impl Arguments<'_, '_, '_> {
    fn next(&mut self) -> Result<Term> {
        if !self.terms.is_empty() {
            self.parser.require(",")?;
        }
        self.parser.nested(Parser::conditional).inspect(|&term| self.terms.push(term))
    }

    fn has_more(&mut self) -> bool {
        self.parser.peek() == Some(',')
    }

    fn place(&mut self) -> Result<Place> {
        let term = self.next()?;
        self.parser
            .compiler
            .as_place(term)
            .ok_or_else(|| invalid(&[self.function, " needs a place, not ", term.kind.describe()]))
    }

    fn number(&mut self) -> Result<Expr> {
        match self.next()? {
            term if term.kind.fits(Type::Number) => Ok(term.expr),
            term => Err(invalid(&[self.function, " needs a number, not ", term.kind.describe()])),
        }
    }
}

impl Parser<'_, '_> {
    /// The rest of a call, if `function` is one of these.
    pub fn place_function(&mut self, function: &str) -> Result<Option<Term>> {
        let mut given = Arguments { parser: self, function, terms: Vec::new() };
        let axis = usize::from(function.ends_with('Y'));
        let call = match function {
            "distance" => Function::Distance(given.place()?, given.place()?),
            "sees" => Function::Sees(given.place()?, given.place()?),
            "reaches" => Function::Reaches(given.place()?),
            "danger" => Function::Danger(given.place()?),
            "velocityX" | "velocityY" => Function::Velocity(given.place()?, axis),
            "facingX" | "facingY" => Function::Facing(given.place()?, axis),
            "enemiesNear" | "alliesNear" => Function::Near(function == "enemiesNear", given.place()?, given.number()?),
            "claimants" => {
                let name =
                    given.parser.quoted()?.ok_or_else(|| invalid(&["claimants needs a claim's name in quotes"]))?;
                let name = given.parser.compiler.library.names.intern(name)?;
                Function::Claimants(name, if given.parser.eat(",") { Some(given.place()?) } else { None })
            }
            "routeLength" if given.parser.compiler.candidate.is_none() => {
                return Err(invalid(&[
                    "routeLength may take several steps, so it is only for a query's where and score",
                ]));
            }
            "routeLength" => Function::RouteLength(given.place()?),
            "heightOf" => Function::Height(given.place()?),
            "point" => {
                let (x, y) = (given.number()?, given.number()?);
                Function::Point(x, y, if given.has_more() { Some(given.number()?) } else { None })
            }
            "intercept" => Function::Intercept(given.place()?, given.number()?),
            _ => return Ok(None),
        };
        let (terms, functions) = (given.terms, &mut self.compiler.program.functions);
        functions.push(call);
        let number = functions.len() as u32 - 1;
        let (op, kind) = match call {
            Function::Point(..) | Function::Intercept(..) => {
                (Op::Member(Place::Computed(number), Member::Identity), Type::Point)
            }
            Function::Sees(..) | Function::Reaches(_) => (Op::Function(number), Type::Boolean),
            _ => (Op::Function(number), Type::Number),
        };
        self.require(")")?;
        self.combine(op, kind, &terms).map(Some)
    }
}

impl Think<'_, '_> {
    pub fn compute_place(&mut self, function: u32) -> Option<Location> {
        let function = self.program.functions[function as usize];
        let mut coordinate = |axis| clamp(self.value(axis) as f32, -MAX_DISTANCE, MAX_DISTANCE);
        match function {
            Function::Point(x, y, height) => {
                Some(Waypoint(Vec2::new(coordinate(x), coordinate(y)), height.map(coordinate)).into())
            }
            Function::Intercept(place, speed) => {
                let (target, speed) = (self.locate(place)?, self.length(Some(Number(speed)), 0.0));
                Some(Spot { point: self.intercept(target, speed), ..self.spot_of(target) }.into())
            }
            _ => None,
        }
    }

    /// How many of the zones and the enemies' dashes that the agent has had time to notice would touch a body.
    #[inline(never)]
    pub fn danger_at(&mut self, centre: Vec2, radius: f32) -> u32 {
        self.poll();
        let delay = self.steps_of(self.program.senses.reaction_delay, 0.0);
        let (known, enemies) = (
            self.scene.now.saturating_sub(delay) + u32::from(self.program.is_for_game),
            self.scene.perception.knowledge.relations.enemies_of(self.body().team),
        );
        let ((zones, ticks), dashes) = (self.tactics.zones.count_at(centre, radius, known), &self.tactics.dashes.0);
        self.ticks += ticks + dashes.len() as u32;
        let minds =
            |dash: &&Dash| dash.made < known && enemies >> (dash.team % 32) & 1 != 0 && dash.agent != self.agent;
        zones + dashes.iter().filter(minds).filter(|dash| dash.touches(centre, radius)).count() as u32
    }

    pub fn is_in_danger(&mut self) -> bool {
        let position = self.position();
        self.danger_at(position, self.body().radius) > 0
    }

    /// A place that is missing is infinitely far, and is otherwise 0 or false.
    #[inline(never)]
    pub fn apply(&mut self, function: u32) -> f64 {
        self.poll();
        self.ticks += 2;
        let is_length =
            matches!(self.program.functions[function as usize], Function::Distance(..) | Function::RouteLength(_));
        self.try_apply(function).unwrap_or(if is_length { f64::INFINITY } else { 0.0 })
    }

    #[inline(always)]
    fn try_apply(&mut self, function: u32) -> Option<f64> {
        Some(match self.program.functions[function as usize] {
            Function::RouteLength(place) => self.locate(place).map(|place| self.route_length(function, place))?.into(),
            Function::Distance(a, b) => self.locate(a)?.position.distance(self.locate(b)?.position).into(),
            Function::Sees(a, b) => {
                let (a, b) = (self.locate(a)?, self.locate(b)?);
                self.sight_between(a, b).into()
            }
            Function::Reaches(place) => {
                let place = self.locate(place)?;
                self.can_reach(place).into()
            }
            Function::Danger(place) => {
                let centre = self.locate(place)?.position;
                self.danger_at(centre, self.body().radius).into()
            }
            Function::Velocity(place, axis) => {
                self.slot_at(place).map(|slot| self.scene.bodies.velocities[slot][axis])?.into()
            }
            Function::Facing(place, axis) => {
                self.slot_at(place).map(|slot| self.scene.bodies.facings[slot][axis])?.into()
            }
            Function::Near(are_enemies, place, range) => {
                let (Location { position, agent, .. }, range) =
                    (self.locate(place)?, self.length(Some(Number(range)), 0.0));
                let mut found = std::mem::take(&mut self.tactics.neighbours);
                self.gather(Some(are_enemies), position, range, &mut found);
                let count = found.iter().filter(|&&slot| self.scene.bodies.handle(slot as usize) != agent).count();
                self.tactics.neighbours = found;
                count as f64
            }
            Function::Claimants(name, place) => {
                let subject = place.map_or(Some(Handle::NONE), |place| Some(self.locate(place)?.agent))?;
                self.tactics.claims.count(name, subject, self.agent).into()
            }
            Function::Height(place) => self.locate(place).map(|place| self.spot_of(place).height)?.into(),
            Function::Point(..) | Function::Intercept(..) => 0.0,
        })
    }

    fn slot_at(&mut self, place: Place) -> Option<usize> {
        self.locate(place).filter(|place| place.agent.is_some()).map(|place| place.agent.slot())
    }

    /// The slots of the others within `range` of `centre`: enemies or allies that can be targets, or with `None` everyone.
    pub fn gather(&mut self, are_enemies: Option<bool>, centre: Vec2, range: f32, found: &mut Vec<u32>) {
        let (team, perception) = (self.body().team, &mut *self.scene.perception);
        let teams = match are_enemies {
            Some(true) => perception.knowledge.relations.enemies_of(team),
            Some(false) => perception.knowledge.relations.allies_of(team),
            None => u32::MAX,
        };
        found.clear();
        self.ticks +=
            perception.each_within(self.scene.bodies, teams, centre, range, &mut |slot, _| found.push(slot as u32));
        let hidden = &perception.knowledge.hidden;
        found.retain(|&slot| {
            slot as usize != self.slot && (are_enemies.is_none() || hidden.is_targetable(slot as usize))
        });
    }
}
