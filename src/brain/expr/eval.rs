//! Evaluating expressions for the agent that is thinking.

use glam::Vec2;

use super::{Binary, Duration, Expr, Member, Number, Op, Place, Score, Test, Unary, Variable, Waypoint};
use crate::base::error::MAX_DISTANCE;
use crate::base::handle::Handle;
use crate::base::math::{max, min, remainder};
use crate::brain::think::{Pause, Slots, Think};
use crate::brain::vars::Value;
use crate::motion::EffectKind;
use crate::paths::Spot;

/// Where a [`Place`] is now, and who is there if it is an agent.
#[derive(Clone, Copy)]
pub struct Location {
    pub position: Vec2,
    pub agent: Handle,
    /// The storey of a point, if it has one. [`Think::spot_of`] knows that of an agent.
    pub height: Option<f32>,
}

impl Location {
    #[inline(always)]
    pub fn of(agent: Handle, position: Vec2) -> Self {
        Self { position, agent, height: None }
    }
}

impl Binary {
    #[inline(always)]
    pub fn apply(self, a: f64, b: f64) -> f64 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => remainder(a, b),
            Self::Min => min(a, b),
            Self::Max => max(a, b),
        }
    }
}

#[inline(always)]
pub fn is_in_order(orders: u8, a: f64, b: f64) -> bool {
    orders >> (u8::from(a <= b) | u8::from(a >= b) << 1) & 1 != 0
}

impl From<Waypoint> for Location {
    fn from(Waypoint(position, height): Waypoint) -> Self {
        Self { position, agent: Handle::NONE, height }
    }
}

impl From<Spot> for Location {
    fn from(spot: Spot) -> Self {
        Waypoint(spot.point, Some(spot.height)).into()
    }
}

impl Think<'_, '_> {
    #[inline(always)]
    pub fn test(&mut self, test: Test) -> Result<bool, Pause> {
        self.has_thrown = false;
        let holds = self.holds(test.0);
        self.answered(holds & !self.has_thrown)
    }

    /// Nearly every condition is a comparison or a conjunction, and is settled here.
    fn holds(&mut self, expr: Expr) -> bool {
        self.ticks += 1;
        match self.program.ops[expr.0 as usize] {
            Op::Compare(orders, a, b) => self.compare(orders, a, b),
            Op::And(a, b) => self.holds(a) && self.holds(b),
            Op::Or(a, b) => self.either_holds(a, b),
            Op::Unary(Unary::Not, a) => !self.holds(a),
            Op::HasTarget => self.watch_target().is_some(),
            Op::CompareDistance(orders, limit) => {
                let limit = self.evaluate(limit);
                is_in_order(orders, self.target_distance_against(limit as f32).into(), limit)
            }
            _ => self.value_inline(expr) != 0.0,
        }
    }

    /// One side that holds settles it, even if the other has thrown.
    #[inline(never)]
    fn either_holds(&mut self, a: Expr, b: Expr) -> bool {
        let (earlier, mut has_thrown) = (self.has_thrown, false);
        for side in [a, b] {
            self.has_thrown = false;
            if self.holds(side) & !self.has_thrown {
                self.has_thrown = earlier;
                return true;
            }
            has_thrown |= self.has_thrown;
        }
        self.has_thrown = earlier | has_thrown;
        false
    }

    #[inline(always)]
    fn compare(&mut self, orders: u8, a: Expr, b: Expr) -> bool {
        let (a, b) = (self.operand(a), self.operand(b));
        is_in_order(orders, a, b)
    }

    pub fn score(&mut self, score: Score) -> Result<f64, Pause> {
        self.has_thrown = false;
        let value = self.value(score.0);
        self.answered(if self.has_thrown { 0.0 } else { value })
    }

    pub fn score_or(&mut self, score: Option<Score>, default: f64) -> Result<f64, Pause> {
        score.map_or(Ok(default), |score| self.score(score))
    }

    /// The step that is `seconds`, or else `default` seconds, from now.
    pub fn after(&mut self, seconds: Option<Number>, default: f32) -> u32 {
        self.steps_of(seconds, default).saturating_add(self.scene.now)
    }

    /// The steps in `seconds`, or else in `default` seconds.
    pub fn steps_of(&mut self, seconds: Option<Number>, default: f32) -> u32 {
        let seconds = seconds.map_or(default.into(), |seconds| self.number(seconds));
        self.scene.steps(seconds)
    }

    pub fn number(&mut self, number: Number) -> f64 {
        max(self.value(number.0), 0.0)
    }

