//! What a step hands to the game, and what comes back. The core never calls the game: it posts messages in the order
//! in which things happened, and reads the answers when the step resumes.

use std::collections::VecDeque;

use crate::base::codec::{stored, stored_enum};
use crate::base::handle::{Handle, SLOT_BITS};
use crate::base::named::{Named, named_enum};

named_enum! {
    /// What a [`Message`] is about. Each says what the message's three words hold.
    pub enum Topic {
        /// Is a condition true? The site.
        Condition = "condition",
        /// Can an action start? The site.
        CanStart = "canStart",
        /// Start an action: the site and the run.
        Start = "start",
        /// Update an action: the site and the run.
        Update = "update",
        /// Abort an action: the site, the run, and if its start is in the same batch, that one's position plus 1. The
        /// abort is then skipped unless the start left it running.
        Abort = "abort",
        /// The agent stopped: the status.
        Stop = "stop",
        /// A state was entered: its name.
        Enter = "enter",
        /// A state was left: its name.
        Exit = "exit",
        /// A machine changed state: the new name and the old.
        State = "state",
        /// An attack lands now: the skill's name and the target.
        Attack = "attack",
        /// A skill entered a phase: its name, the target and the phase.
        Skill = "skill",
        /// The agent has noticed something: the sensation and whom.
        Sense = "sense",
        /// The agent's target has changed: nothing, and the target.
        Target = "target",
        /// A brain has something to tell the game: its name.
        Signal = "signal",
        /// The agent has come to a link: the link and its kind.
        Link = "link",
        /// A group has ended: the status and the group. It has no agent.
        Group = "group",
    }
}

named_enum! {
    /// The game's reply to a message. To a question, success is yes.
    pub enum Answer {
        /// The message has not been reached. The game skips any other, and writes `Running` while it is at one.
        None = "none",
        /// Yes, or the action has succeeded.
        Success = "success",
        /// No, or the action has failed.
        Failure = "failure",
        /// The action goes on.
        Running = "running",
        /// The handler threw. An action fails, and so does whatever test asked a condition, negated or not.
        Threw = "threw",
    }
}

/// How an action, or any node, stands.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Status {
    Success,
    #[default]
    Failure,
    Running,
}
stored_enum!(Status { 0 => Success, 1 => Failure, 2 => Running });

impl From<bool> for Status {
    fn from(holds: bool) -> Self {
        if holds { Self::Success } else { Self::Failure }
    }
}

/// The shim reads these straight from memory, as six words each.
#[derive(Clone, Copy, Default)]
#[repr(C)]
pub struct Message {
    pub topic: u32,
    pub agent: Handle,
    pub words: [u32; 3],
    pub answer: u32,
}
stored!(Message { topic, agent, words, answer });

/// Whether the words of an event are in range.
pub type EventCheck = fn(Topic, [usize; 3]) -> bool;

impl Message {
    pub fn is(&self, topic: Topic) -> bool {
        self.topic == topic as u32
    }

    /// Whether a message that has been posted refers only to what exists.
    fn fits(&self, sites: usize, runs: usize, is_known_event: EventCheck) -> bool {
        let [first, second, third] = self.words.map(|word| word as usize);
        match Topic::ALL.get(self.topic as usize) {
            Some(Topic::Condition | Topic::CanStart) => first < sites,
            Some(Topic::Start | Topic::Update | Topic::Abort) => {
                first < sites && second < runs && third < GENERATIONS as usize
            }
            topic => topic.is_some_and(|&topic| is_known_event(topic, [first, second, third])),
        }
    }
}

/// One start of one of the game's actions.
#[derive(Clone, Copy, Default)]
struct Run {
    agent: Handle,
    site: u32,
    generation: u32,
    status: Status,
    /// The game has been asked to start or update it, and has not yet answered.
    is_asked: bool,
    /// It has been aborted, or will never be started.
    is_cut: bool,
    /// No node holds it, so it is freed once the game has answered.
    is_orphan: bool,
    /// Where its start or update is in the delivered batch, and where its abort is among those posted.
    request: usize,
    abort: usize,
}
stored!(Run { agent, site, generation, status, is_asked, is_cut, is_orphan } skip { request, abort });

/// A free run waits behind this many others, so that an id recurs only after two million runs.
const RESTING_RUNS: usize = 256;
const GENERATIONS: u32 = (1 << 13) - 1;

