//! Where the rest of the world meets its brains. `no_minds.rs` has the same methods, for a build without them.

use glam::Vec2;

use super::{AgentId, AgentOptions, World};
use crate::base::budget::Meter;
use crate::base::codec::Stored;
use crate::base::error::Result;
use crate::base::handle::Handle;
use crate::base::hash::fold;
use crate::base::random::Random;
use crate::brain::{Brains, Scene, Think};
use crate::mail::Mail;
use crate::paths::Spot;
use crate::spatial::Relations;

impl World {
    #[inline(always)]
    pub(crate) fn mail(&self) -> &Mail {
        &self.brains.state.mail
    }

    #[inline(always)]
    pub(super) fn mail_mut(&mut self) -> &mut Mail {
        &mut self.brains.state.mail
    }

    pub(super) fn relations(&self) -> &Relations {
        &self.perception.knowledge.relations
    }

    pub(super) fn relations_mut(&mut self) -> &mut Relations {
        &mut self.perception.knowledge.relations
    }

    /// Checks a new agent's brain and variables, has `create_body` make it, and gives it its mind.
    #[inline(always)]
    pub(super) fn create_with_mind(
        &mut self,
        options: &AgentOptions,
        home: Vec2,
        create_body: impl FnOnce(&mut Self) -> Result<Handle>,
    ) -> Result<Handle> {
        let (brain, names) = (self.brain_number(options.brain)?, self.brains.library.names.count());
        let created = self.checked_vars(brain, options.vars).and_then(|vars| Ok((create_body(self)?, vars)));
        let (agent, vars) = created.inspect_err(|_| self.brains.library.names.truncate(names))?;

        let slot = agent.slot();
        self.perception.add(slot);
        self.brains.add(
            slot,
            Spot { point: home, height: self.bodies.heights[slot] },
            Random::new(self.options.seed, agent.0),
        );
        self.brains.state.blackboard.agents[slot].0.extend_from_slice(&vars);
        let (brains, mut scene) = self.brains_and_scene();
        brains.set_brain(slot, brain, &mut scene);
        brains.set_patrol(slot, options.patrol, &[]);
        Ok(agent)
    }

    pub(super) fn remove_mind(&mut self, slot: usize) {
        let (brains, mut scene) = self.brains_and_scene();
        brains.remove(slot, &mut scene);
        self.perception.note_roster_change(slot);
    }

    /// `is_sensed_anew` if its team or its shape is among them.
    pub(super) fn note_new_traits(&mut self, slot: usize, is_sensed_anew: bool) {
        self.brains.touch(slot);
        self.brains.note_change_of(slot);
        if is_sensed_anew {
            self.perception.note_roster_change(slot);
        }
    }

    pub(super) fn wake_mind(&mut self, slot: usize) {
        self.brains.wake(slot);
    }

    pub(super) fn stun_mind(&mut self, slot: usize) {
        let (brains, mut scene) = self.brains_and_scene();
        brains.with_think(slot, &mut scene, &mut |think| think.drop_actions());
        brains.wake(slot);
    }

    /// Runs a round. After the last, returns how many agents have thought, and how many had to wait.
    pub(super) fn run_brains(&mut self, meter: &mut Meter) -> Option<(u32, u32)> {
        let (brains, mut scene) = self.brains_and_scene();
        brains.run_round(&mut scene, meter).then(|| brains.think_counts())
    }

    pub(super) fn hear_answers(&mut self) {
        let (brains, scene) = self.brains_and_scene();
        brains.hear_answers(&scene);
    }

    /// It is 0 until the game has named or defined something, so that a build without brains has the same hash.
    pub(super) fn hash_minds(&self) -> u64 {
        let (library, tactics) = (&self.brains.library, self.brains.tactics_hash());
        if library.sources.is_empty() && library.names.count() == 0 {
            return tactics;
        }
        let (knowledge, minds) = (self.perception.knowledge.digest(), self.brains.state.digest());
        [library.hash, library.names.hash(), library.learning_hash() ^ tactics, knowledge, minds]
            .into_iter()
            .fold(0, fold)
    }

    /// Runs `work` as the agent's brain would, if it has one.
    pub(super) fn as_agent(&mut self, agent: AgentId, work: &mut dyn FnMut(&mut Think)) -> Result<()> {
        let slot = self.slot(agent)?;
        let (brains, mut scene) = self.brains_and_scene();
        brains.with_think(slot, &mut scene, work);
        Ok(())
    }

    /// Splits the world into its brains and what they act on.
    pub(super) fn brains_and_scene(&mut self) -> (&mut Brains, Scene<'_>) {
        let Self { bodies, maps, motion, perception, brains, .. } = self;
        (brains, Scene { bodies, maps, motion, perception, now: self.stepper.count, step_hz: self.options.step_hz })
    }
}