    /// A distance or a speed, or `default` if the definition gives none.
    #[inline(never)]
    pub fn length(&mut self, number: Option<Number>, default: f32) -> f32 {
        let Some(Number(expr)) = number else { return default };
        min(max(self.value_inline(expr), 0.0) as f32, MAX_DISTANCE)
    }

    /// The step at which `duration`, counted from `since`, is over. Asking again with the same `key` agrees.
    pub fn deadline(&mut self, since: u32, duration: Duration, key: u32) -> u32 {
        let [least, most] = duration.0.map(|bound| self.number(bound));
        let seconds =
            if least == most { least } else { least + (most - least) * self.mind.random.share_for((since, key)) };
        since.saturating_add(self.scene.steps(seconds))
    }

    pub fn deadline_from_now(&mut self, duration: Duration, at: Slots) -> u32 {
        self.deadline(self.scene.now, duration, at.0 as u32)
    }

    /// NaN becomes zero: its bits differ between machines, so it must never be stored.
    #[inline(never)]
    pub fn value(&mut self, expr: Expr) -> f64 {
        self.value_inline(expr)
    }

    #[inline(always)]
    pub fn value_inline(&mut self, expr: Expr) -> f64 {
        let value = self.operand(expr);
        if value.is_nan() { 0.0 } else { value }
    }

    /// Most operands are leaves, and are read here without a call.
    #[inline(always)]
    pub fn operand(&mut self, expr: Expr) -> f64 {
        match &self.program.ops[expr.0 as usize] {
            Op::Constant(value) => *value,
            Op::Variable(Variable::Own(position)) => {
                self.blackboard.agents[self.slot].0[*position as usize].value.number()
            }
            _ => self.evaluate(expr),
        }
    }

    fn evaluate(&mut self, expr: Expr) -> f64 {
        self.ticks += 1;
        let truth = |holds: bool| if holds { 1.0 } else { 0.0 };
        let program = self.program;
        match program.ops[expr.0 as usize] {
            Op::Binary(binary, a, b) => {
                let (a, b) = (self.operand(a), self.operand(b));
                binary.apply(a, b)
            }
            Op::Unary(unary, a) => match (unary, self.value(a)) {
                (Unary::Not, a) => truth(a == 0.0),
                (Unary::Negate, a) => -a,
                (Unary::Abs, a) => a.abs(),
                (Unary::Floor, a) => a.floor(),
                (Unary::Ceil, a) => a.ceil(),
                (Unary::Sqrt, a) => a.sqrt(),
            },
            Op::Compare(..) | Op::And(..) | Op::Or(..) | Op::HasTarget | Op::CompareDistance(..) => {
                truth(self.holds(expr))
            }
            Op::If(test, yes, no) => {
                let chosen = if self.holds(test) { yes } else { no };
                self.value_inline(chosen)
            }
            Op::Constant(value) => value,
            Op::Variable(ref variable) => self.load_number(variable),
            Op::Member(Place::Me, member) if member.is_trait() => self.trait_of(self.slot, member),
            #[cfg(feature = "tactics")]
            Op::Member(Place::Candidate, member @ (Member::Distance | Member::Radius)) if self.candidate.is_some() => {
                self.measure_candidate(member)
            }
            Op::Member(ref place, member) => self.member(place, member),
            Op::Time => {
                self.poll();
                f64::from(self.scene.now) / self.scene.step_hz
            }
            Op::Event => self.mind.event.0.into(),
            Op::Cooldown(skill) => {
                let steps = self.skill_ready_at(skill).saturating_sub(self.scene.now);
                self.inputs.must_repeat |= steps > 0;
                f64::from(steps) / self.scene.step_hz
            }
            #[cfg(feature = "tactics")]
            Op::Function(function) => self.apply(function),
            Op::Ask(site) => truth(self.ask(site)),
        }
    }

    #[inline(never)]
    fn load_number(&mut self, variable: &Variable) -> f64 {
        self.load(*variable).number()
    }

    #[inline(never)]
    pub fn load(&mut self, variable: Variable) -> Value {
        match variable {
            Variable::Own(position) => self.blackboard.agents[self.slot].0[position as usize].value,
            Variable::Shared(scope, name, initial) => {
                self.inputs.reads_shared = true;
                self.blackboard.shared(scope, self.body().team).get(name).unwrap_or(initial)
            }
        }
    }