#[derive(Clone, Default)]
pub struct Mail {
    posted: Vec<Message>,
    /// The batch that the game holds.
    pub delivered: Vec<Message>,
    runs: Vec<Run>,
    free_runs: VecDeque<u32>,
    /// Shifts every run id, so that those from before a restore are stale. It is no part of the world's state.
    pub epoch: u32,
}
stored!(Mail { posted, runs, free_runs } skip { delivered, epoch });

impl Mail {
    pub fn post(&mut self, topic: Topic, agent: Handle, words: [u32; 3]) {
        self.posted.push(Message { topic: topic as u32, agent, words, answer: Answer::None as u32 });
    }

    /// Drops the events that have been posted.
    pub fn keep_only_calls(&mut self) {
        self.posted.retain(|message| message.topic < Topic::Stop as u32);
    }

    #[cfg(feature = "inspection")]
    pub fn posted_count(&self) -> usize {
        self.posted.len()
    }

    /// Drops all that has been posted but the first `count`.
    #[cfg(feature = "inspection")]
    pub fn take_back(&mut self, count: usize) {
        self.posted.truncate(count);
    }

    pub fn has_post(&self) -> bool {
        !self.posted.is_empty()
    }

    /// Hands over everything posted so far. What the game's handlers cause goes in the next batch.
    pub fn deliver(&mut self) {
        self.delivered.clear();
        std::mem::swap(&mut self.posted, &mut self.delivered);
        #[cfg(feature = "brains")]
        for (position, message) in self.delivered.iter_mut().enumerate() {
            if message.is(Topic::Start) || message.is(Topic::Update) || message.is(Topic::Abort) {
                let [site, index, generation] = message.words;
                let (run, mut start) = (&mut self.runs[index as usize], 0);
                if !message.is(Topic::Abort) {
                    run.request = position;
                } else if run.is_asked {
                    start = run.request as u32 + 1;
                }
                message.words = [site, Self::run_id(index, generation, self.epoch), start];
            }
        }
    }

    /// An epoch under which this one's run ids are stale.
    pub fn next_epoch(&self) -> u32 {
        (self.epoch + GENERATIONS / 3 + 1) % GENERATIONS
    }

    fn run_id(index: u32, generation: u32, epoch: u32) -> u32 {
        ((generation + epoch % GENERATIONS) % GENERATIONS + 1) << SLOT_BITS | index
    }

    fn post_about(&mut self, topic: Topic, index: usize) {
        let run = &mut self.runs[index];
        run.is_asked |= topic != Topic::Abort;
        let (agent, words) = (run.agent, [run.site, index as u32, run.generation]);
        self.post(topic, agent, words);
    }

    /// Asks the game to start an action, and returns the run's index. `None` if too many are running.
    pub fn start(&mut self, agent: Handle, site: u32) -> Option<u32> {
        let is_full = self.runs.len() == 1 << SLOT_BITS;
        let index = match is_full || self.free_runs.len() > RESTING_RUNS {
            true => self.free_runs.pop_front()? as usize,
            false => self.runs.len(),
        };
        let generation = self.runs.get(index).map_or(0, |run| (run.generation + 1) % GENERATIONS);
        let run = Run { agent, site, generation, status: Status::Running, ..Run::default() };
        crate::base::handle::put(&mut self.runs, index, run);
        self.post_about(Topic::Start, index);
        Some(index as u32)
    }

    /// Asks the game to update each running action for which `wants_update(site)`. Returns the runs looked at.
    pub fn post_updates(&mut self, wants_update: impl Fn(u32) -> bool) -> usize {
        for index in 0..self.runs.len() {
            let run = &self.runs[index];
            if run.agent.is_some()
                && run.status == Status::Running
                && !run.is_asked
                && !run.is_cut
                && wants_update(run.site)
            {
                self.post_about(Topic::Update, index);
            }
        }
        self.runs.len()
    }

    /// `None` while the game has yet to answer.
    pub fn status(&self, run: u32) -> Option<Status> {
        self.runs.get(run as usize).map_or(Some(Status::Failure), |run| (!run.is_asked).then_some(run.status))
    }

    /// Whether the run is simply going on, as it is at nearly every think.
    #[inline(always)]
    pub fn is_going(&self, run: u32) -> bool {
        self.runs.get(run as usize).is_some_and(|run| run.status == Status::Running && !run.is_asked && !run.is_cut)
    }

