//! Skills: attacks that wind up, land and recover, and then cool down. What a hit does is the game's affair.

use super::expr::{Location, Number, Place};
use super::source::definition;
use super::think::Think;
use crate::base::codec::stored;
use crate::base::handle::Handle;
use crate::base::math::{max, split};
use crate::base::named::named_enum;
use crate::base::names::Name;
use crate::mail::Topic;

/// A dash is this many times as fast as the agent, unless the skill says otherwise.
#[cfg(feature = "tactics")]
const DASH_FACTOR: f32 = 4.0;

definition! {
    /// A timed attack. Every time is in seconds, and 0 unless given.
    pub struct SkillDefinition {
        /// It starts only with the target this near, from centre to centre or to the edge of a building, and nothing
        /// opaque between. Without a range it needs no target.
        range: Option<Number>,
        /// The time before it lands.
        wind_up: Option<Number>,
        /// How long the hit counts. The `attack` event comes once, at the start of this phase.
        active: Option<Number>,
        /// The time after the hit.
        recovery: Option<Number>,
        /// The time from its end, or its interruption, until it can start again.
        cooldown: Option<Number>,
        /// The time from the brain's start until its first use.
        first_cooldown: Option<Number>,
        /// The speed of its projectile. While the skill is in use, `getAim` leads a moving target by that.
        shot_speed: Option<Number>,
        /// Makes it a dash this long, or as far as the first wall. The line is fixed as the wind-up begins, and counts as a
        /// danger zone for enemies. The dash takes the place of `active`, with an `attack` event for each enemy that it hits.
        dash_distance: Option<Number>,
        /// The speed of the dash. The default is four times the agent's.
        dash_speed: Option<Number>,
    }
}

named_enum! {
    /// Where an agent is in its use of a skill.
    #[derive(Default)]
    pub enum SkillPhase {
        /// No skill is in use, and the last ran to its end.
        #[default]
        Done = "done",
        /// Before the hit.
        WindUp = "windUp",
        /// The hit counts.
        Active = "active",
        /// After the hit.
        Recovery = "recovery",
        /// No skill is in use, and the last was cut short.
        Interrupted = "interrupted",
    }
}

/// Why a skill cannot start.
#[cfg_attr(not(feature = "inspection"), expect(dead_code))]
pub enum SkillObstacle {
    NoTarget,
    TooFar { distance: f32, range: f32 },
    OnlyRemembered,
    Cooldown { ready: u32 },
    BehindWall,
}

#[derive(Clone, Default)]
pub struct SkillState {
    pub phase: SkillPhase,
    /// Counts uses, so that a node can tell its own from a later one.
    pub uses: u32,
    skill: u32,
    pub target: Handle,
    phase_end: u32,
    /// The step of the last hit.
    landed: u32,
    /// When each skill that has been used is ready again. By name, so that a change of brain resets none.
    cooldowns: Vec<(Name, u32)>,
}
stored!(SkillState { phase, uses, skill, target, phase_end, landed, cooldowns });

impl SkillState {
    pub fn clear(&mut self) {
        self.phase = SkillPhase::Done;
        self.cooldowns.clear();
    }

    pub fn is_busy(&self) -> bool {
        !matches!(self.phase, SkillPhase::Done | SkillPhase::Interrupted)
    }
}