    #[inline(always)]
    pub fn store(&mut self, variable: Variable, value: Value) {
        match variable {
            Variable::Own(position) => {
                let old = std::mem::replace(&mut self.blackboard.agents[self.slot].0[position as usize].value, value);
                if !old.is_same(value) {
                    self.note_change(position, old);
                }
            }
            Variable::Shared(scope, name, _) => {
                self.blackboard.put_shared(scope, self.body().team, name, value);
                // So a change brings another think, whether it is this one or another agent's.
                self.inputs.reads_shared = true;
            }
        }
    }

    #[inline(always)]
    pub fn locate(&mut self, place: Place) -> Option<Location> {
        if !matches!(place, Place::Target) {
            return self.locate_other(place);
        }
        self.inputs.must_repeat |= self.target.is_some();
        self.target
    }

    #[inline(never)]
    fn locate_other(&mut self, place: Place) -> Option<Location> {
        self.poll();
        let value = if let Place::Variable(variable) = place { self.load(variable) } else { Value::Unset };
        let at = |position, height| Some(Waypoint(position, height).into());
        let with =
            |think: &Self, agent| think.scene.bodies.position_of(agent).map(|position| Location::of(agent, position));
        match place {
            Place::Me => with(self, self.agent),
            Place::Target => self.target,
            #[cfg(feature = "tactics")]
            Place::Candidate => self.candidate,
            #[cfg(feature = "tactics")]
            Place::Computed(function) => self.compute_place(function),
            Place::Home => at(self.mind.home, self.mind.home_height),
            Place::LastKnown => {
                at(self.scene.perception.last_known(self.slot)?, self.scene.perception.last_known_height(self.slot))
            }
            Place::Fixed(point) => Some(point.into()),
            Place::Variable(_) => match value {
                Value::Point(point) => at(point, None),
                Value::Spot(spot) => Some(spot.into()),
                Value::Agent(agent) => with(self, agent),
                _ => None,
            },
        }
    }

    #[inline(always)]
    fn trait_of(&self, slot: usize, member: Member) -> f64 {
        match member {
            Member::Radius => self.scene.bodies.traits[slot].radius.into(),
            Member::Speed => self.scene.motion.locomotion(slot).speed.into(),
            _ => self.scene.bodies.traits[slot].team.into(),
        }
    }

    /// What most queries read. It goes by centres, buildings or not.
    #[cfg(feature = "tactics")]
    #[inline(always)]
    fn measure_candidate(&self, member: Member) -> f64 {
        let (Some(candidate), bodies) = (&self.candidate, &*self.scene.bodies) else { return 0.0 };
        match member {
            Member::Distance => candidate.position.distance(bodies.positions[self.slot]).into(),
            _ => bodies.traits[candidate.agent.slot()].radius.into(),
        }
    }

    #[inline(never)]
    fn member(&mut self, place: &Place, member: Member) -> f64 {
        let is_watched = matches!(
            (place, member),
            (Place::Target, Member::Radius | Member::Visible | Member::LostFor | Member::Identity)
        );
        let Some(found @ Location { position, agent, .. }) =
            (if is_watched { self.watch_target() } else { self.locate(*place) })
        else {
            // Nobody is further than any distance, so both "near" and "far" tests read naturally.
            return if matches!(member, Member::Distance | Member::LostFor) { f64::INFINITY } else { 0.0 };
        };
        // A building is measured to its edge, and so has no radius to allow for.
        if matches!(member, Member::Distance | Member::Radius)
            && let Some(building) = self.building_at(found)
        {
            return if member == Member::Radius { 0.0 } else { building.distance_from(self.position()).into() };
        }
        let (bodies, slot) = (&*self.scene.bodies, agent.slot());
        match member {
            Member::Distance => position.distance(bodies.positions[self.slot]).into(),
            Member::X => position.x.into(),
            Member::Y => position.y.into(),
            Member::Exists => 1.0,
            Member::Identity => agent.0.into(),
            _ if !agent.is_some() => 0.0,
            Member::Radius | Member::Speed | Member::Team => self.trait_of(slot, member),
            Member::Visible => self.scene.perception.sees(self.slot, agent).into(),
            Member::Threat => self.scene.perception.threat(self.slot, agent).into(),
            Member::LostFor => {
                let steps = self.scene.perception.unsensed_for(self.slot, agent, self.scene.now);
                steps.map_or(f64::INFINITY, |steps| f64::from(steps) / self.scene.step_hz)
            }
            Member::Stunned => (self.scene.motion.effect_left(slot, EffectKind::Stun) > 0).into(),
            Member::Variable(name) => self.blackboard.agents[slot].get(name).map_or(0.0, |value| value.number()),
        }
    }
}
