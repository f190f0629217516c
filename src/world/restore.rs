//! Making a world from a snapshot, or rolling one back to it.
//!
//! Either way a new world is read and checked, and only then takes the place of the live one. It borrows the maps and the
//! compiled brains that the two have in common, and is read into the memory of the world that was last replaced.

use std::mem::swap;

use super::snapshot::{Body, SIMULATION, Section, refuse};
use super::step::MAX_STEPS;
use super::{World, WorldOptions};
use crate::base::codec::Output;
use crate::base::error::{Error, ErrorCode, Result, lacking};
use crate::base::handle::Pool;
use crate::map::revive_maps;
use crate::motion::Avoidance;

/// Swaps the parts that grow with the agents, for the sake of their memory. Reading overwrites all that is in them.
#[inline(never)]
fn trade_columns(a: &mut World, b: &mut World) {
    swap(&mut a.bodies, &mut b.bodies);
    swap(&mut a.motion.intents, &mut b.motion.intents);
    swap(&mut a.motion.progress, &mut b.motion.progress);
    swap(&mut a.perception.knowledge, &mut b.perception.knowledge);
    swap(&mut a.brains.state, &mut b.brains.state);
}

/// What a snapshot has in common with the live world, and so is neither read nor built again.
struct Shared {
    /// Their slots.
    maps: Vec<u32>,
    brains: bool,
}

impl Shared {
    /// A second call undoes the first.
    #[inline(never)]
    fn trade(&self, a: &mut World, b: &mut World) {
        a.maps.trade(&mut b.maps, &self.maps);
        if self.brains {
            a.brains.library.trade_compiled(&mut b.brains.library);
        }
    }
}

impl World {
    /// Makes a world from a snapshot. If this version wrote it, the world goes on bit for bit as the saved one would.
    pub fn restore(snapshot: &[u8]) -> Result<Self> {
        let mut world = Self::new(WorldOptions::default())?;
        world.replace(snapshot).map(|_| world)
    }

    /// The same in place, for rollback. Maps and brains that have not changed are kept, and so is memory. Earlier run
    /// ids become stale. A snapshot that is refused changes nothing.
    pub fn roll_back(&mut self, snapshot: &[u8]) -> Result<()> {
        let epoch = self.brains.state.mail.next_epoch();
        self.require_idle()?;
        self.replace(snapshot).map(|_| self.brains.state.mail.epoch = epoch)
    }

    /// Returns whether the compiled brains were kept.
    pub(crate) fn replace(&mut self, snapshot: &[u8]) -> Result<bool> {
        let mut lack = None;
        let kept = self.take_in(&Body::of(snapshot)?, &mut lack);
        let kept = kept.ok_or_else(|| lack.unwrap_or_else(|| refuse("is damaged: its parts do not fit together")))?;
        #[cfg(feature = "replay")]
        {
            self.record_restore(snapshot);
            self.play_restore();
        }
        Ok(kept)
    }

    /// `lack` gets the error if a brain or an agent needs what this build leaves out.
    fn take_in(&mut self, body: &Body, lack: &mut Option<Error>) -> Option<bool> {
        let (mut options, mut simulation) = (WorldOptions::default(), 0u32);
        body.read(Section::Options, &mut options)?;
        body.read(Section::Simulation, &mut simulation)?;
        let (mut world, has_progress) = (Self::new(options).ok()?, simulation == SIMULATION);
        let mut husk = match self.husk.take() {
            Some(husk) if has_progress && body.is_native() => husk,
            _ => Box::new(Self::new(options).ok()?),
        };
        trade_columns(&mut husk, &mut world);
        world.read_sections(body, has_progress)?;
        let shared = Shared { maps: world.read_maps(body, self)?, brains: world.read_library(body, self, lack)? };
        shared.trade(self, &mut world);
        body.migrations.iter().for_each(|migration| (migration.after_reading)(&mut world));
        if !revive_maps(&mut world.maps, &mut self.maps) || !world.revive(has_progress) || world.lacks_orca(lack) {
            shared.trade(self, &mut world);
            revive_maps(&mut self.maps, &mut world.maps);
            return None;
        }
        trade_columns(&mut husk, self);
        #[cfg(feature = "replay")]
        {
            swap(&mut self.recording, &mut world.recording);
            swap(&mut self.player, &mut world.player);
        }
        *self = world;
        self.husk = Some(husk);
        Some(shared.brains)
    }

    fn read_sections(&mut self, body: &Body, has_progress: bool) -> Option<()> {
        self.read_durable(body)?;
        if has_progress {
            return self.read_transient(body);
        }
        let mut requests = Pool::default();
        body.read(Section::Requests, &mut requests).map(|()| self.searches.restart(&requests))
    }

    /// Reads the maps that differ from those of `live`, and returns the slots of the others.
    fn read_maps(&mut self, body: &Body, live: &Self) -> Option<Vec<u32>> {
        let mut input = body.input(Section::Maps)?;
        let same = self.maps.read_changes(&live.maps, &mut input);
        input.is_finished().then_some(same)
    }

    /// Compiles the brains, unless that would give those of `live`. Returns whether it would.
    fn read_library(&mut self, body: &Body, live: &Self, lack: &mut Option<Error>) -> Option<bool> {
        #[cfg(feature = "learning")]
        self.revive_learning().then_some(())?;
        let (library, live, mut sources) = (&mut self.brains.library, &live.brains.library, Vec::new());
        let mut input = body.input(Section::Sources)?;
        if input.skip_if_same(&live.sources, &mut Output::default()) && library.would_compile_as(live) {
            return input.is_finished().then_some(true);
        }
        body.read(Section::Sources, &mut sources)?;
        let Some(error) = sources.into_iter().find_map(|source| library.define(source, None).err()) else {
            return Some(false);
        };
        *lack = Some(error).filter(|error| error.code() == ErrorCode::NotInPreset);
        None
    }

    /// Every build knows the word, so the layouts do not show this.
    fn lacks_orca(&self, lack: &mut Option<Error>) -> bool {
        let uses_orca = |slot| self.motion.locomotion(slot).avoidance == Avoidance::Orca;
        *lack = (!cfg!(feature = "orca") && self.bodies.live_slots().any(uses_orca)).then(|| lacking("ORCA", "full"));
        lack.is_some()
    }

    /// Whether the parts that have been read fit together. If so, they are made ready for use.
    fn revive(&mut self, has_progress: bool) -> bool {
        self.revise_claims(&|_| true);
        let Self { maps, bodies, .. } = self;
        #[cfg(feature = "tactics")]
        if !self.brains.tactics.runs.revive(maps) {
            return false;
        }
        self.stepper.count <= MAX_STEPS
            && maps.is_sound()
            && self.graphs.iter_mut().all(|graph| graph.revive().is_ok())
            && self.searches.revive(maps)
            && bodies.traits.iter().all(|body| maps.get_mut(body.map).is_none_or(|map| map.admit(body.radius).is_ok()))
            && self.motion.revive(has_progress, bodies, maps)
            && self.perception.is_sound(bodies.slots())
            && self.brains.revive(bodies.slots())
    }
}
