//! Stepping natively: hands the mail to a Rust [`Game`], as the TypeScript shim hands it to JavaScript handlers.

#[cfg(feature = "brains")]
use super::ActionStatus;
use super::{AgentId, GroupId, RunId, World};
use crate::base::budget::Quota;
use crate::base::error::Result;
use crate::base::named::Named;
use crate::base::names::Name;
#[cfg(feature = "brains")]
use crate::brain::SkillPhase;
use crate::mail::{Answer, Message, Topic};
use crate::motion::MoveStatus;
use crate::paths::{LinkId, LinkKind};
#[cfg(feature = "brains")]
use crate::perception::Sensation;

/// A brain's call on one of the game's conditions or actions.
#[cfg(feature = "brains")]
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Call {
    /// Who calls.
    pub agent: AgentId,
    /// The condition's or the action's name.
    pub name: String,
    /// The node's `params`, as a JSON object.
    pub params: String,
}

/// Something that happened to an agent.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// It stopped, for this reason.
    Stop(MoveStatus),
    /// It entered the state with this path.
    Enter(String),
    /// It left the state with this path.
    Exit(String),
    /// A machine changed to the first state from the second, which is empty at its start.
    State(String, String),
    /// The named skill lands now on this target.
    Attack(String, Option<AgentId>),
    /// The named skill, aimed at this target, entered this phase.
    #[cfg(feature = "brains")]
    Skill(String, Option<AgentId>, SkillPhase),
    /// It noticed something, perhaps to do with this agent.
    #[cfg(feature = "brains")]
    Sense(Sensation, Option<AgentId>),
    /// Its senses gave it a new target, or none.
    Target(Option<AgentId>),
    /// A `Signal` node ran.
    Signal(String),
    /// It has come to this link. Unless the world crosses that kind itself, it waits for [`World::finish_link`].
    Link(LinkId, LinkKind),
}

/// The game's side of a step. Its methods may change the world, but not step it. `()` is a game that does nothing.
#[allow(unused_variables)]
pub trait Game {
    /// Answers a condition declared with [`World::declare_condition`].
    #[cfg(feature = "brains")]
    fn test(&mut self, world: &mut World, call: &Call) -> bool {
        false
    }

    /// Whether an action may start.
    #[cfg(feature = "brains")]
    fn can_start(&mut self, world: &mut World, call: &Call) -> bool {
        true
    }

    /// Starts an action.
    #[cfg(feature = "brains")]
    fn start(&mut self, world: &mut World, call: &Call, run: RunId) -> ActionStatus {
        ActionStatus::Failure
    }

    /// Updates a running action, once a step.
    #[cfg(feature = "brains")]
    fn update(&mut self, world: &mut World, call: &Call, run: RunId) -> ActionStatus {
        ActionStatus::Running
    }

    /// Ends a running action that its brain has given up.
    #[cfg(feature = "brains")]
    fn abort(&mut self, world: &mut World, call: &Call, run: RunId) {}

    /// Hears of an event.
    fn notice(&mut self, world: &mut World, agent: AgentId, event: Event) {}

    /// Hears that a group has ended, and how.
    fn notice_group(&mut self, world: &mut World, group: GroupId, status: MoveStatus) {}
}

impl Game for () {}

impl World {
    /// Runs as many steps as a frame of `seconds` calls for.
    pub fn tick(&mut self, seconds: f64, game: &mut impl Game) -> Result<()> {
        (0..self.steps_for(seconds)?).try_for_each(|_| self.run_step(game))
    }

    /// Runs exactly one step.
    pub fn step(&mut self, game: &mut impl Game) -> Result<()> {
        self.run_step(game).map(|()| self.stop_ticking())
    }

    /// Hands over the aborts and events that calls since the last step have caused. A step does this first itself.
    pub fn flush(&mut self, game: &mut impl Game) -> Result<()> {
        self.require_idle().map(|()| self.answer_mail(game))
    }

    fn run_step(&mut self, game: &mut impl Game) -> Result<()> {
        self.flush(game).and_then(|()| self.run_stages(game))
    }

    pub(super) fn run_stages(&mut self, game: &mut impl Game) -> Result<()> {
        self.begin_step(Quota::of_work(self.options.budget_work))?;
        while self.advance().is_some() {
            self.answer_mail(game);
        }
        Ok(())
    }

