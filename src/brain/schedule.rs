//! The brains stage: who thinks in this step, and the rounds in which the game answers them.

use glam::Vec2;

use super::expr::Number;
use super::library::Meaning;
use super::think::{Scene, Status, Think, UNSLICED};
use super::waiting::Inputs;
use super::{Brains, Minds};
use crate::base::budget::Meter;
use crate::base::codec::stored;
use crate::base::math::{clamp, floor, max, min};
use crate::base::named::Named;
use crate::base::round_robin::{Importance, RoundRobin, next_due};
use crate::mail::{Answer, Topic};
use crate::spatial::Bodies;

pub const NEVER: u32 = u32::MAX;
/// How often a step goes back to the game for answers. What still waits then goes on in the next step.
const MAX_ROUNDS: u32 = 32;
/// How many events one agent gets through in a round.
const MAX_THINKS: u32 = 8;
/// The ticks that a plan search gets in a think, however short the budget.
const LEAST_SLICE: u64 = 256;
const DEFAULT_THINK_HZ: f32 = 10.0;

#[derive(Clone, Default)]
pub struct Schedule {
    /// The step at which each agent thinks next.
    pub due: Vec<u32>,
    rota: RoundRobin,
    /// The slots whose thinks wait for the game.
    paused: Vec<u32>,
    round: u32,
    /// The last step's ticks in its first round of thinks, and in all. Later rounds are never cut short, so the
    /// first leaves room for them in this proportion.
    first_ticks: u32,
    all_ticks: u32,
    pub thinks: u32,
    pub deferred: u32,
}
stored!(Schedule { due, rota, paused, round, first_ticks, all_ticks, thinks, deferred });

impl Schedule {
    pub fn is_sound(&self, slots: usize) -> bool {
        self.due.len() == slots && self.paused.is_empty() && self.round == 0
    }
}

impl Brains {
    /// Does one round of the stage. Returns true when the stage is over, and false when the game has mail to answer.
    pub fn run_round(&mut self, scene: &mut Scene, meter: &mut Meter) -> bool {
        #[cfg(feature = "tactics")]
        self.tactics.runs.tag_sets.begin_round();
        let round = self.state.schedule.round;
        self.state.schedule.round += 1;
        match round {
            0 => {
                let library = &self.library;
                let updates = |site| matches!(library.handler_at(site).meaning, Meaning::Action(_, true));
                if library.handlers.iter().any(|handler| matches!(handler.meaning, Meaning::Action(_, true))) {
                    meter.spend(self.state.mail.post_updates(updates) as u32 / 2);
                }
                return !self.state.mail.has_post() && self.run_round(scene, meter);
            }
            1 => self.start_thinks(scene, meter),
            _ if round <= MAX_ROUNDS + 1 => self.resume_thinks(scene, meter),
            _ => {}
        }
        let schedule = &mut self.state.schedule;
        if !schedule.paused.is_empty() && round <= MAX_ROUNDS + 1 {
            return false;
        }
        schedule.deferred += schedule.paused.len() as u32;
        schedule.paused.clear();
        (schedule.round, schedule.all_ticks) = (0, meter.spent() as u32);
        true
    }

    /// The thinks of this step, and the agents that were due but had to wait.
    pub fn think_counts(&self) -> (u32, u32) {
        (self.state.schedule.thinks, self.state.schedule.deferred)
    }

