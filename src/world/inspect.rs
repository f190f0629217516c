//! Routes the debugger's questions. They change nothing that is hashed or saved.

use glam::Vec2;

use super::{AgentId, World};
use crate::base::error::Result;
use crate::base::handle::{Handle, Pool};
use crate::base::report::Report;

/// What can be asked about. `Subject` in `js/debug/reader.ts` has the same numbers.
const TRACE: u32 = 0;
const PROGRAM: u32 = 1;
const CONTENTS: u32 = 2;
const MAP: u32 = 3;
const MESH: u32 = 4;
const FLOW: u32 = 5;
const SEARCH: u32 = 6;
const MIND: u32 = 7;
const VALUES: u32 = 8;
const MEMORIES: u32 = 9;
const TRIP: u32 = 10;
const TRACING: u32 = 11;

fn report_handles<T>(pool: &Pool<T>, out: &mut Report) {
    (0..pool.slots()).for_each(|slot| out.words(&[pool.handle_at(slot).0]));
    out.end_list();
}

impl World {
    /// Reports on `subject`. `which` is a handle, a brain or a goal; for tracing, whether it is to be on.
    #[cfg_attr(not(feature = "abi"), allow(dead_code))]
    pub(crate) fn inspect(
        &mut self,
        subject: u32,
        which: u32,
        points: [Vec2; 2],
        answers: &[f32],
        out: &mut Report,
    ) -> Result<()> {
        match subject {
            TRACE => std::mem::swap(out, &mut self.brains.trace.log),
            TRACING => self.brains.set_tracing(which != 0),
            PROGRAM => self.brains.report_program(which, out),
            CONTENTS => {
                report_handles(&self.maps, out);
                report_handles(&self.links, out);
                self.links.iter().for_each(|(map, _)| out.words(&[map.0]));
                out.end_list();
                self.motion.report_fields(&self.maps, out);
            }
            MAP | MESH => self.maps.require("map", Handle(which))?.report(subject == MESH, out),
            FLOW => self.motion.report_flow(which, points[0], points[1], out),
            SEARCH => {
                let search = self.searches.sliced_or_ended(Handle(which))?;
                out.words(&[search.request.map.0]);
                match self.maps.get(search.request.map) {
                    Some(map) => search.report(map, out),
                    None => out.0.clear(),
                }
            }
            _ => {
                let slot = self.slot(AgentId::from_raw(which))?;
                match subject {
                    MIND => self.brains.report_mind(slot, out),
                    VALUES => {
                        let (brains, mut scene) = self.brains_and_scene();
                        brains.report_values(slot, answers, &mut scene, out);
                    }
                    MEMORIES => self.perception.report(slot, out),
                    TRIP => self.motion.report_trip(slot, out),
                    _ => {}
                }
            }
        }
        Ok(())
    }
}