    fn answer_mail(&mut self, game: &mut impl Game) {
        for batch in 0.. {
            let count @ 1.. = self.exchange_mail(batch).len() else { return };
            for position in 0..count {
                let message = self.mail().delivered[position];
                let start = self.mail().delivered.get((message.words[2] as usize).wrapping_sub(1));
                let is_wanted = match message.is(Topic::Abort) {
                    true => start.is_none_or(|start| start.answer == Answer::Running as u32),
                    false => self.bodies.handles.contains(message.agent) || message.is(Topic::Group),
                };
                if is_wanted && message.answer == Answer::None as u32 {
                    self.mail_mut().delivered[position].answer = Answer::Running as u32;
                    self.mail_mut().delivered[position].answer = self.answer_at(position, message, game);
                }
            }
        }
    }

    #[cfg_attr(not(feature = "replay"), allow(unused_variables))]
    fn answer_at(&mut self, position: usize, message: Message, game: &mut impl Game) -> u32 {
        #[cfg(feature = "replay")]
        {
            self.record_position(position);
            if self.player.is_some() {
                if message.topic >= Topic::Stop as u32 {
                    self.answer(message, game);
                }
                return self.answer_as_recorded(position);
            }
        }
        self.answer(message, game) as u32
    }

    fn answer(&mut self, message: Message, game: &mut impl Game) -> Answer {
        let [first, second, _] = message.words;
        let event = match Topic::ALL[message.topic as usize] {
            Topic::Stop => Event::Stop(MoveStatus::ALL[first as usize]),
            Topic::Group => {
                game.notice_group(self, GroupId::from_raw(second), MoveStatus::ALL[first as usize]);
                return Answer::None;
            }
            Topic::Link => Event::Link(LinkId::from_raw(first), LinkKind::ALL[second as usize]),
            #[cfg(feature = "brains")]
            _ => return self.answer_brain(message, game),
            #[cfg(not(feature = "brains"))]
            _ => return Answer::None,
        };
        game.notice(self, AgentId(message.agent), event);
        Answer::None
    }

    #[cfg(feature = "brains")]
    fn answer_brain(&mut self, Message { topic, agent, words, .. }: Message, game: &mut impl Game) -> Answer {
        let (agent, run, library) = (AgentId(agent), RunId::from_raw(words[1]), &self.brains.library);
        let text = |word: u32| library.names.text(Name(word)).to_owned();
        let target = Some(AgentId::from_raw(words[1])).filter(|_| words[1] != 0);
        let event = match Topic::ALL[topic as usize] {
            Topic::Enter => Event::Enter(text(words[0])),
            Topic::Exit => Event::Exit(text(words[0])),
            Topic::State => Event::State(text(words[0]), text(words[1])),
            Topic::Attack => Event::Attack(text(words[0]), target),
            Topic::Skill => Event::Skill(text(words[0]), target, SkillPhase::ALL[words[2] as usize]),
            Topic::Sense => Event::Sense(Sensation::ALL[words[0] as usize], target),
            Topic::Target => Event::Target(target),
            Topic::Signal => Event::Signal(text(words[0])),
            topic => {
                let params = library.sites[words[0] as usize].params.clone();
                let call = Call { agent, name: text(library.handler_at(words[0]).name.0), params };
                return self.call(topic, &call, run, game);
            }
        };
        game.notice(self, agent, event);
        Answer::None
    }

    #[cfg(feature = "brains")]
    fn call(&mut self, topic: Topic, call: &Call, run: RunId, game: &mut impl Game) -> Answer {
        let verdict = |holds| if holds { ActionStatus::Success } else { ActionStatus::Failure };
        let status = match topic {
            Topic::Condition => verdict(game.test(self, call)),
            Topic::CanStart => verdict(game.can_start(self, call)),
            Topic::Start => game.start(self, call, run),
            Topic::Update => game.update(self, call, run),
            _ => {
                game.abort(self, call, run);
                return Answer::None;
            }
        };
        match status {
            ActionStatus::Success => Answer::Success,
            ActionStatus::Failure => Answer::Failure,
            ActionStatus::Running => Answer::Running,
        }
    }
}