impl<'t> Think<'t, '_> {
    fn skill(&self, skill: u32) -> Option<&'t (Name, SkillDefinition)> {
        self.program.definition.skills.as_ref()?.0.get(skill as usize)
    }

    pub fn skill_ready_at(&mut self, skill: u32) -> u32 {
        let Some((name, definition)) = self.skill(skill) else { return u32::MAX };
        let used = self.mind.skill.cooldowns.iter().find(|(other, _)| other == name).map_or(0, |&(_, ready)| ready);
        max(used, self.mind.born.saturating_add(self.steps_of(definition.first_cooldown, 0.0)))
    }

    /// What keeps the agent from using a skill now. The ray, which costs most, comes last.
    pub fn skill_obstacle(&mut self, skill: u32, at: Place) -> Option<SkillObstacle> {
        let mut aim = None;
        if let Some(range) = self.skill(skill).and_then(|(_, definition)| definition.range) {
            let is_at_target = matches!(at, Place::Target);
            let target = if is_at_target { self.watch_target() } else { self.locate(at) };
            let Some(target) = target else { return Some(SkillObstacle::NoTarget) };
            let range = self.length(Some(range), 0.0);
            let distance = if is_at_target { self.target_distance_against(range) } else { self.distance_to(target) };
            if distance > range {
                return Some(SkillObstacle::TooFar { distance, range });
            }
            if self.scene.bodies.position_of(target.agent).is_some_and(|position| position != target.position) {
                return Some(SkillObstacle::OnlyRemembered);
            }
            aim = Some(target);
        }
        let ready = self.skill_ready_at(skill);
        if !self.has_come(ready) {
            return Some(SkillObstacle::Cooldown { ready });
        }
        aim.filter(|&aim| !self.has_sight_of(aim)).map(|_| SkillObstacle::BehindWall)
    }

    /// Begins a skill on the agent's target, unless something stands in the way.
    pub fn try_skill(&mut self, skill: u32) -> bool {
        // The checks set alarms, and a refusal must leave no trace.
        let alarm = self.mind.alarm;
        let is_free =
            !self.mind.skill.is_busy() && !self.is_stunned() && self.skill_obstacle(skill, Place::Target).is_none();
        self.mind.alarm = alarm;
        is_free.then(|| self.begin_skill(skill, Place::Target)).is_some()
    }

    pub fn begin_skill(&mut self, skill: u32, at: Place) {
        let spot = self.locate(at);
        if let Some(spot) = spot {
            self.face(spot.position);
        }
        let state = &mut self.mind.skill;
        (state.skill, state.target) = (skill, spot.map_or(Handle::NONE, |spot| spot.agent));
        (state.uses, state.phase_end) = (max(state.uses.wrapping_add(1), 1), self.scene.now);
        #[cfg(feature = "tactics")]
        if let Some(&(_, SkillDefinition { dash_distance: distance @ Some(_), dash_speed, .. })) = self.skill(skill) {
            let usual =
                (DASH_FACTOR * self.scene.motion.locomotion(self.slot).speed).min(crate::base::error::MAX_DISTANCE);
            let (distance, speed) = (self.length(distance, 0.0), self.length(dash_speed, usual));
            self.plan_dash(distance, speed);
        }
        self.enter_phase(SkillPhase::WindUp);
        self.advance_skill();
    }

    pub fn face(&mut self, point: glam::Vec2) {
        let (heading, distance) = split(point - self.position());
        if distance > 1e-20 && !self.is_stunned() {
            self.scene.bodies.facings[self.slot] = heading;
        }
    }

    /// Passes through every phase that is over.
    pub fn advance_skill(&mut self) {
        while self.mind.skill.is_busy() && (self.has_dashed() || self.has_come(self.mind.skill.phase_end)) {
            self.enter_phase(match self.mind.skill.phase {
                SkillPhase::WindUp => SkillPhase::Active,
                SkillPhase::Active => SkillPhase::Recovery,
                _ => SkillPhase::Done,
            });
        }
    }

    /// Carries on with the dash, if the agent is in one. Returns whether that has come to its end.
    #[inline(always)]
    fn has_dashed(&mut self) -> bool {
        #[cfg(feature = "tactics")]
        if let SkillState { phase: SkillPhase::Active, skill, target, .. } = self.mind.skill
            && let Some(&(name, SkillDefinition { dash_distance: Some(_), .. })) = self.skill(skill)
            && self.continue_dash(name, target)
        {
            self.mind.skill.phase_end = self.scene.now;
            return true;
        }
        false
    }

    /// At whom the skill in use shoots, and how fast. One that has landed in this step is still in use.
    pub fn shot(&mut self) -> Option<(Location, f32)> {
        let SkillState { skill, target, landed, uses, .. } = self.mind.skill;
        let is_in_use = self.mind.skill.is_busy() || uses > 0 && landed == self.scene.now;
        let speed = self.skill(skill).filter(|_| is_in_use)?.1.shot_speed?;
        // A target that has gone out of view is taken to be where it was.
        let known = self.target.filter(|known| known.agent == target);
        let target = known.or(Some(Location::of(target, self.scene.bodies.position_of(target)?)))?;
        Some((target, self.length(Some(speed), 0.0)))
    }

    pub fn end_skill(&mut self, phase: SkillPhase) {
        if self.mind.skill.is_busy() {
            self.mind.skill.phase_end = self.scene.now;
            self.enter_phase(phase);
        }
    }

    fn enter_phase(&mut self, phase: SkillPhase) {
        self.mind.skill.phase = phase;
        let Some(&(name, ref definition)) = self.skill(self.mind.skill.skill) else { return };
        let steps = self.steps_of(
            match phase {
                SkillPhase::WindUp => definition.wind_up,
                SkillPhase::Active => definition.active,
                SkillPhase::Recovery => definition.recovery,
                SkillPhase::Done | SkillPhase::Interrupted => definition.cooldown,
            },
            0.0,
        );
        #[cfg(not(feature = "tactics"))]
        let dash = None;
        #[cfg(feature = "tactics")]
        let dash = match phase {
            _ if definition.dash_distance.is_none() => None,
            SkillPhase::WindUp => None,
            SkillPhase::Active => self.start_dash(),
            _ => {
                self.end_dash();
                None
            }
        };
        // Counted from when the last phase was due to end, so that a late think does not stretch the skill.
        let state = &mut self.mind.skill;
        state.phase_end = state.phase_end.saturating_add(dash.unwrap_or(steps));
        if !state.is_busy() {
            state.cooldowns.retain(|(other, _)| *other != name);
            state.cooldowns.push((name, state.phase_end));
        }
        let target =
            Some(state.target).filter(|&target| self.scene.bodies.handles.contains(target)).unwrap_or_default();
        self.post(Topic::Skill, [name.0, target.0, phase as u32]);
        if phase == SkillPhase::Active && dash.is_none() {
            self.mind.skill.landed = self.scene.now;
            self.post(Topic::Attack, [name.0, target.0, 0]);
        }
    }
}