    fn start_thinks(&mut self, scene: &mut Scene, meter: &mut Meter) {
        let schedule = &mut self.state.schedule;
        let was_short = schedule.deferred > 0;
        (schedule.thinks, schedule.deferred) = (0, 0);
        #[cfg(feature = "tactics")]
        self.tactics.begin_step(&self.state.minds, scene);
        if self.library.programs.is_empty() {
            return;
        }
        let share =
            (f64::from(schedule.first_ticks) + 1.0) / (f64::from(max(schedule.all_ticks, schedule.first_ticks)) + 1.0);
        let (mut rota, count, now) = (schedule.rota, schedule.due.len(), scene.now);
        let (mut is_short, mut has_thought, mut skipped, mut watched) = (false, false, 0, 0);
        let mut first = Meter::new((meter.left() as f64 * share) as u64);
        self.pass_on_shared_changes();
        if was_short {
            self.keep_timers(scene, &mut first);
        }
        rota.go_round(
            count,
            #[inline(always)]
            |mut slots, turn| {
                while let Some(slot) = next_due(&self.state.schedule.due, &mut slots, now) {
                    let Minds { minds, schedule, blackboard, focus, .. } = &mut self.state;
                    let mind = &mut minds[slot];
                    if mind.is_waiting(slot, scene, blackboard.has_changed) {
                        (mind.thought, mind.thinks, skipped) = (now, mind.thinks.wrapping_add(1), skipped + 1);
                        watched += 2 * u32::from(mind.watch.is_some());
                        schedule.due[slot] =
                            min(next_turn(slot, mind.waiting_period, now, focus, scene.bodies), mind.alarm);
                        continue;
                    }
                    // An event may wake an agent whose turn has been, even one that now waits for the game.
                    if mind.last_turn != now && turn.includes(scene.bodies.traits[slot].importance) {
                        // At least one agent thinks, however little is left.
                        is_short = std::mem::replace(&mut has_thought, true) && first.is_spent();
                        if is_short {
                            return Some(slot);
                        }
                        self.think(slot, scene, &mut first);
                    }
                }
                None
            },
        );
        if is_short && !was_short {
            self.keep_timers(scene, &mut first);
        }
        meter.spend(first.spent() as u32 + count as u32 / 8 + skipped / 2 + watched);
        let schedule = &mut self.state.schedule;
        (schedule.rota, schedule.first_ticks) = (rota, meter.spent() as u32);
        schedule.thinks += skipped;
        if is_short {
            let Minds { minds, schedule, blackboard, .. } = &mut self.state;
            let is_late = |&slot: &usize| {
                schedule.due[slot] <= now && !minds[slot].is_waiting(slot, scene, blackboard.has_changed)
            };
            schedule.deferred = (0..count).filter(is_late).count() as u32;
        }
    }

    /// Lets every agent whose timer has run out think, budget or not, so that a slower phone does not change the rules.
    #[inline(never)]
    fn keep_timers(&mut self, scene: &mut Scene, meter: &mut Meter) {
        for slot in 0..self.state.minds.len() {
            let mind = &self.state.minds[slot];
            if self.state.schedule.due[slot] <= scene.now && mind.alarm <= scene.now && mind.last_turn != scene.now {
                self.think(slot, scene, meter);
            }
        }
    }

    fn resume_thinks(&mut self, scene: &mut Scene, meter: &mut Meter) {
        let count = self.state.schedule.paused.len();
        for position in 0..count {
            let slot = self.state.schedule.paused[position] as usize;
            // A handler may have destroyed or interrupted the agent.
            if self.state.minds[slot].is_paused {
                self.think(slot, scene, meter);
            }
        }
        self.state.schedule.paused.drain(..count);
    }

    #[inline(never)]
    fn think(&mut self, slot: usize, scene: &mut Scene, meter: &mut Meter) {
        let (mut due, mut thinks) = (NEVER, 0);
        let allowance = clamp(meter.left() / 2, LEAST_SLICE, u64::from(UNSLICED) - 1) as u32;
        let ticks = self.with_think_inline(
            slot,
            scene,
            None,
            allowance,
            #[inline(always)]
            |think| {
                for _ in 0..MAX_THINKS {
                    due = think.run();
                    thinks += u32::from(!think.mind.is_paused);
                    if think.mind.is_paused || think.mind.inbox.is_empty() {
                        return;
                    }
                }
            },
        );
        meter.spend(6 + ticks);
        let Minds { minds, schedule, .. } = &mut self.state;
        schedule.due[slot] = if minds[slot].inbox.is_empty() { due } else { scene.now + 1 };
        schedule.thinks += thinks;
        if minds[slot].is_paused {
            schedule.paused.push(slot as u32);
        }
    }

