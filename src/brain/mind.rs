//! What one agent's brain remembers between thinks.

use std::collections::VecDeque;

use glam::Vec2;

use super::skills::SkillState;
use super::watch::Watch;
use crate::base::codec::stored;
use crate::base::names::Name;
use crate::base::random::Random;
use crate::mail::Answer;
use crate::paths::Spot;
use crate::perception::Sensors;

/// No node's index.
pub const NOBODY: usize = u32::MAX as usize;
/// Events that wait for one agent at most. Beyond it, the oldest is dropped.
const MAX_EVENTS: usize = 64;

#[derive(Clone, Copy, Default)]
pub struct Reply {
    site: u32,
    answer: bool,
    has_thrown: bool,
    /// The step at which a cached answer runs out. Every answer holds until its think is over.
    expiry: u32,
}
stored!(Reply { site, answer, has_thrown, expiry });

#[derive(Clone, Default)]
pub struct Mind {
    /// 0 for none.
    pub brain: u32,
    /// False while the player is in control.
    pub is_enabled: bool,
    /// In the middle of a think, waiting for the game.
    pub is_paused: bool,
    /// The state of the brain's nodes.
    pub slots: Vec<u32>,
    pub random: Random,
    /// The step at which the brain was given to the agent.
    pub born: u32,
    /// The step of the last finished think.
    pub thought: u32,
    /// Counts finished thinks, and the pauses of the one in hand.
    pub thinks: u32,
    pub pauses: u32,
    /// The node whose order the agent is following.
    pub driver: usize,
    /// The speed that the last think set.
    pub speed: Option<f32>,
    /// The step at which a timer wants the next think.
    pub alarm: u32,
    /// It has left work for the next step. Unlike a timer, that waits if the budget is short.
    pub has_work_left: bool,
    /// While its thinks may be skipped, the steps from one turn to the next. Otherwise 0.
    pub waiting_period: u32,
    /// It waits only until a shared variable changes.
    pub reads_shared: bool,
    /// It waits only while this holds of its target.
    pub watch: Option<Watch>,
    /// Its senses, for as long as nothing that they are worked out from has changed.
    pub sensors: Option<Sensors>,
    /// Its reaction delay in steps, as its senses last had it. Routes read it.
    pub reaction_delay: u32,
    /// The last step in which it got a turn.
    pub last_turn: u32,
    /// Whether the root was running when this think began.
    pub was_running: bool,
    pub home: Vec2,
    /// Without one, home is on whichever storey the agent is on.
    pub home_height: Option<f32>,
    pub patrol: Vec<Vec2>,
    /// The same for each waypoint.
    pub patrol_heights: Vec<f32>,
    /// The event that this think is about. Each gets a think of its own, so that none hides another.
    pub event: Name,
    /// A transition has been taken on the event.
    pub is_event_taken: bool,
    pub inbox: VecDeque<Name>,
    pub skill: SkillState,
    pub replies: Vec<Reply>,
}
stored!(Mind {
    brain,
    is_enabled,
    is_paused,
    slots,
    random,
    born,
    thought,
    thinks,
    pauses,
    driver,
    speed,
    alarm,
    has_work_left,
    waiting_period,
    reads_shared,
    watch,
    reaction_delay,
    last_turn,
    was_running,
    home,
    home_height,
    patrol,
    patrol_heights,
    event,
    is_event_taken,
    inbox,
    skill,
    replies
} skip { sensors });

impl Mind {
    /// Readies the mind for a new agent.
    pub fn begin(&mut self, home: Spot, random: Random) {
        (self.home, self.home_height, self.random, self.is_enabled) = (home.point, Some(home.height), random, true);
        self.patrol.clear();
        self.skill.clear();
    }

    pub fn take_up(&mut self, brain: u32, slots: usize, now: u32) {
        (self.brain, self.born, self.thought, self.driver) = (brain, now, now, NOBODY);
        (self.alarm, self.sensors) = (u32::MAX, None);
        self.slots.clear();
        // Unlike `resize`, this fills by whole words.
        self.slots.extend(std::iter::repeat_n(0, slots));
        self.inbox.clear();
        self.replies.clear();
    }

    pub fn is_active(&self) -> bool {
        self.brain != 0 && self.is_enabled
    }

    #[inline(always)]
    pub fn finish_think(&mut self, now: u32) {
        (self.is_paused, self.event, self.thought) = (false, Name::default(), now);
        (self.thinks, self.pauses, self.is_event_taken) = (self.thinks.wrapping_add(1), 0, false);
        self.forget_answers(now);
    }

    pub fn receive(&mut self, event: Name) {
        if self.inbox.len() >= MAX_EVENTS {
            self.inbox.pop_front();
        }
        self.inbox.push_back(event);
    }

    pub fn answer(&self, site: u32) -> Option<Answer> {
        self.replies.iter().find(|reply| reply.site == site).map(|reply| match reply {
            Reply { has_thrown: true, .. } => Answer::Threw,
            Reply { answer: true, .. } => Answer::Success,
            _ => Answer::Failure,
        })
    }

    pub fn remember(&mut self, site: u32, answer: Answer, expiry: u32) {
        self.replies.push(Reply {
            site,
            answer: answer == Answer::Success,
            has_thrown: answer == Answer::Threw,
            expiry,
        });
    }

    /// Drops every answer that is not cached beyond step `now`.
    #[inline(always)]
    pub fn forget_answers(&mut self, now: u32) {
        if !self.replies.is_empty() {
            self.replies.retain(|reply| reply.expiry > now);
        }
    }
}
