//! Drives the player from Rust, as `js/replay/player.ts` does from JavaScript.

use super::{CueKind, Divergence, Overview};
use crate::base::error::Result;
use crate::replay::unpack;
use crate::world::{Game, World, WorldOptions};

/// A recording that is being played, with none of the game's code.
pub struct Replay {
    world: World,
    overview: Overview,
    step: u32,
}

impl Replay {
    /// Reads a file from [`World::save_recording`], or from a recorder in JavaScript. The replay stands at its first step.
    pub fn load(file: &[u8]) -> Result<Self> {
        let mut world = World::new(WorldOptions::default())?;
        let overview = world.start_playing(&unpack(file)?)?;
        let mut replay = Self { world, step: overview.first_step, overview };
        replay.follow_cues(&mut ()).map(|()| replay)
    }

    /// The world as it is after [`step`](Self::step).
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Steps are numbered as the world counts them, but go on rising where the game loaded a saved world.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// The step of the first keyframe.
    pub fn first_step(&self) -> u32 {
        self.overview.first_step
    }

    /// At this step, the world is as it was when the recording was saved.
    pub fn last_step(&self) -> u32 {
        self.overview.last_step
    }

    /// The steps that have a snapshot, which [`seek`](Self::seek) reaches at once.
    pub fn keyframes(&self) -> &[u32] {
        &self.overview.keyframes
    }

    /// Whether this miniwits simulates as the one that recorded did.
    pub fn is_same_version(&self) -> bool {
        self.overview.is_same_version
    }

    /// The earliest found in the steps played so far.
    pub fn divergence(&self) -> Option<Divergence> {
        self.world.find_divergence()
    }

    /// Plays one step. Returns false, and does nothing, at the last. Of `listener`, only [`Game::notice`] is called.
    pub fn advance(&mut self, listener: &mut impl Game) -> Result<bool> {
        if self.step == self.last_step() {
            return Ok(false);
        }
        self.world.aim_player(f64::from(self.step) + 1.0, false)?;
        self.follow_cues(listener).map(|()| true)
    }

    /// Goes to any step from the first to the last, by playing on from the keyframe before it.
    pub fn seek(&mut self, step: u32, listener: &mut impl Game) -> Result<()> {
        self.world.aim_player(step.into(), true)?;
        self.follow_cues(listener)
    }

    fn follow_cues(&mut self, listener: &mut impl Game) -> Result<()> {
        let world = &mut self.world;
        loop {
            let cue = world.next_cue();
            self.step = cue.step;
            match cue.kind {
                CueKind::Done => return Ok(()),
                CueKind::Step => {
                    if let Err(error) = world.run_stages(listener) {
                        world.report_divergence(&format!("the step is now refused ({error})"));
                    }
                }
                CueKind::Mail => world.flush(listener)?,
                CueKind::Restore | CueKind::Correct => world.roll_back(&world.copy_keyframe(cue.number))?,
                CueKind::Call => world.report_divergence("the game made a call that only JavaScript can"),
            }
        }
    }
}

impl World {
    /// Does what the recorded game did about this message of the batch, and returns its answer.
    pub(in crate::world) fn answer_as_recorded(&mut self, position: usize) -> u32 {
        loop {
            let cue = self.play_message(position);
            if cue.kind == CueKind::Done {
                return cue.number as u32;
            }
        }
    }
}