    /// Reads the answers in the batch that the game has just been through.
    pub fn hear_answers(&mut self, scene: &Scene) {
        for position in 0..self.state.mail.delivered.len() {
            let message = self.state.mail.delivered[position];
            let (slot, is_alive) = (message.agent.slot(), scene.bodies.handles.contains(message.agent));
            if message.is(Topic::Start) || message.is(Topic::Update) {
                let has_ended = self.state.mail.hear(&message);
                if is_alive && message.is(Topic::Start) {
                    // The action may have changed what the game would answer.
                    self.state.minds[slot].forget_answers(scene.now);
                } else if is_alive && has_ended {
                    self.wake(slot);
                }
            } else if (message.is(Topic::Condition) || message.is(Topic::CanStart))
                && is_alive
                && self.state.minds[slot].is_paused
            {
                let site = message.words[0];
                let answer = Answer::ALL.get(message.answer as usize).copied().unwrap_or(Answer::Failure);
                let seconds = match self.library.handler_at(site).meaning {
                    Meaning::Question(seconds) if answer != Answer::Threw => seconds,
                    _ => 0.0,
                };
                let (mind, expiry) = (&mut self.state.minds[slot], scene.now.saturating_add(scene.steps(seconds)));
                mind.remember(site, answer, expiry);
                #[cfg(feature = "inspection")]
                self.trace.note_answer(message.agent, mind.brain, site, answer);
            }
        }
        self.state.mail.delivered.clear();
    }
}

impl Think<'_, '_> {
    /// Starts or resumes one think. Returns the step at which the next is due.
    #[inline(always)]
    fn run(&mut self) -> u32 {
        let (definition, now) = (&self.program.definition, self.scene.now);
        let was_running = self.is_running(definition.root);
        if !self.mind.is_paused {
            self.mind.forget_answers(now);
            if !self.mind.inbox.is_empty() {
                self.mind.event = self.mind.inbox.pop_front().unwrap_or_default();
            }
            (self.mind.was_running, self.mind.alarm, self.mind.has_work_left) = (was_running, NEVER, false);
        }
        (self.speed, self.mind.last_turn, self.mind.waiting_period) = (None, now, 0);
        self.inputs = Inputs::NONE;
        if self.mind.is_paused || self.mind.event.0 != 0 {
            self.poll();
        }
        self.set_speed(definition.speed);
        if self.mind.skill.is_busy() {
            self.advance_skill();
        }
        if !self.mind.is_enabled {
            // The player is in control, and only a skill that the game has started needs time kept.
            return self.mind.alarm;
        }
        let Ok(status) = self.tick_inline(definition.root) else {
            (self.mind.is_paused, self.mind.pauses) = (true, self.mind.pauses.saturating_add(1));
            self.ticks += 8;
            return now + 1;
        };
        self.mind.finish_think(now);
        self.apply_speed();
        if status != Status::Running && self.mind.was_running {
            self.think_again_soon();
        }
        let period = self.period(definition.think_hz, DEFAULT_THINK_HZ);
        self.begin_waiting(period);
        if self.mind.has_work_left {
            now + 1
        } else {
            min(next_turn(self.slot, period, now, self.focus, self.scene.bodies), self.mind.alarm)
        }
    }

    /// The steps between the agent's turns at something that it does `hz` times a second.
    #[inline(always)]
    pub(super) fn period(&mut self, hz: Option<Number>, default: f32) -> u32 {
        let hz = match hz {
            Some(hz) => self.value_inline(hz.0),
            None => default.into(),
        };
        floor(clamp(self.scene.step_hz / max(hz, 0.0) + 0.5, 1.0, 1e6) as f32) as u32
    }

    #[inline(always)]
    pub(super) fn apply_speed(&mut self) {
        self.heed_group();
        if self.mind.speed != self.speed {
            let mut locomotion = self.scene.motion.locomotion(self.slot);
            (locomotion.state_speed, self.mind.speed) = (self.speed, self.speed);
            self.scene.motion.set_locomotion(self.slot, self.scene.bodies, locomotion);
        }
    }
}

/// The step of an agent's next regular turn, which it has every `period` steps while it is near the focus.
#[inline(always)]
pub fn next_turn(slot: usize, mut period: u32, now: u32, focus: &Option<(Vec2, f32)>, bodies: &Bodies) -> u32 {
    if let Some(focus) = focus {
        period = slowed(period, focus, slot, bodies);
    }
    // Each slot has its own phase, which spreads the turns evenly over the steps.
    now.saturating_add(period - (now + slot as u32) % period)
}

#[inline(never)]
fn slowed(period: u32, &(point, range): &(Vec2, f32), slot: usize, bodies: &Bodies) -> u32 {
    let distance =
        if bodies.traits[slot].importance == Importance::High { 0.0 } else { point.distance(bodies.positions[slot]) };
    period.saturating_mul(1 << [1.0, 2.0, 4.0].iter().filter(|&&times| distance > times * range).count())
}