    /// Whether the run was cut short, and the game has nothing more to say about it.
    pub fn was_cut(&self, run: u32) -> bool {
        self.runs.get(run as usize).is_some_and(|run| run.is_cut && !run.is_asked)
    }

    /// Tells the game to abort a run that is still going. One that the game has not reached yet never starts.
    pub fn cut_short(&mut self, index: u32) {
        let index = index as usize;
        let Some(run) = self.runs.get_mut(index).filter(|run| run.status == Status::Running && !run.is_cut) else {
            return;
        };
        (run.is_cut, run.abort) = (true, self.posted.len());
        if self.withdraw_request(index) != Some(Topic::Start as u32) {
            self.post_about(Topic::Abort, index);
        }
    }

    /// The node is done with its run.
    pub fn release(&mut self, index: u32) {
        self.cut_short(index);
        let Some(run) = self.runs.get_mut(index as usize) else { return };
        run.is_orphan = true;
        if !run.is_asked {
            run.agent = Handle::NONE;
            self.free_runs.push_back(index);
        }
    }

    /// Ends a run from outside, and returns its agent. `None` if it had ended already.
    pub fn finish(&mut self, id: u32, status: Status) -> Option<Handle> {
        let index = Handle(id).slot();
        let run = self.runs.get_mut(index)?;
        let is_live = run.agent.is_some() && run.status == Status::Running && !run.is_cut;
        if !is_live || Self::run_id(index as u32, run.generation, self.epoch) != id {
            return None;
        }
        run.status = status;
        self.withdraw_request(index);
        Some(self.runs[index].agent)
    }

    /// The id of the latest run with this index, or 0.
    #[cfg(feature = "abi")]
    pub fn id_at(&self, index: u32) -> u32 {
        self.runs.get(index as usize).map_or(0, |run| Self::run_id(index, run.generation, self.epoch))
    }

    /// The id of one of the agent's running actions whose site `fits`.
    pub fn find_run(&self, agent: Handle, fits: impl Fn(u32) -> bool) -> Option<u32> {
        let index = self
            .runs
            .iter()
            .position(|run| run.agent == agent && run.status == Status::Running && !run.is_cut && fits(run.site))?;
        Some(Self::run_id(index as u32, self.runs[index].generation, self.epoch))
    }

    /// Makes the game skip a run's start or update, if it holds one that it has not reached. Returns its topic.
    fn withdraw_request(&mut self, index: usize) -> Option<u32> {
        let message = self.delivered.get_mut(self.runs[index].request)?;
        let is_request =
            (message.is(Topic::Start) || message.is(Topic::Update)) && Handle(message.words[1]).slot() == index;
        (is_request && message.answer == Answer::None as u32).then(|| {
            message.answer = Answer::Running as u32;
            message.topic
        })
    }

    /// Takes in the answer to a start or an update. Returns whether the action has ended.
    pub fn hear(&mut self, message: &Message) -> bool {
        let index = Handle(message.words[1]).slot();
        let run = &mut self.runs[index];
        run.is_asked = false;
        if run.status == Status::Running && message.answer != Answer::Running as u32 {
            run.status = Status::from(message.answer == Answer::Success as u32);
            // It ended by itself, in the very call during which it was cut short.
            let is_its_abort =
                |abort: &&mut Message| abort.is(Topic::Abort) && abort.words[1..] == [index as u32, run.generation];
            if let Some(abort) = self.posted.get_mut(run.abort).filter(is_its_abort) {
                abort.answer = Answer::Success as u32;
            }
            run.is_cut = false;
        }
        let has_ended = run.status != Status::Running;
        if run.is_orphan {
            self.release(index as u32);
        }
        has_ended
    }

    /// Whether mail read from a snapshot suits this many sites and agents.
    pub fn fits(&self, sites: usize, slots: usize, is_known_event: EventCheck) -> bool {
        let is_known =
            |run: &Run| (run.site as usize) < sites && run.generation < GENERATIONS && run.agent.slot() < slots;
        self.runs.len() <= 1 << SLOT_BITS
            && self.runs.iter().all(is_known)
            && (0..self.free_runs.len()).all(|at| (self.free_runs[at] as usize) < self.runs.len())
            && self.posted.iter().all(|message| message.fits(sites, self.runs.len(), is_known_event))
    }
}
